"""A question to the whole class. Its answers are shown before its result."""

from collections import Counter
from dataclasses import dataclass, field
from math import isfinite
from typing import Any

from explorer.room.guards import LONGEST_ANSWER, Refused, one_line
from explorer.text.answers import meaning

OPEN, CLOSED, RESULT, PUT_AWAY = "open", "closed", "result", "put away"
MOST_PARTS, MOST_OPTIONS, MOST_BARS = 12, 40, 12
LONGEST_TEXT = 2000


@dataclass
class Part:
    """One thing to answer: from `options`, as a number in `limits`, or else in words."""

    label: str = ""
    options: list[str] = field(default_factory=list)
    several: bool = False
    limits: list[float] = field(default_factory=list)  # low, high and step
    unit: str = ""

    def read(self, given: list[str]) -> Any:
        """An option comes as its number, so that a message stays short."""
        if self.options:
            chosen = [option for n, option in enumerate(self.options) if str(n) in given]
            if not self.several and len(chosen) != 1:
                raise Refused("Choose one answer.")
            return chosen if self.several else chosen[0]
        text = one_line("".join(given))
        if not self.limits:
            if not 0 < len(text) <= LONGEST_ANSWER:
                raise Refused(f"Write an answer of up to {LONGEST_ANSWER} letters.")
            return text
        low, high, _ = self.limits
        try:
            if low <= float(text) <= high:
                return float(text)
        except ValueError:
            pass
        raise Refused(f"Give a number from {low:g} to {high:g}.")

    def tally(self, answers: list[Any]) -> list[tuple[str, int]]:
        if self.options:
            counts = Counter(o for each in answers for o in (each if self.several else [each]))
            return [(option, counts[option]) for option in self.options]
        if self.limits:
            return self._bins(answers)
        meanings = [*map(meaning, answers)]
        spelled = dict(zip(reversed(meanings), reversed(answers), strict=True))
        common = Counter(meanings).most_common(MOST_BARS)
        rest = len(answers) - sum(count for _, count in common)
        return [(spelled[meant], n) for meant, n in common] + [("Others", rest)] * bool(rest)

    def _bins(self, answers: list[float]) -> list[tuple[str, int]]:
        if len(counts := Counter(answers)) <= MOST_BARS:
            return [(f"{value:g} {self.unit}".strip(), n) for value, n in sorted(counts.items())]
        low, width = self.limits[0], (self.limits[1] - self.limits[0]) / 10
        bins = Counter(min(9, int((value - low) / width + 1e-9)) for value in answers)
        spans = (f"{low + i * width:g} to {low + (i + 1) * width:g} {self.unit}" for i in range(10))
        return [(span.strip(), bins[i]) for i, span in enumerate(spans)]


@dataclass
class Poll:
    question: str
    parts: list[Part]
    result: str = ""
    stage: str = OPEN
    answers: dict[str, list[Any]] = field(default_factory=dict)  # by the student's number

    def answer(self, student: int, form: dict[str, list[str]]) -> None:
        if self.stage != OPEN:
            raise Refused("This question has closed.")
        given = [part.read(form.get(str(n), [])) for n, part in enumerate(self.parts)]
        self.answers[str(student)] = given

    def tallies(self) -> list[tuple[Part, list[tuple[str, int]]]]:
        every = list(self.answers.values())
        return [(part, part.tally([a[n] for a in every])) for n, part in enumerate(self.parts)]


def _part(data: Any) -> Part:
    options = [str(option)[:LONGEST_TEXT] for option in data.get("options", ())]
    if len(options) > MOST_OPTIONS:
        raise ValueError(f"A question has at most {MOST_OPTIONS} choices, not {len(options)}.")
    limits = []
    if "low" in data:
        limits = [float(data["low"]), float(data["high"]), float(data.get("step") or 0)]
        if not (all(map(isfinite, limits)) and limits[0] < limits[1]):
            raise ValueError("A number's low must be below its high.")
    label, unit = str(data.get("label") or ""), str(data.get("unit") or "")
    return Part(label, list(dict.fromkeys(options)), bool(data.get("several")), limits, unit)


def poll_of(data: Any) -> Poll:
    """From {"question", "parts": [{"label", "options", "several"} or {"low", "high", "step"}]}."""
    try:
        question, parts = data["question"].strip(), [_part(part) for part in data["parts"]]
    except (LookupError, TypeError, AttributeError):
        raise ValueError('A poll has a "question" and a list of "parts".') from None
    if not 0 < len(question) <= LONGEST_TEXT:
        raise ValueError(f"Write a question of up to {LONGEST_TEXT:,} letters.")
    if not 0 < len(parts) <= MOST_PARTS:
        raise ValueError(f"A poll has 1 to {MOST_PARTS} parts, not {len(parts)}.")
    return Poll(question, parts)
