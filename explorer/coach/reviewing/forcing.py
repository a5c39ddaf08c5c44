"""Searches for the tactics that bots may overlook when they play on, where nothing is hidden."""

from collections.abc import Callable, Generator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from explorer.bots.learned.effects import hides_nothing
from explorer.bots.search.thinking import Thinking
from explorer.engine import CHANCE, Move, View
from explorer.engine.play.aims import aim_of, scores_tell_more
from explorer.engine.play.position import Position, after

POSITIONS, DEEPEST = 2_500, 8
LINES, DECISIONS = 1_000, 15_000  # at most, in the search from one move
CLEAR = 0.05  # in the search's values, which run from about 0 to 1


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
    if not hides_nothing(view.game) or len(aim.sides) > 2:
        return {}
    if aim.for_score and scores_tell_more(aim.usual_ends()):  # so one win is better than another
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


def search_prefers(view: View[Any], rival: Move, move: Move) -> Generator[None, None, bool]:
    """Whether a tree search from each move, which finds its own follow-ups, puts `rival` ahead."""
    values = []
    for each in (rival, move):
        thinking = Thinking(view, [each], Random(0))  # one seed gives both the same scale
        for _ in range(LINES):
            if thinking.iterate() or thinking.steps > DECISIONS:
                break
            yield
        values.append(thinking.root.arms[0].mean)
    return values[0] - values[1] >= CLEAR
