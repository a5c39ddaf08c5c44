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
from explorer.ui.many.results_pane import Results, ResultsPane, runs_of

REDRAW = 0.7  # seconds between redraws while games are played, at the least


class ManyGames(Dispatcher):
    """`results` is what is on show: a simulation, a comparison or a sweep."""

    _keeps_notice = ("draw", "download")

    def __init__(self, panel_act: Act, download: Callable[[str, str], None], lock: "RLock") -> None:
        super().__init__("rx-many", lock)
        self._panel_act, self._download = panel_act, download
        self.results: Results | None = None
        self.running: Study[Any] | None = None
        self.job: Job[Results] | None = None
        self._failure: Exception | None = None  # that ended the last run
        self._due = 0.0  # when the results so far are next drawn
        self._dark, self._title = False, ""  # of the game that was last run
        self._followed: Screen | None = None
        self._opened: Screen | None = None
        self.form, self.report = Form(lambda: self._act("run")), ResultsPane(self._act)
        self.children = [self.form.widget, self.report.widget]
        self.observe(lambda _: self._stop(), "comm")  # it changes only when the widget is closed
        self._redraw()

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
        self._failure = None
        if study := self._stop():
            self._finish()
            self.results = study.results()
            return
        study = self.running = self.form.study()
        self._title = self._followed.game.title if self._followed else ""
        if type(study.results()) is not type(self.results):
            self.report.reset()
        self.results, self.report.progress.value, self._due = None, 0, 0
        self.job = Job(partial(_play, study, self.job), study.cancel, partial(self._watch, study))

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
        if isinstance(self._failure, SimulationError):
            self._open(self._failure.timeline(), self._failure.lineup)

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
                self.results = results
                if not job.running:
                    self.running, self._failure = None, job.error
                self._redraw()
                self._due = monotonic() + max(REDRAW, 8 * (monotonic() - start))

    def _draw(self) -> None:
        self.report.draw(self.results, self._dark)

    def _finish(self) -> None:
        """The notice goes at the head of the results, with the verdict."""
        results, failure = self.results, self._failure
        put(self.form.run, description="Cancel" if self.running else "Run")
        fault = isinstance(failure, SimulationError) and not self._notice
        notice = self._notice or (Notice.of(failure) if failure else Notice())
        self.report.head.html = render(
            "many-head",
            results=results,
            change=results.change if isinstance(results, Comparison) else "",
            running=self.running is not None,
            error=str(failure) if fault else notice.text,
            fault=fault,
            earlier=self._followed and self._followed.game.title != self._title and self._title,
        )


def _play(study: Study[Results], earlier: Job[Results] | None, job: Job[Results]) -> Results:
    if earlier:
        earlier.ends_within(2)  # a cancelled run may still be stopping the workers
    results = study.play(progress=lambda: job.report(study.done / study.total))
    job.progress = study.done / study.total
    return results
