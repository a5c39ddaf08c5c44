"""Judges a reader's answer. It never raises at one, and gives none away unless asked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from numbers import Real
from typing import Any

from explorer.lessons.comparing import like, same, written
from explorer.lessons.fields import Field

COLOURS = {"right": "#009e73", "wrong": "#d5490f", "open": "#7d8797", "help": "#1a7fc1"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """What the reader is told. It is true if the answer was right."""

    kind: str
    headline: str
    text: str

    def __bool__(self) -> bool:
        return self.kind == "right"

    def __repr__(self) -> str:
        return f"{self.headline} {self.text}"

    def _repr_html_(self) -> str:
        colour = COLOURS[self.kind]
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="padding: 6px 10px; '
            f'border-left: 4px solid {colour}; border-radius: 4px; background: {colour}1f">'
            f"<b>{escape(self.headline)}</b> {escape(self.text)}</div>"
        )


@dataclass(frozen=True)
class Exercise:
    """`answer` works out a number, a name, a bool, or a list, set or dict of those.

    A number may be off by `within`. Where many answers are right, `accept` judges the reader's,
    and `answer` gives one of them. `why` is shown only with the right answer.
    `slips` holds the likely wrong answers, each with the mistake that leads to it, and `outcome`
    says what any answer would do, right or wrong.
    """

    answer: Callable[[], Any]
    hint: str
    why: str
    within: float = 0.005
    accept: Callable[[Any], bool] | None = None
    question: str = ""
    fields: Sequence[Field] = ()
    slips: Mapping[Any, str] = field(default_factory=dict)
    outcome: Callable[[Any], str] | None = None

    @cached_property
    def expected(self) -> Any:
        return self.answer()

    def from_fields(self, entries: Sequence[Any]) -> Any:
        """The answer that the filled fields make, or a ValueError if one can't be read."""
        values = [part.read(entry) for part, entry in zip(self.fields, entries, strict=True)]
        if isinstance(self.expected, Mapping):
            return dict(zip(self.expected, values, strict=True))
        # As typed: a share that has been read once is not to be read as per cent again.
        return list(entries) if entries[1:] else entries[0]

    def judge(self, answer: Any, hint: bool = True) -> Feedback:
        """Without `hint`, the hint is given only if there is nothing else to say."""
        try:
            given = like(answer, self.expected, self.fields)
            right = self.accept(given) if self.accept else same(given, self.expected, self.within)
            outcome = self.outcome(given) if self.outcome else ""
        except (ValueError, ArithmeticError) as error:
            return Feedback("wrong", "Not yet.", str(error))
        if right:
            return Feedback("right", "Right.", f"{outcome} {self.why}".strip())
        slips = (text for slip, text in self.slips.items() if same(given, slip, self.within))
        fitting = next(slips, "") or outcome or self._direction(given)
        helping = f"Hint: {self.hint}" if hint or not fitting else ""
        return Feedback("wrong", "Not yet.", f"{fitting} {helping}".strip())

    def _direction(self, given: Any) -> str:
        if not self.fields or self.accept or self.fields[0].options or not isinstance(given, Real):
            return ""
        miss = float(given) - float(self.expected)
        near = abs(miss) <= max(3 * self.within, 0.04 * abs(self.expected))
        side = "high" if miss > 0 else "low"
        return f"{self.fields[0].written(given)} is {'close, but a little ' * near}too {side}."

    def solution(self) -> Feedback:
        opening, answer = "One answer" if self.accept else "Answer", written(self.expected)
        if [part.unit for part in self.fields] == ["%"]:
            answer += f", or {self.fields[0].written(self.expected)}"
        outcome = self.outcome(self.expected) if self.outcome else ""
        return Feedback("help", f"{opening}: {answer}.", f"{outcome} {self.why}".strip())
