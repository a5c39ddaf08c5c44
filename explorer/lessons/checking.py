"""Checks a student's answer. It never raises at one, and gives none away unless asked."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from html import escape
from numbers import Real
from typing import Any

from explorer.lessons.progress import Progress

COLOURS = {"right": "#009e73", "wrong": "#d5490f", "open": "#7d8797", "help": "#1a7fc1"}
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
LONGEST_ANSWER = 2000  # characters that are saved


@dataclass(frozen=True)
class Exercise:
    """`answer` works out a number, a name, a bool, or a list, set or dict of those.

    A number may be off by `within`. Where many answers are right, `accept` judges the student's,
    and `answer` gives one of them. `why` is shown only with the right answer.
    """

    answer: Callable[[], Any]
    hint: str
    why: str
    within: float = 0.005
    accept: Callable[[Any], bool] | None = None

    @cached_property
    def expected(self) -> Any:
        return self.answer()


@dataclass(frozen=True, repr=False)
class Feedback:
    """What the student is told. It is true if the answer was right."""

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


class Lesson:
    def __init__(
        self, name: str, exercises: Mapping[int, Exercise], progress: Progress | None = None
    ) -> None:
        self._name, self._exercises, self._progress = name, exercises, progress
        earlier = progress.answers if progress else {}
        self._right = {
            number for number in exercises if number in earlier and earlier[number].right
        }

    def __repr__(self) -> str:
        return (
            f"<Lesson {self._name}: {len(self._right)} of {len(self._exercises)} exercises right>"
        )

    def _repr_html_(self) -> str:
        left = [str(number) for number in self._exercises if number not in self._right]
        score = f"{len(self._right)} of {len(self._exercises)} exercises right."
        rest = f"Still to do: {', '.join(left)}. Run this cell again to count afresh."
        return Feedback("open" if left else "right", score, rest if left else "")._repr_html_()

    def check(self, number: int, answer: Any = ...) -> Feedback:
        """Say whether an answer is right, with a hint if it is not. `...` is no answer yet."""
        exercise = self._exercise(number)
        if _blank(answer):
            return self._open(number)
        feedback = self._judged(exercise, answer)
        (self._right.add if feedback else self._right.discard)(number)
        text = repr(answer)[:LONGEST_ANSWER]
        if self._progress and (unsaved := self._progress.keep(number, text, bool(feedback))):
            return replace(feedback, text=f"{feedback.text} {unsaved}")
        return feedback

    def _open(self, number: int) -> Feedback:
        """A notebook that was not saved has lost its answers, so the last one is offered back."""
        self._right.discard(number)
        text = "Put your answer in place of ..."
        if last := self._progress and self._progress.answers.get(number):
            text += f" Your last answer was {last.text}"
        return Feedback("open", f"Exercise {number} is open.", text)

    @staticmethod
    def _judged(exercise: Exercise, answer: Any) -> Feedback:
        expected = exercise.expected
        try:
            given = _like(answer, expected)
            accept = exercise.accept
            right = accept(given) if accept else _same(given, expected, exercise.within)
        except ValueError as error:
            return Feedback("wrong", "Not yet.", str(error))
        if not right:
            return Feedback("wrong", "Not yet.", f"Hint: {exercise.hint}")
        return Feedback("right", "Right.", exercise.why)

    def hint(self, number: int) -> Feedback:
        return Feedback("help", "Hint:", self._exercise(number).hint)

    def solution(self, number: int) -> Feedback:
        """The answer, and the reason for it."""
        exercise = self._exercise(number)
        opening = "One answer" if exercise.accept else "Answer"
        return Feedback("help", f"{opening}: {_written(exercise.expected)}.", exercise.why)

    def _exercise(self, number: int) -> Exercise:
        if number not in self._exercises:
            numbers = ", ".join(map(str, self._exercises))
            raise ValueError(f"There is no exercise {number!r}. This lesson has {numbers}.")
        return self._exercises[number]


def _blank(answer: Any) -> bool:
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    if isinstance(answer, list | tuple | Set):
        return any(map(_blank, answer))
    return answer is ... or answer is None


def _plain(text: object) -> str:
    """Letter case, spacing, hyphens and full-width letters make no difference."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().replace("-", " ").split())


def _like(given: Any, expected: Any) -> Any:
    """The student's answer, in the form of the expected one, or a ValueError naming that form."""
    if isinstance(expected, bool):
        if _plain(given) not in TRUTHS:
            raise ValueError("Answer True or False.")
        return TRUTHS[_plain(given)]
    if isinstance(expected, Real):
        return _number(given)
    if isinstance(expected, str):
        if not isinstance(given, str):
            raise ValueError("Answer with a name in quotes.")
        return given
    if isinstance(expected, Mapping):
        keys = {_plain(key): key for key in expected}
        if not isinstance(given, Mapping) or set(map(_plain, given)) != set(keys):
            raise ValueError(f"Answer with a dict of: {', '.join(map(repr, expected))}.")
        return {keys[_plain(k)]: _like(v, expected[keys[_plain(k)]]) for k, v in given.items()}
    if isinstance(given, Mapping) and isinstance(expected, Sequence):
        given = given.values()
    items = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if isinstance(expected, Set):
        return {_like(item, next(iter(expected), "")) for item in items}
    if len(items) != len(expected):
        raise ValueError(f"Answer with a list of {len(expected)}, in square brackets.")
    return [_like(item, model) for item, model in zip(items, expected, strict=True)]


def _number(given: Any) -> float:
    try:
        if not isinstance(given, str):
            return float(given)
        text = unicodedata.normalize("NFKC", given).strip()
        digits = text.removesuffix("%")
        number = float(Fraction(digits) if "/" in digits else digits)
        return number if digits == text else number / 100
    except (TypeError, ValueError, ArithmeticError):
        raise ValueError('Answer with a number, such as 12, 0.4, 2/5 or "40%".') from None


def _same(given: Any, expected: Any, within: float) -> bool:
    if isinstance(expected, bool):
        return given is expected
    if isinstance(expected, Real):
        return bool(abs(given - float(expected)) <= within + 1e-12)
    if isinstance(expected, str):
        return _plain(given) == _plain(expected)
    if isinstance(expected, Mapping):
        return all(_same(given[key], value, within) for key, value in expected.items())
    if isinstance(expected, Set):
        return all(any(_same(g, e, within) for e in expected) for g in given) and all(
            any(_same(g, e, within) for g in given) for e in expected
        )
    return all(_same(g, e, within) for g, e in zip(given, expected, strict=True))


def _written(answer: Any) -> str:
    if isinstance(answer, float):
        return f"{answer:.4g}"
    if isinstance(answer, Mapping):
        return ", ".join(f"{key} {_written(value)}" for key, value in answer.items())
    if isinstance(answer, Set):
        return ", ".join(sorted(map(_written, answer))) or "none"
    if isinstance(answer, list | tuple):
        return ", ".join(map(_written, answer))
    return str(answer)
