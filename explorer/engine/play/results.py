"""How a line stands at its end. A record keeps this, to tell whether the rules still agree."""

from math import isclose, isnan
from typing import NamedTuple

from explorer.engine.play.position import Position
from explorer.engine.table.seats import seat_name
from explorer.text.wording import listed


class Result(NamedTuple):
    """`winners` is None while the game goes on, and `scores` if the rules fail to give them."""

    winners: list[int] | None
    scores: list[float] | None

    def agrees(self, other: "Result") -> bool:
        pairs = zip(self.scores or (), other.scores or (), strict=False)
        return self.winners == other.winners and all(_alike(*pair) for pair in pairs)

    def __str__(self) -> str:
        words = "no winner" if self.winners is not None else "a game in progress"
        if self.winners:
            words = f"a win for {listed(map(seat_name, self.winners))}"
        scores = " / ".join(f"{x:.10g}" if type(x) is float else str(x) for x in self.scores or ())
        return f"{words}, with scores of {scores}" if scores else words


def _alike(one: float, other: float) -> bool:
    """A sum of floats may differ in its last digits from one machine to another."""
    try:
        return one == other or isclose(one, other, abs_tol=1e-9) or (isnan(one) and isnan(other))
    except OverflowError:
        return False


def result_of(position: Position) -> Result:
    winners = sorted(map(int, position.outcome.winners)) if position.outcome else None
    try:
        return Result(winners, list(position.scores()))
    except Exception:  # a game with a bug must still be saved
        return Result(winners, None)
