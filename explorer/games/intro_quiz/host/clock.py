"""The countdowns. They run in the browser, so a busy kernel never holds them up."""

import time
from typing import Any

import anywidget
import traitlets

from explorer.games.intro_quiz.options import QuizOptions
from explorer.ui.kit.templates import script, static


class Clock(anywidget.AnyWidget):
    """`run` is a list of [label, seconds] stages. A page opened later asks how far it has got."""

    _esm = script("quiz-clock.js")
    _css = static("quiz.css")
    run = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.add_class("rx-clock")
        self._started, self._pushed = 0.0, False
        self.on_msg(self._tell)

    def _tell(self, *_: Any) -> None:
        self.send({"number": self.run.get("number"), "elapsed": time.monotonic() - self._started})

    def _start(self, stages: list[tuple[str, float]], end: str) -> None:
        self._started = time.monotonic()
        self.run = {"number": self.run.get("number", 0) + 1, "stages": stages, "end": end}

    def stop(self, words: str = "") -> None:
        self._pushed = False
        if self.run.get("stages") or self.run.get("end") != words:
            self._start([], words)

    @property
    def running(self) -> bool:
        return bool(self.run.get("stages"))

    def play(self, options: QuizOptions) -> None:
        self._pushed = False
        self._start([("Listen", options.listen), ("Push", options.push_wait)], "Nobody pushed")

    def first_push(self, options: QuizOptions) -> None:
        """Start the count. If it has started by itself, it goes on."""
        if self._pushed:
            return
        wait: float = options.push_wait
        if self.running:
            wait = max(0, min(wait, options.listen + wait - (time.monotonic() - self._started)))
        self._pushed = True
        label = "Stop the music. Push" if options.music_stops else "Push"
        self._start([(label, wait), ("Answer", options.answer_wait)], "Time is up")
