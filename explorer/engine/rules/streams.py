"""Random generators that depend on a game's seed and a name alone, in any process."""

from hashlib import blake2b
from random import Random
from typing import Any

HASH_BITS, FLOAT_BITS = 512, 53
FLOAT_MASK, FLOAT_STEP = (1 << FLOAT_BITS) - 1, 2.0**-FLOAT_BITS


def stream(seed: int, *path: object) -> Random:
    return Random("/".join(map(str, (seed, *path))))


class DecisionStream(Random):
    """A bot's generator for one decision.

    Its bits come from a chain of hashes, since seeding Python's own generator takes longer than
    most decisions do.
    """

    gauss_next = None

    def __init__(self, seed: int, seat: int, decision: int) -> None:
        self._hash = blake2b(b"%d/bot/%d/%d" % (seed, seat, decision)).digest()
        self._bits, self._left = int.from_bytes(self._hash), HASH_BITS

    def getrandbits(self, count: int) -> int:
        while self._left < count:
            self._hash = blake2b(self._hash).digest()
            self._bits |= int.from_bytes(self._hash) << self._left
            self._left += HASH_BITS
        bits = self._bits
        self._bits, self._left = bits >> count, self._left - count
        return bits & (1 << count) - 1

    def random(self) -> float:
        if self._left < FLOAT_BITS:
            return self.getrandbits(FLOAT_BITS) * FLOAT_STEP
        bits = self._bits  # the same, without a second call: a bot may draw for every move
        self._bits, self._left = bits >> FLOAT_BITS, self._left - FLOAT_BITS
        return (bits & FLOAT_MASK) * FLOAT_STEP

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.setstate((Random(a).randbytes(64), 0, 0, None))

    def getstate(self) -> tuple[Any, ...]:
        return self._hash, self._bits, self._left, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._hash, self._bits, self._left, self.gauss_next = state

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (0, 0, 0), self.getstate()
