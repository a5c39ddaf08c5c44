"""What a cost is counted in, and how it reads."""

from typing import Any, NamedTuple

from explorer.analysis.statistics.estimates import Estimate
from explorer.engine import Game
from explorer.engine.play.aims import aim_of

WIN = "chance of winning"


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value, 0)


class Measure(NamedTuple):
    """The chance of winning, from 0 to 1, or a score. A worth is a score times `direction`."""

    name: str
    direction: int = 1

    @classmethod
    def of(cls, game: Game[Any], for_score: bool) -> "Measure":
        return cls(game.score_name, aim_of(game).direction) if for_score else cls(WIN)

    def number(self, value: float, sign: str = "") -> str:
        value *= 100 if self.name == WIN else 1
        usual = 0 if self.name == WIN else 1 if abs(value) >= 3 else 2
        digits = usual + (0 < abs(value) < 10**-usual)
        value = round(value, digits) + 0.0
        text = f"{value:{sign * bool(value)}.{digits}f}"
        return text.rstrip("0").rstrip(".") if digits else text

    def gap(self, gap: Estimate, sign: str = "") -> str:
        """Such as "31 points (18 to 44)" or "0.33 chips"."""
        size = self.number(gap.value, sign)
        unit = "points" if self.name == WIN else self.name
        unit = unit.removesuffix("s") if size.lstrip("+-") == "1" else unit
        ends = " to ".join(self.number(end, sign) for end in (gap.low, gap.high))
        return f"{size} {unit}" + f" ({ends})" * bool(gap.games)

    def cost(self, gap: Estimate, sign: str = "") -> str:
        return self.gap(gap, sign) + " of the chance of winning" * (self.name == WIN)

    def level(self, worth: float) -> str:
        """A chance of winning, or a score as the game counts it."""
        return f"{self.number(worth)}%" if self.name == WIN else self.number(self.direction * worth)
