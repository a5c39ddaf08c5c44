"""Moves that are tried in the same worlds, until all but one have dropped out."""

from collections.abc import Mapping, Sequence
from math import sqrt

import numpy as np

from explorer.engine import Move

TRUST = 0.04  # the reward that a move must gain for each point of priority that it lacks
USUAL_GAIN = 0.1  # by which the moves at a turn really differ
SETTLED, DOUBT, TRIFLE = 3, 1.5, 0.005  # worlds, errors and reward, by which a move drops out


def sureness(luck: float) -> float:
    """A gain counts for less, the more variance luck gives it."""
    return USUAL_GAIN**2 / (USUAL_GAIN**2 + luck)


class Race:
    """`racing` has the moves that are left, the best first."""

    def __init__(self, priorities: Mapping[Move, float]) -> None:
        self._priorities, self.racing, self.worlds = priorities, list(priorities), 0
        self._worths: dict[Move, list[float]] = {}

    def add(self, worths: Sequence[float]) -> None:
        """What the racing moves gave in one more world. Any that were not tried drop out."""
        self.worlds += 1
        racing = self.racing[: len(worths)]
        for move, worth in zip(racing, worths, strict=True):
            self._worths.setdefault(move, []).append(worth)
        table = np.array([self._worths[move] for move in racing])
        priorities = np.array([self._priorities[move] for move in racing])
        gains = table - table.mean(0)
        luck = gains.var(1, ddof=1).mean() if self.worlds > 1 else 0
        merits = sureness(luck / self.worlds) * gains.mean(1) + TRUST * priorities
        best, *rest = np.argsort(-merits, kind="stable").tolist()

        def may_gain(other: int) -> bool:
            if self.worlds < SETTLED:
                return True
            doubt = (table[other] - table[best]).std(ddof=1) / sqrt(self.worlds)
            return bool(merits[other] - merits[best] + DOUBT * doubt > TRIFLE)

        kept = [n for n in rest[: max(1, len(rest) * 2 // 3)] if may_gain(n)]
        favourite = int(priorities.argmax())  # it may only have been unlucky
        if favourite != best and favourite not in kept and may_gain(favourite):
            kept.append(favourite)
        self.racing = [racing[n] for n in (best, *kept)]
