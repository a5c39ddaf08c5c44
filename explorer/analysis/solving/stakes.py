"""What best play aims at, and the refusal that both solvers share."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from explorer.engine import Game, Move
from explorer.engine.play.position import Position

WIN = "share of the win"


class Ending(NamedTuple):
    """How a game ended for seat 0: 1 for a win, -1 for a loss, else 0; and the scores."""

    result: int
    scores: tuple[float, ...]


class Solution(NamedTuple):
    """Payoffs to seat 0: of the position, and of each move. `mix` is how often to play each."""

    unit: str
    value: float
    moves: dict[Move, float]
    mix: dict[Move, float] | None
    positions: int


def ending(position: Position) -> Ending:
    outcome = position.outcome
    assert outcome is not None
    if position.game.players == 1:
        return Ending(1 if outcome.winners else -1, position.scores())
    return Ending((0 in outcome.winners) - (1 in outcome.winners), position.scores())


def payoffs(game: Game[Any], endings: Sequence[Ending]) -> tuple[str, list[float]]:
    """The unit and seat 0's payoffs: scores if one's gain is the other's loss, else the result."""
    if any(any(e.scores) for e in endings) and not any(sum(e.scores) for e in endings):
        return game.score_name, [float(e.scores[0]) for e in endings]
    return WIN, [float(e.result) for e in endings]


def too_large(game: Game[Any], limit: int) -> ValueError:
    return ValueError(
        f"{game.title} is too large to solve here: it has more than {limit:,} positions. "
        "Try smaller options, or estimate each move's value by playing it out."
    )
