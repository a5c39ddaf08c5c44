"""The Many games stage. Games are played off the kernel's thread, so the panel stays live."""

from collections.abc import Callable
from threading import RLock, Thread
from time import monotonic
from typing import Any

import ipywidgets as w

from explorer.analysis.simulation import Comparison, SimulationError, Study
from explorer.analysis.simulation.playing import Lineup
from explorer.engine import REFEREE, Timeline
from explorer.match.sitting import Sitting
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.surface import render
from explorer.ui.kit.widgets import put
from explorer.ui.many.form import Form
from explorer.ui.many.results_pane import Results, ResultsPane, runs_of

REDRAW = 0.7  # seconds between redraws while games are played, at the least


class ManyGames(w.Box):  # type: ignore[misc]
    """`results` is what is on show: a simulation, a comparison or a sweep."""

    def __init__(
        self, seat: Callable[[Sitting], None], download: Callable[[str, str], None]
    ) -> None:
        self._seat, self._download, self._lock = seat, download, RLock()
        self.results: Results | None = None
        self.running: Study[Any] | None = None
        self.thread: Thread | None = None
        self._error: Exception | None = None
        self._dark, self._title = False, ""  # of the game that was last run
        self._followed: Sitting | None = None
        self._opened: Sitting | None = None
        self.form, self.report = Form(lambda: self.act("run")), ResultsPane(self.act)
        super().__init__([self.form.widget, self.report.widget])
        self.add_class("rx-many")
        self.observe(lambda _: self._stop(), "comm")  # it changes only when the widget is closed
        self._draw()

    def follow(self, sitting: Sitting, dark: bool) -> None:
        """Take the game on the table as A, unless it was opened from here."""
        with self._lock:
            if sitting not in (self._followed, self._opened):
                self._followed = sitting
                self.form.fill(sitting)
                self._draw_status()
            if dark != self._dark:
                self._dark = dark
                self._draw()

    def act(self, action: str, value: Any = None, serial: str | None = None) -> None:
        """Do what a click asks, then draw. Errors show in the stage; bugs are raised as well."""
        opened: Sitting | None = None
        with self._lock:
            try:
                opened = getattr(self, f"_on_{action}")(value)
            except Exception as error:
                self._error = error
                if not isinstance(error, ValueError):
                    raise
            finally:
                self._draw()
        if opened:  # the panel takes its own lock first, so this one must be free
            self._opened = opened
            self._seat(opened)

    def _on_draw(self, _: None) -> None:
        """Nothing but the drawing that follows every action."""

    def _on_run(self, _: None) -> None:
        self._error = None
        if study := self._stop():
            self._draw_status()
            self.results = study.results()
            return
        study = self.running = self.form.study()
        self._title = self._followed.game.title if self._followed else ""
        if type(study.results()) is not type(self.results):
            self.report.reset()
        self.results, self.report.progress.value = None, 0
        self.thread = Thread(target=self._play, args=(study, self.thread), daemon=True)
        self.thread.start()

    def _on_tap(self, target: str) -> Sitting | None:
        kind, _, number = target.partition(" ")
        runs = self.report.run
        put(runs, value=runs.options[int(number) if kind == "setting" else 0])
        if kind == "setting":
            return None
        put(self.report.number, value=int(number))
        return self._on_open(None)

    def _on_open(self, _: None) -> Sitting | None:
        if self.results is None:
            return None
        run = runs_of(self.results)[self.report.run.value]
        timeline = run.timeline(self.report.number.value)
        timeline.jump(timeline.line()[0])
        self._error = self._error if isinstance(self._error, SimulationError) else None
        return _sitting(timeline, run.ledger.lineup)

    def _on_fault(self, _: str) -> Sitting | None:
        error = self._error
        return (
            _sitting(error.timeline(), error.lineup) if isinstance(error, SimulationError) else None
        )

    def _on_download(self, _: None) -> None:
        if self.results is not None:
            name = f"{type(self.results).__name__.lower()}.csv"
            self._download(name, self.results.csv_text())

    def _stop(self) -> Study[Any] | None:
        with self._lock:
            study, self.running = self.running, None
        if study:
            study.cancel()
        return study

    def _play(self, study: Study[Any], earlier: Thread | None) -> None:
        due, failure = monotonic(), None

        def progress() -> None:
            nonlocal due
            if (start := monotonic()) >= due:
                self._show(study)
                due = monotonic() + max(REDRAW, 8 * (monotonic() - start))
            with self._lock:
                if self.running is study:
                    self.report.progress.value = round(study.done / study.total, 2)

        if earlier:
            earlier.join(2)  # a cancelled run may still be stopping the workers
        try:
            study.play(progress=progress)
        except KeyboardInterrupt:  # interrupting the kernel reaches its workers
            study.cancel()
        except Exception as error:
            failure = error
        self._show(study, last=True, error=failure)

    def _show(self, study: Study[Any], last: bool = False, error: Exception | None = None) -> None:
        if self.running is not study:
            return
        results = study.results()
        repr(results)  # work the figures out before taking the lock that Cancel needs
        with self._lock:
            if self.running is study:
                self.results = results
                if last:
                    self.running, self._error = None, error
                    self.report.progress.value = study.done / study.total
                self._draw()

    def _draw_status(self) -> None:
        results, error = self.results, self._error
        put(self.form.run, description="Cancel" if self.running else "Run")
        fault = isinstance(error, SimulationError)
        self.report.head.html = render(
            "many-head",
            results=results,
            change=results.change if isinstance(results, Comparison) else "",
            running=self.running is not None,
            error=error and (str(error) if fault else Notice.of(error).text),
            fault=fault,
            earlier=self._followed and self._followed.game.title != self._title and self._title,
        )

    def _draw(self) -> None:
        self._draw_status()
        self.report.draw(self.results, self._dark)


def _sitting(timeline: Timeline, lineup: Lineup) -> Sitting:
    return Sitting(timeline, lineup.bots, REFEREE)
