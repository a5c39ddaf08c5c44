"""Lending a bot a view of a game that is played in place."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeVar
from weakref import ref

from explorer.engine import View
from explorer.engine.play.position import Position

T = TypeVar("T")


def answer_of(
    bot: Callable[[View[Any], Random], T], position: Position, seat: int, rng: Random
) -> T:
    """Ask a bot at a position that may then change in place. A view that it keeps gets a copy."""
    view: View[Any] = View(position, seat)
    answer, lent = bot(view, rng), ref(view)
    del view
    if kept := lent():
        kept._detach()
    return answer
