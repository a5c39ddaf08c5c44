"""Aimless play that reaches a game's odd corners: every kind of move gets its turn."""

from collections.abc import Sequence
from random import Random
from typing import Any

from explorer.engine import CHANCE, Move, View
from explorer.engine.play.play_out import Mover
from explorer.engine.play.position import Position
from explorer.engine.rules.machine import dead_end


def of_any_kind(legal: Sequence[Move], rng: Random) -> Move:
    """A random kind of move, then a random move of that kind."""
    kind = rng.choice(list(dict.fromkeys(move.kind for move in legal)))
    return rng.choice([move for move in legal if move.kind == kind])


def wanderer(view: View[Any], rng: Random) -> str:
    """Unlike `quick random`, it never passes over a kind of move that is seldom legal."""
    return of_any_kind(view.legal(), rng)


def any_move(position: Position, rng: Random) -> Move:
    """A chance outcome, or a legal move by `of_any_kind`."""
    if position.actor is CHANCE:
        return position.draw(rng)
    if not position.legal():
        raise dead_end(position.actor or 0, position.prompt())
    return of_any_kind(position.legal(), rng)


def wandering(rng: Random) -> Mover:
    return lambda position: any_move(position, rng)
