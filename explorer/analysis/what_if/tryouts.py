"""Trying the moves of one decision in numbered worlds. Each game is played once, and remembered."""

from collections.abc import Generator, Sequence
from functools import lru_cache
from statistics import pstdev
from typing import Any, NamedTuple

from explorer.analysis.statistics.estimates import Estimate, Z, paired
from explorer.analysis.statistics.limits import GAP
from explorer.analysis.what_if.rollouts import Rollouts
from explorer.engine import Move, View
from explorer.engine.play.aims import Aim, aim_of
from explorer.engine.play.position import Position, after

FRESH = 100_000  # the first of the worlds that have no part in choosing which moves to compare
REPEATED_Z = 2.5  # Pocock's bar: intervals this wide hold at all of six looks, 95 times in 100
WIN_SPREAD = 0.5


class End(NamedTuple):
    """How a game ended for the mover's side."""

    share: float  # of the win
    score: float
    finished: bool
    lead: float  # in score, over the best rival; with no rival, the score. More is better


def end_of(position: Position, seat: int) -> End:
    aim, scores, outcome = aim_of(position.game), position.scores(), position.outcome
    rivals = (aim.standing(scores, side[0]) for side in aim.rivals(seat))
    return End(
        aim.shares(outcome, split_draws=True)[seat],
        aim.score(scores, seat),
        bool(outcome and outcome.finished),
        aim.standing(scores, seat) - max(rivals, default=0),
    )


def worth(aim: Aim, end: End) -> float:
    """What the side plays for: its share of the win, or its score with more made better."""
    return aim.direction * end.score if aim.for_score else end.share


@lru_cache(maxsize=64)
def spread_of(aim: Aim) -> float:
    """How much `worth` differs from one game to another."""
    if not aim.for_score:
        return WIN_SPREAD
    scores = [score for _, each in aim.usual_ends() for score in each]
    return (pstdev(scores) if scores else 0) or 1


def sure_gain(aim: Aim, a: Sequence[End], b: Sequence[End]) -> Estimate:
    """The worth of `b` less that of `a`, world by world. The interval bears repeated looks."""
    limits = None if aim.for_score else GAP
    gain = paired([worth(aim, end) for end in a], [worth(aim, end) for end in b], limits)
    low, high = (gain.value + (end - gain.value) * REPEATED_Z / Z for end in (gain.low, gain.high))
    if limits:
        low, high = max(low, limits[0]), min(high, limits[1])
    return Estimate(gain.value, low, high, gain.games)


class Tryouts:
    """Every move meets the same cards and the same luck in a world of the same number."""

    def __init__(self, view: View[Any], rollouts: Rollouts) -> None:
        self.view, self.rollouts, self.aim = view, rollouts, aim_of(view.game)
        self.seat = view.actor or 0
        self.proved: dict[Move, float] = {}  # shares of the win, whatever the bots make of them
        self._ends: dict[tuple[Move, int], End] = {}
        self._world: tuple[int, Position] | None = None

    def world(self, number: int) -> Position:
        if self._world is None or self._world[0] != number:
            self._world = number, self.rollouts.world(self.view, number)
        return self._world[1]

    def played(self, move: Move, number: int) -> Generator[None, None, Position]:
        """The last position of a game. It pauses at each decision."""
        position = after(self.world(number), move)
        yield from self.rollouts.finish(position, number)
        end = end_of(position, self.seat)
        self._ends[move, number] = (
            self._ending(self.proved[move], end) if move in self.proved else end
        )
        return position

    def _ending(self, share: float, played: End) -> End:
        """A proved result, with the score that goes with it if the side plays for its score."""
        aim, seat = self.aim, self.seat
        usual = aim.usual_ends() if aim.for_score else []
        scores = (
            aim.score(s, seat)
            for end, s in usual
            if aim.shares(end, split_draws=True)[seat] == share
        )
        return played._replace(share=share, score=next(scores, played.score))

    def end(self, move: Move, number: int) -> Generator[None, None, End]:
        if (move, number) not in self._ends:
            yield from self.played(move, number)
        return self._ends[move, number]
