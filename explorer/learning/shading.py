"""Rivals that bid less or more than the network would, so that it meets habits unlike its own.

Among its own copies it never wins a lot cheaply, nor sees a rival keep money back. It would then
spend all that it has on the first lots at a table of thrifty players.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from explorer.engine import Game, Move
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.streams import stream

SHARE, FACTORS = 0.5, (0.4, 1.3)  # of the games, and the range of what amounts are multiplied by


class Shading(NamedTuple):
    """In one game: the seats that multiply their `stakes`, all by one `factor`."""

    stakes: frozenset[str] = frozenset()
    seats: frozenset[int] = frozenset()
    factor: float = 1.0

    @classmethod
    def drawn(cls, game: Game[Any], stakes: frozenset[str], seed: int) -> "Shading":
        if not stakes or (rng := stream(seed, "shading")).random() >= SHARE:
            return cls()
        rivals = aim_of(game).rivals(rng.randrange(game.players))
        return cls(stakes, frozenset(s for side in rivals for s in side), rng.uniform(*FACTORS))

    def applies(self, seat: int, legal: Sequence[Move]) -> bool:
        """To a decision that is mostly about how much."""
        if seat not in self.seats:
            return False
        return 2 * sum(self._place(move) is not None for move in legal) >= len(legal)

    def instead_of(self, move: Move, ranked: Sequence[Move]) -> Move:
        """The move with the nearest amount or, if all are too high, the best that names none."""
        if (place := self._place(move)) is None:
            return move
        amounts = other_amounts(move, place, ranked)
        wanted = self.factor * amounts[move]
        if wanted < min(amounts.values()) - 1 / 2:
            for other in (each for each in ranked if self._place(each) is None):
                return other
        return min(amounts, key=lambda each: abs(amounts[each] - wanted))

    def _place(self, move: Move) -> int | None:
        """Of its first stake."""
        for place, part in enumerate(move.parts):
            if type(part) is int and f"{move.kind}/{place}: " in self.stakes:
                return place
        return None


def amount_at(move: Move, place: int) -> int | None:
    return part if place < len(move.parts) and type(part := move.parts[place]) is int else None


def other_amounts(move: Move, place: int, moves: Sequence[Move]) -> dict[Move, int]:
    """Those of the moves that differ from this one at most in the amount at a place."""
    rest = _without(move, place)
    alike = (each for each in moves if _without(each, place) == rest)
    return {each: n for each in alike if (n := amount_at(each, place)) is not None}


def _without(move: Move, place: int) -> tuple[object, ...]:
    return move.kind, *move.parts[:place], *move.parts[place + 1 :]
