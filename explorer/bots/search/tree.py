"""What a search has learned: the choices that it met, and the positions that lead to them."""

from collections.abc import Hashable, Sequence
from math import inf, log, sqrt
from random import Random

from explorer.engine import Move
from explorer.engine.play.position import Position

CURIOSITY = 0.6
Values = Sequence[float]
ROOT_LOG = [0.0]  # sqrt(log(n)), as far as any search has needed it


class Arm:
    """What a move has brought, in one choice of one seat."""

    __slots__ = ("doubt", "mean", "move", "proven", "since", "visits")

    def __init__(self, move: Move, since: int) -> None:
        self.move, self.since = move, since  # the choice's visits before this move came in
        self.visits, self.mean, self.doubt = 0, 0.0, CURIOSITY
        self.proven: Values | None = None  # the values under best play, once they are certain


class Choice:
    """A situation as the seat to move knows it."""

    __slots__ = ("after", "arms", "seat", "untried", "visits", "won")

    def __init__(self, seat: int, legal: Sequence[Move]) -> None:
        self.seat, self.untried, self.visits = seat, list(legal), 0
        self.arms: list[Arm] = []
        self.won: Arm | None = None
        self.after: dict[Move, Spot] = {}  # shared by the lines that meet here, without cards

    def open(self, move: Move) -> Arm:
        self.untried.remove(move)
        self.arms.append(arm := Arm(move, self.visits))
        return arm

    def _new_move(self, rng: Random) -> Move | None:
        """Where moves are many, new ones come in as the visits grow, a random kind first."""
        new = self.untried
        if len(self.arms) >= 10 + 1.5 * sqrt(self.visits):
            return None
        if len(new) > 10:
            kind = rng.choice(list(dict.fromkeys(move.kind for move in new)))
            new = [move for move in new if move.kind == kind]
        return new[int(rng.random() * len(new))]

    def choose(self, rng: Random, unproven: bool = False) -> Arm:
        """A sure win, a new move, or else the move of most promise."""
        if self.won:
            return self.won
        arms = self.arms
        if self.untried and (move := self._new_move(rng)):
            return self.open(move)
        best, most, visits = arms[0], -inf, self.visits + 1
        while len(ROOT_LOG) <= visits:
            ROOT_LOG.append(sqrt(log(len(ROOT_LOG))))
        for arm in arms:
            promise = arm.mean + arm.doubt * ROOT_LOG[visits - arm.since]
            if promise > most and not (unproven and arm.proven):
                best, most = arm, promise
        return best

    def prove(self, arm: Arm, values: Values, sure: float) -> Values | None:
        """Fix a move's values. Returns the choice's own, if they are now certain too.

        A move that is worth more than `sure` wins, so no other need be tried.
        """
        seat = self.seat
        arm.proven, arm.mean, arm.doubt = values, values[seat], 0.0
        if values[seat] > sure:
            self.won = arm
            return values
        if self.untried or not all(other.proven for other in self.arms):
            return None
        return max(self.arms, key=lambda other: other.mean).proven


class RankedChoice(Choice):
    """A choice whose moves are listed best first, and come in in that order."""

    __slots__ = ()

    def _new_move(self, rng: Random) -> Move | None:
        settled = all(arm.proven for arm in self.arms)
        return self.untried[0] if settled or len(self.arms) < 3 + sqrt(self.visits) else None


class Spot:
    """A position in one world. It is kept, so that a line tried again runs no rules."""

    __slots__ = ("after", "choice", "position", "seen", "values")

    def __init__(self, position: Position, seen: tuple[Hashable, ...] = ()) -> None:
        self.position, self.seen = position, seen  # the moves from the root, as all saw them
        self.after: dict[Move, Spot] = {}
        self.choice: Choice | None = None
        self.values: Values | None = None  # once the game is over
