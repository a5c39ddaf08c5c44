"""The Many games stage. Games are played off the kernel's thread, so the panel stays live."""

from collections.abc import Callable
from functools import partial
from threading import RLock
from time import monotonic
from typing import Any

from explorer.analysis.simulation import Comparison, SimulationError, Study
from explorer.analysis.simulation.playing import Lineup
from explorer.engine import REFEREE, Timeline
from explorer.match.jobs import Job
from explorer.match.match import Match
from explorer.match.screen import Screen
from explorer.ui.kit.dispatcher import Dispatcher
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.surface import Act
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import put
from explorer.ui.many.form import Form
from explorer.ui.many.history import History, Results, Run
from explorer.ui.many.plan import Plan
from explorer.ui.many.results_pane import ResultsPane, runs_of

REDRAW = 0.7  # seconds between redraws while games are played, at the least


class ManyGames(Dispatcher):
    """The form, and the run that is `shown`. The latest in `history` may still be `running`."""

    _keeps_notice = ("draw", "download")

    def __init__(self, panel_act: Act, download: Callable[[str, str], None], lock: "RLock") -> None:
        super().__init__("rx-many", lock)
        self._panel_act, self._download = panel_act, download
        self.history = History()
        self.shown: Run | None = None
        self.running: Study[Any] | None = None
        self.learning: Plan | None = None  # a run whose bots have yet to learn
        self.job: Job[Any] | None = None
        self._due = 0.0  # when the results so far are next drawn
        self._dark = False
        self._followed: Screen | None = None
        self._opened: Screen | None = None
        self.form, self.report = Form(lambda: self._act("run")), ResultsPane(self._act)
        self.children = [self.form.widget, self.report.widget]
        self.observe(lambda _: self._stop(), "comm")  # it changes only when the widget is closed
        self.observe(lambda _: self._stop_learning(), "comm")
        self._redraw()

    @property
    def results(self) -> Results | None:
        """What is on show: a simulation, a comparison or a sweep."""
        return self.shown.results if self.shown else None

    def follow(self, screen: Screen, dark: bool) -> None:
        """Take the game on the table as A, unless it was opened from here."""
        if screen not in (self._followed, self._opened):
            self._followed = screen
            self.form.fill(screen)
            self._finish()
        if dark != self._dark:
            self._dark = dark
            self._redraw()

    def _on_run(self, _: None) -> None:
        """Start a run, or cancel one. A finished result stays on show until there is a newer."""
        if study := self._stop():
            self._finish()
            self.history.runs[-1].results = study.results()
            self.shown = self.history.last_complete() or self.history.runs[-1]
        elif self.learning:
            self._stop_learning()
        elif (plan := self.form.plan()).unlearned:
            self.report.progress.value = 0
            self.learning = plan
            self.job = Job(partial(plan.learn, self.job), plan.cancel, partial(self._learns, plan))
        else:
            self._begin(plan)

    def _stop_learning(self) -> None:
        with self._lock:
            plan, self.learning = self.learning, None
        if plan and self.job:
            self.job.cancel()

    def _learns(self, plan: Plan, job: Job[Any]) -> None:
        with self._lock:
            if self.learning is not plan:
                return
            self.report.progress.value = round(job.progress, 2)
            if job.running:
                self._finish()
            else:
                self._act("learned", job)

    def _on_learned(self, job: Job[Any]) -> None:
        plan, self.learning = self.learning, None
        if job.error:
            raise ValueError(f"The bot could not learn this game. {job.error}")
        if plan and not job.cancelled:
            self._begin(plan)

    def _begin(self, plan: Plan) -> None:
        study = self.running = plan.study()
        title = self._followed.game.title if self._followed else ""
        run = self.history.begin(title, study.results())
        self.shown = self.history.last_complete() or run
        self.report.progress.value, self._due = 0, 0
        self.job = Job(partial(_play, study, self.job), study.cancel, partial(self._watch, study))

    def _on_recall(self, number: int) -> None:
        self.shown = next((run for run in self.history.runs if run.number == number), self.shown)

    def _on_tap(self, target: str) -> None:
        kind, _, number = target.partition(" ")
        runs = self.report.run
        put(runs, value=runs.options[int(number) if kind == "setting" else 0])
        if kind != "setting":
            put(self.report.number, value=int(number))
            self._on_open(None)

    def _on_open(self, _: None) -> None:
        if self.results is not None:
            run = runs_of(self.results)[self.report.run.value]
            timeline = run.timeline(self.report.number.value)
            timeline.jump(timeline.line()[0])
            self._open(timeline, run.ledger.lineup)

    def _on_fault(self, _: str) -> None:
        if self.shown and isinstance(failure := self.shown.failure, SimulationError):
            self._open(failure.timeline(), failure.lineup)

    def _open(self, timeline: Timeline, lineup: Lineup) -> None:
        self._opened = Screen(Match(timeline, lineup.bots), REFEREE)
        self._panel_act("simulated", self._opened)

    def _on_download(self, _: None) -> None:
        if self.results is not None:
            name = f"{type(self.results).__name__.lower()}.csv"
            self._download(name, self.results.csv_text())

    def _stop(self) -> Study[Any] | None:
        with self._lock:
            study, self.running = self.running, None
        if study and self.job:
            self.job.cancel()
        return study

    def _watch(self, study: Study[Any], job: Job[Results]) -> None:
        start, results = monotonic(), None
        if self.running is study and (start >= self._due or not job.running):
            results = job.result or study.results()
            repr(results)  # work the figures out before taking the lock that Cancel needs
        with self._lock:
            if self.running is not study:
                return
            self.report.progress.value = round(job.progress, 2)
            if results is not None:
                run = self.history.runs[-1]
                if run.results is None or not job.running:
                    self.shown = run
                run.results = results
                if not job.running:
                    self.running, run.failure = None, job.error
                self._redraw()
                self._due = monotonic() + max(REDRAW, 8 * (monotonic() - start))

    def _draw(self) -> None:
        self.report.list_runs(self.history.runs, self.shown, bool(self.running or self.learning))
        self.report.draw(self.results, self._dark)

    def _finish(self) -> None:
        """The notice goes at the head of the results, with the verdict."""
        results, shown = self.results, self.shown
        failure, latest = shown.failure if shown else None, next(reversed(self.history.runs), None)
        on_table = self._followed.game.title if self._followed else ""
        put(self.form.run, description="Cancel" if self.running or self.learning else "Run")
        fault = isinstance(failure, SimulationError) and not self._notice
        notice = self._notice or (Notice.of(failure) if failure else Notice())
        self.report.head.html = render(
            "many-head",
            results=results,
            change=results.change if isinstance(results, Comparison) else "",
            running=self.running is not None and shown is latest,
            behind=self.running is not None and shown is not latest,
            error=str(failure) if fault else notice.text,
            fault=fault,
            learning=self.learning.stage if self.learning else "",
            earlier=shown.title if shown and shown.title != on_table else "",
        )


def _play(study: Study[Results], earlier: Job[Any] | None, job: Job[Results]) -> Results:
    if earlier:
        earlier.ends_within(2)  # a cancelled run may still be stopping the workers
    results = study.play(progress=lambda: job.report(study.done / study.total))
    job.progress = study.done / study.total
    return results
