"""How things rank by a number that each has, as goods do by price, or piles by their top cards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Any

from explorer.bots.learned.facts import Draft, Fact, merged
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.rows import Tables

FEWEST, KEPT = 3, 1_024


class Peers:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._ends, self._ranks = Memo(self._end), Memo(self._rank)
        self._groups = Memo(self._group, KEPT)

    def of(self, numbers: Iterable[tuple[str, str, float]]) -> Iterator[Fact]:
        """From each number's name, its thing and its value."""
        groups: dict[str, dict[str, float]] = defaultdict(dict)
        for name, thing, number in numbers:
            groups[name][thing] = number
        for name, group in groups.items():
            if len(group) >= FEWEST:
                yield self._groups[name, *group.items()]

    def _group(self, key: tuple[Any, ...]) -> Fact:
        """From a name, and then each thing with its number."""
        name, *group = key
        rising = sorted(map(itemgetter(1), group))
        facts = [self._ends[name, rising[0], rising[1], len(rising)]]
        for thing, n in group:
            alone = n < rising[1] or n > rising[-2]
            facts.append(self._ranks[name, thing, rising.index(n), n == rising[-1], alone])
        return merged(facts)

    def _end(self, key: tuple[str, float, float, int]) -> Fact:
        (name, *numbers), draft = key, Draft(self._tables)
        for ending, number in zip(("lowest", "second lowest", "count"), numbers, strict=True):
            draft.count(f"{name} = {ending} of all", number)
        return draft.fact()

    def _rank(self, key: tuple[str, str, int, bool, bool]) -> Fact:
        (name, thing, lower, is_highest, alone), draft = key, Draft(self._tables)
        draft.tell(thing, f"{name} = above so many", lower)
        for end, is_there in (("lowest", not lower), ("highest", is_highest)):
            draft.tell(thing, f"{name} = {end}", is_there)
            draft.tell(thing, f"{name} = {end} alone", is_there and alone)
        return draft.fact()
