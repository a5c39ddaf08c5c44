"""Finding the numbers that moves add to, as a card does to a count, or a die to a pawn's place."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import product

from explorer.bots.learned.layout import Tally
from explorer.bots.learned.move_parts import sizes_of
from explorer.bots.learned.seating import Seating
from explorer.engine import Move

FEWEST, FEWEST_AMOUNTS, USUAL = 20, 3, 0.5  # moves that fit, their different amounts, their share
MOST_MOVES, MOST_FIELDS = 100, 12  # of a kind that are looked at, and fields that are tried
Totals = Mapping[str, tuple[int, int]]  # by shape: how many whole numbers it has, and their sum


class Tallies:
    def __init__(self) -> None:
        self._last: tuple[Move, Totals] | None = None
        self._steps: list[tuple[Move, Totals, Totals]] = []

    def note(self, totals: Totals, follows: bool, move: Move) -> None:
        """At a decision, which `follows` the last one that was noted or starts a game."""
        self._steps += [(*self._last, totals)] if follows and self._last else []
        self._last = move, totals

    def found(self, seating: Seating) -> tuple[Tally, ...]:
        """For each kind of move and shape, the amount that most often explains its change.

        The rules may add a fixed bonus to that.
        """
        made, fits = Counter[str](), defaultdict[tuple[Tally, float], list[float]](list)
        for move, before, after in self._steps:
            if made[move.kind] >= MOST_MOVES:
                continue
            made[move.kind] += 1
            fields = [(name, n) for name, (_, n) in before.items() if name.isidentifier()]
            sizes = [("", 0), *sizes_of(move, seating).items()]
            pairs = [*product([("", 0), *fields[:MOST_FIELDS]], sizes, (1, -1))]
            for shape, (count, total) in after.items():
                if (was := before.get(shape)) and was[0] == count and was[1] != total != 0:
                    for (field, number), (role, size), sign in pairs:
                        tally, amount = Tally(move.kind, shape, sign, role, field), size + number
                        fits[tally, total - was[1] - sign * amount] += [amount] * (field != shape)
        best: dict[tuple[str, str], tuple[int, Tally]] = {}
        for (tally, _), amounts in fits.items():
            is_usual = len(amounts) >= max(FEWEST, USUAL * made[tally.kind])
            is_usual &= bool(tally.role) or tally.shape != "score[]"  # banking needs no exact total
            is_best = len(amounts) > best.get(tally[:2], (0,))[0]
            if is_usual and is_best and len({*amounts}) >= FEWEST_AMOUNTS:
                best[tally[:2]] = len(amounts), tally
        return tuple(sorted(tally for _, tally in best.values()))
