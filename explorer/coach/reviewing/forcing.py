"""Wins and losses that can be forced in a few moves, which bots that play on may overlook."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from explorer.bots.learned.effects import hides_nothing
from explorer.engine import CHANCE, Move, View
from explorer.engine.play.aims import aim_of
from explorer.engine.play.position import Position, after

POSITIONS, DEEPEST = 2_500, 8


class Forced(NamedTuple):
    """The game is won or lost within `depth` more decisions. `reply` begins the rival's win."""

    won: bool
    depth: int
    reply: tuple[int, Move] | None = None


class _TooDeep(Exception):
    pass


def forced_results(view: View[Any]) -> dict[Move, Forced]:
    """What is proved of each move, where nothing is hidden and at most two sides play to win."""
    aim, seat = aim_of(view.game), view.actor or 0
    if not hides_nothing(view.game) or len(aim.sides) > 2 or aim.for_score:
        return {}
    left, ours = POSITIONS, aim.side_of(seat)

    def forces(position: Position, won: bool, depth: int) -> bool:
        nonlocal left
        if outcome := position.outcome:
            return outcome.finished and aim.shares(outcome, split_draws=True)[seat] == won
        if not depth or position.actor is CHANCE:
            return False
        if (left := left - len(position.legal())) < 0:
            raise _TooDeep
        needs: Callable[..., bool] = any if (position.actor in ours) == won else all
        return needs(forces(after(position, m), won, depth - 1) for m in position.legal())

    def reply(position: Position, depth: int) -> tuple[int, Move] | None:
        if position.actor is None or position.actor in ours:
            return None
        moves = (m for m in position.legal() if forces(after(position, m), False, depth - 1))
        return position.actor, next(moves)

    start, found = view.imagine({}), dict[Move, Forced]()
    later = {move: after(start, move) for move in start.legal()}
    with suppress(_TooDeep):
        for depth in range(DEEPEST):
            for move, position in later.items():
                if move not in found and forces(position, True, depth):
                    found[move] = Forced(True, depth)
                elif move not in found and forces(position, False, depth):
                    found[move] = Forced(False, depth, reply(position, depth))
    return found
