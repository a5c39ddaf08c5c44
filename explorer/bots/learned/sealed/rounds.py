"""The round of secret choices that a seat is in, rebuilt from a game that fits its view."""

from collections import deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import ceil
from random import Random
from typing import Any, NamedTuple

from explorer.engine import Move, View
from explorer.engine.play.position import Position, after, observed

RECALLED = 12  # of the rival's secret choices
PROBES = 4  # moves that are tried to tell a sealed round


class Chosen(NamedTuple):
    position: Position
    move: Move


@dataclass(frozen=True)
class SealedRound:
    """The seat to move at `first` chooses, and then the other, who can't tell what it was."""

    first: Position
    second: Position  # after any of those choices
    past: Sequence[Chosen]  # the rival's secret choices before this round

    def view_of(self, seat: int) -> View[Any]:
        return View(self.first if self.first.actor == seat else self.second, seat)

    def ends(
        self, seat: int, own: Sequence[Move], theirs: Sequence[Move]
    ) -> list[list[Position]] | None:
        """After each own move with each of theirs. None if one of them is not kept secret."""
        is_first = self.first.actor == seat
        seconds = _unseen(self.first, own if is_first else theirs, self.second)
        if not seconds:
            return None
        if is_first:
            return [[after(second, move) for move in theirs] for second in seconds]
        return [[after(second, move) for second in seconds] for move in own]


def round_at(view: View[Any], rng: Random) -> SealedRound | None:
    """In one game that looks the same to the seat. None if its choice is in no such round."""
    position, past = view.game.opening(), deque[Chosen](maxlen=RECALLED + 1)
    try:
        line = view._any_line(rng)
    except ValueError:  # no whole line was found
        return None
    is_second = False
    for move in line:
        if is_second := position.actor == 1 - view.seat and move.secret:
            past.append(Chosen(position.copy(), move))
        position.apply(move)
    if not view._fits(position):
        return None  # as where the rules say that they have told everything, but have not
    if is_second and _is_sealed(past[-1].position, position):
        return SealedRound(past.pop().position, position, [*past])
    second = after(position, position.legal()[0])
    return (
        SealedRound(position, second, [*past][-RECALLED:]) if _is_sealed(position, second) else None
    )


def _is_sealed(first: Position, second: Position) -> bool:
    legal = first.legal()
    some = legal[:: -ceil(len(legal) / PROBES)]
    is_answered = second.actor == 1 - (first.actor or 0) and len(legal) > 1
    return is_answered and bool(_unseen(first, some, second))


def _unseen(first: Position, moves: Sequence[Move], second: Position) -> list[Position]:
    """After each move, or nothing unless they all look like `second` to the seat that is next."""

    def look(position: Position) -> Hashable:
        return position.actor, observed(position, second.actor or 0, first), *position.legal()

    found, usual = [after(first, move) for move in moves], look(second)
    return found if all(look(each) == usual for each in found) else []
