"""The one bot that every game has."""

from hashlib import shake_128
from random import Random
from struct import Struct
from typing import Any

from explorer.engine.view import View

BLOCK = 21  # numbers in one round of the hash
_numbers = Struct(f"<{BLOCK}Q")


def random_bot(view: View[Any], rng: Random) -> str:
    """Any legal move, each as likely as another."""
    return view.random_move(rng)


def luck(seed: int, block: int) -> tuple[int, ...]:
    """The random bot's 64 bits for each of BLOCK decisions of a seeded game.

    A hash gives them, since seeding a generator would cost more than the decision does.
    """
    return _numbers.unpack(shake_128(b"%d/random/%d" % (seed, block)).digest(_numbers.size))
