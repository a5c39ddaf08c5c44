"""A prediction's box: the result is sent to the page only after a guess, or the class's poll."""

from collections import Counter
from contextlib import suppress
from statistics import median
from typing import Any, NamedTuple

from markupsafe import Markup

from explorer.analysis.statistics.estimates import Estimate
from explorer.lessons.boxes import LessonBox, widget_of
from explorer.lessons.course import Lesson
from explorer.lessons.fields import Field
from explorer.lessons.predictions import Result, centre, verdict
from explorer.ui.kit.notice import Notice


class Row(NamedTuple):
    """One part of the question. What is not there, or not uncovered, is None."""

    field: Field
    guess: Any
    answer: Any
    votes: list[Any] | None

    @property
    def verdict(self) -> str:
        known = self.guess is not None and self.answer is not None
        return verdict(self.field, self.guess, self.answer) if known else ""

    @property
    def tally(self) -> Counter[Any]:
        votes = self.votes or []
        return Counter(pick for vote in votes for pick in (vote if self.field.several else [vote]))

    @property
    def middle(self) -> float:
        return float(median(self.votes or [0]))

    @property
    def interval(self) -> tuple[float, ...]:
        return (self.answer.low, self.answer.high) if isinstance(self.answer, Estimate) else ()

    def holds(self, value: Any, option: str) -> bool:
        return option in (value or ()) if self.field.several else bool(value == option)

    def place(self, value: Any) -> str:
        """Along the slider, for a style."""
        field = self.field
        share = (centre(value) * field.scale - field.low) / (field.high - field.low)
        return f"{min(1, max(0, share)):.1%}"


class PredictionBox(LessonBox):
    """A poll's `_stage` runs through "offered", "voting", "tallied" and "uncovered"."""

    _template = "lesson-prediction"

    def __init__(self, lesson: Lesson, number: int, result: Result) -> None:
        self._lesson, self._number, self._result = lesson, number, result
        self._prediction = lesson.predictions[number]
        self._entries: list[Any] = [""] * len(self._prediction.fields)
        self._poll: Any = None
        self._stage, self._round = "", lesson.round
        self._votes: list[list[Any]] = []
        self._room: dict[str, Any] = {}
        super().__init__(lesson)

    @property
    def _uncovered(self) -> bool:
        guessed = self._lesson.guess(self._number) is not None
        return self._stage == "uncovered" or (guessed and not self._stage)

    def _on_commit(self, entries: list[Any]) -> Notice | None:
        self._entries = entries
        unsaved = self._lesson.commit(self._number, entries)
        return Notice(unsaved) if unsaved else None

    def _on_poll(self, _: object) -> None:
        from explorer.api.rooms import room_is_running

        if room_is_running():
            self._on_start("")
        else:
            self._stage = "offered"

    def _on_start(self, reach: str) -> None:
        from explorer.api.rooms import start_poll

        self._poll = start_poll(self._prediction.data(), open=reach == "network")
        self._stage = "voting"
        self._on_count(None)

    def _on_count(self, _: object) -> None:
        if self._stage != "voting":
            return
        poll, self._votes = self._poll, []
        for answer in poll.answers():
            with suppress(TypeError, ValueError):
                pairs = zip(self._prediction.fields, answer, strict=True)
                self._votes.append(
                    [f.read(v if f.options else f"{v}{'%' * (f.unit == '%')}") for f, v in pairs]
                )
        self._room = {"url": poll.join_url, "code": poll.code, "qr": Markup(poll.qr_svg)}
        self._room |= {"open": poll.is_open, "present": poll.present}

    def _on_tally(self, _: object) -> None:
        self._on_count(None)
        self._stage = "tallied"
        self._poll.close()

    def _on_uncover(self, _: object) -> None:
        self._stage = "uncovered"
        self._poll.close(" ".join(self._answer_lines()))

    def _on_cancel(self, _: object) -> None:
        voting, self._stage = self._stage == "voting", ""
        if voting:
            self._poll.close()

    def _answer_lines(self) -> list[str]:
        pairs = zip(self._prediction.fields, self._result.found, strict=True)
        return [f"{field.label or 'The answer'}: {field.written(found)}." for field, found in pairs]

    def _draw(self) -> None:
        if self._round != self._lesson.round:
            self._round, self._entries = self._lesson.round, [""] * len(self._entries)
            self._on_cancel(None)
        panels = self._result.panels if self._uncovered else []
        if len(self.children) != 1 + len(panels):
            self.children = [self.form, *map(widget_of, panels)]

    def _values(self) -> dict[str, Any]:
        fields, uncovered = self._prediction.fields, self._uncovered
        guess = None if self._stage else self._lesson.guess(self._number)
        polled = self._stage in ("tallied", "uncovered")
        rows = [
            Row(
                field,
                guess[n] if guess else None,
                self._result.found[n] if uncovered else None,
                [vote[n] for vote in self._votes] if polled else None,
            )
            for n, field in enumerate(fields)
        ]
        return {
            "prediction": self._prediction,
            "entries": self._entries,
            "rows": rows,
            "pieces": self._result.pieces if uncovered else None,
            "stage": self._stage,
            "room": self._room,
            "voted": len(self._votes),
        }

    def __repr__(self) -> str:
        """With the result, so that the notebook's test compares it."""
        found = [line for piece in self._result.pieces for line in piece.lines()]
        lines = [*found, *map(repr, self._result.panels), *self._answer_lines()]
        return "\n".join([f"<Prediction {self._number}>", *lines])
