"""Finding the numbers that seats name and then count toward, as with bids and tricks."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from explorer.bots.learned.goals import LESS, Counts, seat_counts
from explorer.engine import Move

FEWEST, NEARLY_ALL, MOST_GOALS = 20, 0.9, 2


class Promises:
    """A goal keeps the number of a seat's last move of some kind. A tally rises by ones."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._named: dict[tuple[str, int], int] = {}  # by kind of move and seat
        self._kept = defaultdict[tuple[str, str], Counter[bool]](Counter)  # by kind and path
        self._rises = defaultdict[str, Counter[bool]](Counter)
        self._numbers = defaultdict[str, set[int]](set)
        self._before: dict[str, Counts] = {}
        self._differ = set[tuple[str, str]]()

    def note(self, fields: Mapping[str, Any], legal: Sequence[Move], follows: bool) -> None:
        """At a decision, which `follows` the last one that was noted or starts a game."""
        if not follows:
            self._named, self._before = {}, {}
        now = dict(each for field in fields.items() for each in seat_counts(*field, self._players))
        offered = {move.kind for move in legal}
        for kind, seat in [key for key in self._named if key[0] not in offered]:
            number = self._named.pop((kind, seat))
            for path, counts in now.items():
                self._kept[kind, path][counts[seat] == number] += 1
        for path, counts in now.items():
            for old, new in zip(self._before.get(path, ()), counts, strict=False):
                if new and new != old:
                    self._rises[path][new == (old or 0) + 1] += 1
            self._differ.update((path, other) for other in now if now[other] != counts)
        self._before = now

    def note_move(self, seat: int, move: Move) -> None:
        if len(move.parts) == 1 and type(number := move.parts[0]) is int:
            self._named[move.kind, seat] = number
            self._numbers[move.kind].add(number)

    def goals(self) -> frozenset[str]:
        """Each goal with each tally, of which only one counts where two are alike."""
        kept = (key for key, fits in self._kept.items() if _nearly_all(fits))
        goals = sorted({path for kind, path in kept if len(self._numbers[kind]) > 1})
        tallies = list[str]()
        for path in sorted(self._rises, key=lambda path: (len(path), path)):
            if path not in goals and _nearly_all(self._rises[path]):
                tallies += [path] * all((path, other) in self._differ for other in tallies)
        return frozenset([goal + LESS + tally for tally in tallies for goal in goals][:MOST_GOALS])


def _nearly_all(fits: Counter[bool]) -> bool:
    return fits[True] >= max(FEWEST, NEARLY_ALL * fits.total())
