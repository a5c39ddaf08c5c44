"""Finding the numbers to which a move adds its own, as a card does to the count in cribbage."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from explorer.bots.learned.move_parts import sizes_of
from explorer.bots.learned.seating import Seating
from explorer.engine import Move

FEWEST, FEWEST_SIZES, USUAL = 20, 3, 0.5  # moves that fit, their different sizes, and their share
Totals = Mapping[str, tuple[int, int]]  # by shape: how many whole numbers it has, and their sum


class Tallies:
    def __init__(self) -> None:
        self._before: Totals = {}
        self._move: Move | None = None
        self._changes: list[tuple[Move, dict[str, int]]] = []

    def note(self, totals: Totals, follows: bool, move: Move) -> None:
        """At a decision, which `follows` the last one that was noted or starts a game."""
        if follows and self._move:
            pairs = ((shape, self._before.get(shape, now), now) for shape, now in totals.items())
            changes = {s: now[1] - was[1] for s, was, now in pairs if now[0] == was[0]}
            self._changes.append((self._move, {s: n for s, n in changes.items() if n}))
        self._before, self._move = totals, move

    def found(self, seating: Seating) -> frozenset[str]:
        """Each is a role, a sign and a shape. The rules may add a fixed bonus too."""
        made, fits = Counter[str](), defaultdict[tuple[str, str, float], list[float]](list)
        for move, changes in self._changes:
            for role, size in sizes_of(move, seating).items():
                made[role] += 1
                for shape, change in changes.items():
                    fits[role, f"+{shape}", change - size].append(size)
                    fits[role, f"-{shape}", change + size].append(size)
        return frozenset(
            role + signed
            for (role, signed, _), sizes in fits.items()
            if len(sizes) >= max(FEWEST, USUAL * made[role]) and len({*sizes}) >= FEWEST_SIZES
        )
