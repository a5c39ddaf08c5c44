"""What is measured over many games, and how its figures are written."""

from math import isfinite
from typing import Any, NamedTuple

from explorer.analysis.statistics.estimates import Estimate
from explorer.analysis.statistics.verdicts import Verdict
from explorer.engine import Game, seat_name

WIN, SCORE, LENGTH, ENDING, DRAWN, UNFINISHED = (
    "win rate",
    "score",
    "length",
    "ending",
    "drawn",
    "unfinished",
)


class Measure(NamedTuple):
    """One number a game. `of` is a seat or a rule's id, where the kind needs one."""

    kind: str
    of: Any = None

    @property
    def is_rate(self) -> bool:
        return self.kind not in (SCORE, LENGTH)

    def name(self, game: Game[Any]) -> str:
        if self.kind in (WIN, SCORE):
            return f"{side_name(game, self.of)} {self.kind}"
        return f"Ends by {self.of}" if self.kind == ENDING else self.kind.capitalize()

    def figure(self, value: float, signed: bool = False) -> str:
        """A rate as a percentage, or its difference in points."""
        if not isfinite(value):
            return "?"
        number = 100 * value if self.is_rate else value
        digits = 1 if self.is_rate or abs(number) >= 100 else 2
        text = f"{number:{'+' if signed and number else ''},.{digits}f}"
        return f"{text}%" if self.is_rate and not signed else text

    def interval(self, estimate: Estimate, signed: bool = False) -> str:
        return f"{self.figure(estimate.low, signed)} to {self.figure(estimate.high, signed)}"

    def text(self, estimate: Estimate, signed: bool = False) -> str:
        unit = " points" if signed and self.is_rate else ""
        return f"{self.figure(estimate.value, signed)}{unit} ({self.interval(estimate, signed)})"


class MeasuredLine(NamedTuple):
    """A line of a report: the measure in each game, and the difference that was judged."""

    measure: Measure
    name: str
    estimates: tuple[Estimate, ...]
    difference: Estimate | None = None
    verdict: Verdict | None = None


def side_name(game: Game[Any], seat: int) -> str:
    return "+".join(map(seat_name, next(side for side in game.sides if seat in side)))


def as_data(estimate: Estimate) -> dict[str, float | None]:
    """An estimate for JSON, which has no infinity."""
    ends = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    return {name: value if isfinite(value) else None for name, value in ends.items()}
