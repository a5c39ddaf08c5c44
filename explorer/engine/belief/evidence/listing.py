"""Every world that fits what a viewer saw, as the rows of a table with a weight each.

A shuffled card gets a column only once it matters. Until then it is one of its pool's cards.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb, gcd, lcm
from operator import itemgetter
from typing import Any, NamedTuple

from explorer.engine.belief.evidence.flow import Cards, Cell, Check, Join, Link, Mix, Take, without
from explorer.engine.belief.evidence.probing import parts_of, proved
from explorer.engine.belief.evidence.step import Step, Weight
from explorer.engine.rules.machine import Machine

MAX_ROWS = 30_000
MAX_SECRET_RUNS = 5_000  # of the rules at one stride, for the different secrets that steps hold
FEW_STACKS = 8  # of waiting steps; with more, trying to prove each silent costs more than it saves
STEPS, EARLIER = "waiting steps", "earlier row"  # the names of two columns
Row = tuple[Any, ...]


class TooManyWorlds(Exception):
    """The listing would pass its budget."""


class Pool(NamedTuple):
    """Names the column of the cards that one shuffle's undecided places hold between them."""

    shuffle: Mix
    back: str


@dataclass
class Listing:
    columns: list[Hashable]  # cells, pools and STEPS
    rows: dict[Row, int]
    pools: dict[Cell, Pool]  # of each undecided cell

    @classmethod
    def sure(cls, machine: Machine) -> "Listing":
        return cls([STEPS], {(machine,): 1}, {})

    def after(self, step: Step) -> "Listing":
        work = self.worked(step)
        columns = [name for name in work.place if name in work.live]
        rows: dict[Row, Any] = {}
        pick = work.picker(columns)
        for row, weight in work.rows:
            key = pick(row)
            rows[key] = rows.get(key, 0) + weight
        if len(rows) > MAX_ROWS:
            raise TooManyWorlds
        scale = lcm(*{weight.denominator for weight in rows.values()})
        common = gcd(*(whole := [int(weight * scale) for weight in rows.values()])) or 1
        return Listing(
            columns, dict(zip(rows, (n // common for n in whole), strict=True)), work.pools
        )

    def worked(self, step: Step, traced: bool = False) -> "Work":
        """Which cells the rules read is found by trying, and starting again if there are more."""
        needed: dict[Cell, None] = {}
        while True:
            work = Work(self, step, needed, traced)
            if not work.read.keys() - needed.keys():
                return work
            needed |= work.read


class Work:
    """A listing taken through one stride. Columns are only added, so a row tells its whole way.

    Rows that differ only in columns that no longer matter are merged, and the first stands for all.
    """

    def __init__(self, old: Listing, step: Step, needed: dict[Cell, None], traced: bool) -> None:
        self.step, self.flow, self.pools = step, step.flow, dict(old.pools)
        self.place = {name: n for n, name in enumerate(old.columns)}
        self.rows: list[tuple[Row, Weight]] = list(old.rows.items())
        self.width = len(old.columns)
        self.read: dict[Cell, None] = {}
        if traced:
            self._add([EARLIER], [(row + (row,), weight) for row, weight in self.rows])  # noqa: RUF005
        takes = [cell for take in self.flow.takes() for cell in (take.hand, take.taken)]
        self._weighed = [*needed, *takes, *(hand for hand, _ in self.flow.shown_from)]
        self._ends = {STEPS, EARLIER, *self.flow.unknown()}
        links = _in_order(self.flow.links)
        for number, link in enumerate(links):
            self._later = {cell for each in links[number:] for cell in _inputs(each)}
            if isinstance(link, Join):
                self._foresee(links[number:])
            self._follow(link)
        self._later = set()
        for cell in needed:
            self._decide(cell)
        self._weigh([cell for cell in self._weighed if cell.cards is None], needed)

    @property
    def live(self) -> set[Hashable]:
        return {*self._ends, *self.pools.values()}

    def picker(self, names: Sequence[Hashable]) -> Callable[[Row], Row]:
        places = [self.place[name] for name in names]
        return itemgetter(*places) if len(places) > 1 else lambda row: tuple(row[p] for p in places)

    def _getter(self, cell: Cell) -> Callable[[Row], Cards]:
        if (known := cell.cards) is not None:
            return lambda row: known
        self._decide(cell)
        return itemgetter(self.place[cell])

    def _add(self, names: Sequence[Hashable], rows: list[tuple[Row, Weight]]) -> None:
        self.place |= {name: self.width + n for n, name in enumerate(names)}
        self.rows, self.width = rows, self.width + len(names)

    def _branch(self, names: Sequence[Hashable], key: Callable[[Row], Any], ways: Any) -> None:
        """Give each row the new columns of each of `ways(key(row))`, with its weight."""
        ways = cache(ways)
        if sum(len(ways(key(row))) for row, _ in self.rows) > 4 * MAX_ROWS:
            raise TooManyWorlds
        rows = [(row + new, w * n) for row, w in self.rows for new, n in ways(key(row))]
        self._add(names, rows)

    def _merge(self, *also: Hashable) -> None:
        wanted = {*self.live, *self._later, *self._weighed, *also}
        pick = self.picker([name for name in self.place if name in wanted])
        merged: dict[Row, tuple[Row, Weight]] = {}
        for row, weight in self.rows:
            key = pick(row)
            first, total = merged.get(key) or (row, 0)
            merged[key] = first, total + weight
        self.rows = list(merged.values())
        if len(merged) > MAX_ROWS:
            raise TooManyWorlds

    def _decide(self, cell: Cell, only: Cards | None = None) -> None:
        """Give an undecided cell each card of its pool, or `only` one."""
        if (pool := self.pools.pop(cell, None)) is not None:

            def ways(cards: Cards) -> list[tuple[Row, int]]:
                drawn = [(card,) for card in dict.fromkeys(cards) if only in (None, (card,))]
                return [((one, without(cards, one)), cards.count(one[0])) for one in drawn]

            left = itemgetter(self.place[pool])
            if not only and sum(len({*left(row)}) for row, _ in self.rows) > 4 * MAX_ROWS:
                raise TooManyWorlds  # before the work of finding the ways
            self._branch([cell, pool], left, ways)

    def _gather(self, name: Hashable, cells: Iterable[Cell], pools: Iterable[Pool] = ()) -> None:
        """One column for the cards of all these. Their order is forgotten as they come in."""
        cells = list(cells)
        undecided = [cell for cell in cells if cell in self.pools]
        getters = [self._getter(cell) for cell in cells if cell not in self.pools]
        getters += [itemgetter(self.place[pool]) for pool in pools]
        self._later -= {*cells}
        joined = cache(lambda *parts: (self.flow.sorted([c for part in parts for c in part]),))
        for number in range(len(undecided) or 1):
            getters += map(self._getter, undecided[number : number + 1])
            self._add(
                [name], [(row + joined(*[get(row) for get in getters]), w) for row, w in self.rows]
            )
            getters = [itemgetter(self.place[name])]
            self._merge(name)

    def _foresee(self, links: Sequence[Link]) -> None:
        """Give up at once on a deal that is sure to pass the budget."""
        joined = (cell for link in links if isinstance(link, Join) for cell in link.inputs)
        for pool, count in Counter(self.pools[c] for c in joined if c in self.pools).items():
            faces = len({*self.rows[0][0][self.place[pool]]}) if self.rows else 0
            if comb(faces, min(count, faces // 2)) > MAX_ROWS:
                raise TooManyWorlds

    def _follow(self, link: Link) -> None:
        if isinstance(link, Check):
            self._decide(link.cell, link.holds or None)
            get, faults = self._getter(link.cell), cache(link.faults)
            self.rows = [(row, weight) for row, weight in self.rows if not faults(get(row))]
        elif isinstance(link, Join):
            self._gather(link.out, link.inputs)
        elif isinstance(link, Take):

            def ways(hand: Cards) -> list[tuple[Row, int]]:
                parts = (p for p in parts_of(hand, link.taken.backs) if link.shown in (None, p))
                return [((part, without(hand, part)), 1) for part in parts]

            self._branch([link.taken, link.rest], self._getter(link.hand), ways)
        else:
            self._mix(link)

    def _mix(self, link: Mix) -> None:
        """Where a pool is only partly shuffled, the smaller part is decided."""
        cells, whole = list(link.inputs), []
        for pool, inside in Counter(self.pools[c] for c in cells if c in self.pools).items():
            outside = [c for c, own in self.pools.items() if own == pool and c not in link.inputs]
            if len(outside) <= inside:
                for cell in outside:
                    self._decide(cell)
                cells = [cell for cell in cells if self.pools.get(cell) != pool]
                self.pools = {c: own for c, own in self.pools.items() if own != pool}
                whole.append(pool)
        self._gather(link, cells, whole)
        pools = {out.backs[0]: Pool(link, out.backs[0]) for out in link.outs}

        def ways(cards: Cards) -> list[tuple[Row, int]]:
            return [(tuple(tuple(c for c in cards if c.back == back) for back in pools), 1)]

        self._branch([*pools.values()], itemgetter(self.place[link]), ways)
        self.pools |= {out: pools[out.backs[0]] for out in link.outs}

    def world(self, row: Row) -> dict[Cell, Cards]:
        return {name: row[place] for name, place in self.place.items() if isinstance(name, Cell)}

    def _weigh(self, cells: list[Cell], needed: dict[Cell, None]) -> None:
        """Run the rules once for each different set of the cards that they read."""
        step, runs = self.step, dict[Row, Any]()
        seen = self.picker([STEPS, *needed])
        whole, found = self.picker([STEPS, *cells]), dict[Row, list[tuple[Row, Weight]]]()
        rows: list[tuple[Row, Weight]] = []
        stacks = len({row[self.place[STEPS]] for row, _ in self.rows})
        kinds = len({seen(row) for row, _ in self.rows})
        for row, weight in self.rows:
            if len(rows) > 4 * MAX_ROWS:
                raise TooManyWorlds
            if (key := whole(row)) not in found:
                base, world = key[0], self.world(row)
                if silent := stacks <= FEW_STACKS and proved(step, base):
                    share = _plain(silent.share(step, world) * step.usual_weight(world))
                    found[key] = [((silent.after,), share)] if share else []
                else:
                    if (ways := runs.get(seen(row))) is None:
                        ways = runs[seen(row)] = step.ways(base, world, self.read)
                        if stacks > FEW_STACKS and kinds * len(ways) > MAX_SECRET_RUNS:
                            raise TooManyWorlds
                    taken = step.taken_in(world)
                    found[key] = [((w.after,), _plain(w.weight)) for w in ways if w.taken == taken]
            rows += [(row + after, weight * share) for after, share in found[key]]
        self._add([STEPS], rows)


def _plain(weight: Weight) -> Weight:
    return weight.numerator if isinstance(weight, Fraction) and weight.denominator == 1 else weight


def _inputs(link: Link) -> Sequence[Cell]:
    if isinstance(link, Check | Take):
        return [link.cell if isinstance(link, Check) else link.hand]
    return link.inputs


def _in_order(links: Sequence[Link]) -> list[Link]:
    """Cards that are seen where they lie come first, since they cut down what else may be."""
    made = {link.out for link in links if isinstance(link, Join)}
    made |= {cell for link in links if isinstance(link, Take) for cell in (link.rest, link.taken)}

    def turn(link: Link) -> int:
        early = isinstance(link, Check) and link.holds and link.cell not in made
        return 0 if isinstance(link, Mix) else 1 if early else 2

    return sorted(links, key=turn)
