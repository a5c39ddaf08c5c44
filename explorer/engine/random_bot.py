"""The random bots, which every game has."""

from collections.abc import Callable, Iterator
from hashlib import shake_128
from itertools import chain, count
from random import Random
from struct import Struct
from typing import Any

from explorer.engine.view import View

QUICK = "quick random"
BLOCK = 21  # numbers in one round of the hash
_numbers = Struct(f"<{BLOCK}Q")


def random_bot(view: View[Any], rng: Random) -> str:
    """Any legal move, each as likely as another."""
    return view.random_move(rng)


def quick_bot(view: View[Any], rng: Random) -> str:
    """A random kind of move, then a random legal move of that kind."""
    return view._quick_move(rng)


AIMLESS = random_bot, quick_bot


def luck(seed: int, block: int) -> tuple[int, ...]:
    """The random bot's 64 bits for each of BLOCK decisions of a seeded game.

    A hash gives them, since seeding a generator would cost more than the decision does.
    """
    return _numbers.unpack(shake_128(b"%d/random/%d" % (seed, block)).digest(_numbers.size))


def lucks(seed: int, stopped: Callable[[], bool]) -> Iterator[int]:
    """The bits for every decision in turn. They dry up soon after `stopped` says so."""
    return chain.from_iterable(_blocks(seed, stopped))


def _blocks(seed: int, stopped: Callable[[], bool]) -> Iterator[tuple[int, ...]]:
    for block in count():
        yield luck(seed, block)
        if stopped():
            return
