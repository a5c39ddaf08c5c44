"""What best play aims at, and the refusals that both solvers share."""

from collections.abc import Sequence
from math import isclose
from statistics import fmean
from typing import Any, NamedTuple

from explorer.engine import Game, Move
from explorer.engine.play.aims import aim_of
from explorer.engine.play.position import Position
from explorer.engine.rules.state import Outcome

WIN = "share of the win"
TIE = 1e-7


class Ending(NamedTuple):
    """How a game ended, by whichever rule."""

    outcome: Outcome
    scores: tuple[float, ...]


class Scale(NamedTuple):
    """How to read a payoff, which seat 0's side wants high and its rivals want low."""

    unit: str
    signs: tuple[int, ...]  # for each seat, 1 on seat 0's side and -1 against it
    middle: float  # what a payoff of 0 is worth, as endless play is
    step: float  # what one more is worth to seat 0

    def worth(self, payoff: float, seat: int) -> float:
        return round(self.middle + self.step * self.signs[seat] * payoff, 12) + 0.0


class Solution(NamedTuple):
    """The payoffs of the position, and of each move. `mix` is how often to play each."""

    scale: Scale
    value: float
    moves: dict[Move, float]
    mix: dict[Move, float]
    positions: int


def ending(position: Position) -> Ending:
    outcome = position.outcome
    assert outcome is not None
    return Ending(Outcome(outcome.winners, "", outcome.finished), position.scores())


def payoffs(game: Game[Any], endings: Sequence[Ending]) -> tuple[Scale, list[float]]:
    """Each ending's payoff: by the score if the game is played for that, or else by the win."""
    aim = aim_of(game).given(end.outcome for end in endings)
    if len(aim.sides) > 2 or len(game.contests) > 1:
        raise too_many_sides(game)
    ours = aim.side_of(0)
    signs = tuple(1 if seat in ours else -1 for seat in range(game.players))
    if endings and aim.for_score_in(endings):
        means = [fmean(aim.score(end.scores, side[0]) for side in aim.sides) for end in endings]
        middle = 0.0 if aim.cooperative else means[0]
        if aim.cooperative or all(isclose(each, middle, abs_tol=1e-9) for each in means):
            paid = [aim.standing(end.scores, 0) - aim.direction * middle for end in endings]
            return Scale(game.score_name, signs, middle, aim.direction), paid
    shares = [aim.shares(end.outcome, split_draws=True)[0] for end in endings]
    if aim.cooperative:
        return Scale(WIN, signs, 0, 1), shares
    paid = [
        (2 * share - 1) * end.outcome.finished for share, end in zip(shares, endings, strict=True)
    ]
    return Scale(WIN, signs, 0.5, 0.5), paid


def too_many_sides(game: Game[Any]) -> ValueError:
    return ValueError(
        f"{game.title} can't be solved here: it has {game.players} players, and best play "
        "has one value only for one side, or for two rival sides that share all that they know."
    )


def too_large(game: Game[Any], limit: int) -> ValueError:
    return ValueError(
        f"{game.title} is too large to solve here: it has more than {limit:,} positions. "
        "Try smaller options, or estimate each move's value by playing it out."
    )
