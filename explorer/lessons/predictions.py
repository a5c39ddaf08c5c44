"""A question that is asked before a result, and the result that it covers."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from explorer.analysis.statistics.estimates import Estimate
from explorer.lessons.fields import Field
from explorer.text.tables import aligned

CLOSE = 0.05  # of a slider's length


@dataclass(frozen=True)
class Prediction:
    """`see` explains the result. `answers` has one for each field, unless the cell measures it."""

    question: str
    fields: Sequence[Field]
    see: str
    answers: Sequence[Any] = ()

    def data(self) -> dict[str, Any]:
        """The question as a class room asks it, without its answer."""
        question = re.sub(r"[*`]", "", self.question)
        return {"question": question, "parts": [field.data() for field in self.fields]}

    def read(self, entries: Sequence[Any]) -> list[Any]:
        return [field.read(entry) for field, entry in zip(self.fields, entries, strict=True)]


def centre(answer: Any) -> float:
    return answer.value if isinstance(answer, Estimate) else float(answer)


def verdict(field: Field, guess: Any, answer: Any) -> str:
    """One of "right", "close", "too high", "too low" and "wrong"."""
    if field.options:
        return (
            "right"
            if (set(guess) == set(answer) if field.several else guess == answer)
            else "wrong"
        )
    miss = (guess - centre(answer)) * field.scale
    if abs(miss) <= field.step / 2 or (isinstance(answer, Estimate) and guess in answer):
        return "right"
    if field.step < abs(miss) <= CLOSE * (field.high - field.low) or (
        abs(miss) <= field.step <= CLOSE * (field.high - field.low) / 2
    ):
        return "close"
    return "too high" if miss > 0 else "too low"


class Bar(NamedTuple):
    """Its places are shares of the chart's width. An interval runs from `low` to `high`."""

    label: str
    text: str
    zero: float
    value: float
    low: float
    high: float


class Piece(NamedTuple):
    """A part of a result. `content` is its lines, bars or rows, by its `kind`."""

    kind: str
    content: Sequence[Any]
    title: str = ""

    def lines(self) -> list[str]:
        if self.kind == "text":
            return list(self.content)
        rows = self.content if self.kind == "table" else [bar[:2] for bar in self.content]
        return [*filter(None, [self.title]), *aligned(rows)]


class Result:
    """What a cell has found: all that it prints, and what it adds with these methods."""

    def __init__(self, answers: Sequence[Any] = ()) -> None:
        self.printed, self.found = io.StringIO(), list(answers)
        self.panels: list[Any] = []
        self._pieces: list[Piece] = []

    @property
    def pieces(self) -> list[Piece]:
        if text := self.printed.getvalue().strip("\n"):
            self._pieces.append(Piece("text", text.splitlines()))
        self.printed.seek(0)
        self.printed.truncate()
        return self._pieces

    def answers(self, *found: Any) -> None:
        """The answer to each part of the question: an option, a number or an estimate."""
        self.found = list(found)

    def bars(self, figures: Mapping[Any, Any], form: str = ".0%", title: str = "") -> None:
        """Numbers or estimates as bars. Shares are drawn against 100%."""
        spans = {
            str(label): (figure.value, figure.low, figure.high)
            if isinstance(figure, Estimate)
            else (float(figure),) * 3
            for label, figure in figures.items()
        }
        ends = [0.0, *(end for span in spans.values() for end in span)]
        least, most = min(ends), max(ends)
        if form.endswith("%"):
            least, most = (0, max(most, 1)) if least >= 0 else (min(least, -0.5), max(most, 0.5))
        bars = []
        for (label, span), figure in zip(spans.items(), figures.values(), strict=True):
            places = ((end - least) / (most - least or 1) for end in (0, *span))
            text = format(figure if isinstance(figure, Estimate) else span[0], form)
            bars.append(Bar(label, text, *places))
        self.pieces.append(Piece("bars", bars, title))

    def table(self, rows: Any, title: str = "") -> None:
        """Rows under a first row of headings, or a table of payoffs."""
        if hasattr(rows, "to_frame"):
            frame = rows.to_frame()
            rows = [["", *frame.columns], *frame.itertuples()]
        cells = [[f"{c:.4g}" if isinstance(c, float) else str(c) for c in row] for row in rows]
        self.pieces.append(Piece("table", cells, title))

    def show(self, panel: Any) -> None:
        """A panel, or anything that draws itself as one, to be shown under the result."""
        self.panels.append(panel)

    def check(self, fields: Sequence[Field]) -> None:
        if len(self.found) != len(fields):
            raise ValueError(
                f"This prediction needs result.answers(...) with {len(fields)} of them."
            )
        for field, answer in zip(fields, self.found, strict=True):
            if field.options and not set(answer if field.several else [answer]) <= {*field.options}:
                raise ValueError(f"The result, {answer!r}, is not among {field.options}.")
