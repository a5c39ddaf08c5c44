"""The way that cards went, as one viewer saw it: cells that hold cards, and links between them.

A cell is a laid-out card, or a hand between two of its changes. A world gives each unknown cell
its cards, in the order of the pack.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from explorer.engine.table.acts import Follower, Route, Seen, back_of
from explorer.engine.table.cards import Card
from explorer.engine.table.table import Act, Table

Cards = tuple[Card, ...]


@dataclass(slots=True, eq=False)
class Cell:
    backs: tuple[str, ...]
    cards: Cards | None = None  # if the viewer knows them

    @classmethod
    def of(cls, cards: Cards) -> "Cell":
        return cls(tuple(sorted(card.back for card in cards)), cards)


Values = dict[Cell, Cards]
Layout = Mapping[str, tuple[Cell, ...]]  # a held zone is one cell


def cards_in(cell: Cell, values: Mapping[Cell, Cards]) -> Cards:
    return values[cell] if cell.cards is None else cell.cards


def without(cards: Cards, gone: Cards) -> Cards:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


@dataclass(slots=True, eq=False)
class Join:
    inputs: tuple[Cell, ...]
    out: Cell


@dataclass(slots=True, eq=False)
class Take:
    """Cards leave a hand, in the stride's acts of these numbers."""

    hand: Cell
    rest: Cell
    taken: Cell
    acts: tuple[int, ...]
    shown: Cards | None


@dataclass(slots=True, eq=False)
class Mix:
    inputs: tuple[Cell, ...]
    outs: tuple[Cell, ...]


@dataclass(slots=True, eq=False)
class Check:
    """The viewer learns that a cell has all of `holds`, and none of `lacks`."""

    cell: Cell
    holds: Cards = ()
    lacks: frozenset[Card] = frozenset()

    def faults(self, cards: Cards) -> int:
        if self.lacks:
            return sum(card in self.lacks for card in cards)
        if len(self.holds) == 1:
            return self.holds[0] not in cards
        if cards == self.holds:
            return 0
        # A Counter would hash blanks outside the engine, which counts as a look.
        return sum(max(0, self.holds.count(card) - cards.count(card)) for card in {*self.holds})


Link = Join | Take | Mix | Check


class NoWorld(ValueError):
    def __init__(self) -> None:
        super().__init__("No history was found that fits what has been seen.")


class Flow(Follower):
    """One stride's `links`. `layouts` has the zones before each act, and after the last.

    `handled` has the cells of each act's cards. With `fresh`, the stride began with a shuffle of
    every unknown card, so that nothing before it matters.
    """

    def __init__(self, layout: Layout, held: frozenset[str], stock: Mapping[Card, int]) -> None:
        self.layout, self.held, self.stock = dict(layout), held, stock
        self.rank = {card: place for place, card in enumerate(stock)}
        self.links: list[Link] = []
        self.layouts: list[Layout] = []
        self.handled: list[list[Cell]] = []
        self.shown_from: list[tuple[Cell, Card]] = []  # cards seen to come from unknown hands
        self.order: tuple[Cell, ...] = ()  # of the stride's shuffle
        self.fresh = self.restricted = False  # the latter, if a rule used `among=`
        self._settled: Callable[[], bool] = lambda: True
        self._numbers: tuple[int, ...] = ()  # of the acts that are being followed

    @classmethod
    def of_table(cls, table: Table) -> "Flow":
        """Before any chance or choice, everyone can tell where every card is."""
        layout = {
            name: (Cell.of(tuple(table[name])),)
            if zone.held
            else tuple(Cell.of((card,)) for card in table[name])
            for name, zone in table.zones.items()
        }
        counts = Counter(card for zone in table.zones for card in table[zone])
        held = frozenset(name for name, zone in table.zones.items() if zone.held)
        return cls(layout, held, {card: counts[card] for card in table.pack})

    def after(self, acts: Sequence[Act], settled: Callable[[], bool]) -> "Flow":
        """`settled` says whether no waiting step holds a secret, which no shuffle would undo."""
        flow = Flow(self.layout, self.held, self.stock)
        flow._settled = settled
        for passing, group in groupby(acts, flow._passing):
            for together in [list(group)] if passing else ([act] for act in group):
                flow._numbers = tuple(range(len(flow.layouts), len(flow.layouts) + len(together)))
                flow.layouts += [dict(flow.layout)] * len(together)
                flow.handled += [[]] * len(together)
                if passing:
                    flow._pass_cards([act[1][0] for act in together], *passing)
                else:
                    flow.apply(together[0])
        flow.layouts.append(flow.layout)
        return flow

    def _passing(self, act: Act) -> tuple[str, str] | None:
        """Unseen cards that go from one hand to another have no order, so they are one take."""
        if act[0] == "move" and act[4] is None and isinstance(act[1][0], str):
            self.restricted |= act[7] is not None
            if act[5] in self.held and act[5] != act[3]:
                return act[3], act[5]
        return None

    def unknown(self) -> list[Cell]:
        """The unknown cells that are on the table at the end."""
        return [cell for cells in self.layout.values() for cell in cells if cell.cards is None]

    @cached_property
    def cells(self) -> list[Cell]:
        """Every unknown cell that there is during the stride."""
        cells = [cell for cells in self.layouts[0].values() for cell in cells]
        for link in self.links:
            if isinstance(link, Take):
                cells += link.taken, link.rest
            elif not isinstance(link, Check):
                cells += [link.out] if isinstance(link, Join) else link.outs
        return [cell for cell in cells if cell.cards is None]

    def sorted(self, cards: Collection[Card]) -> Cards:
        return tuple(sorted(cards, key=self.rank.__getitem__))

    def takes(self) -> Iterator[Take]:
        return (link for link in self.links if isinstance(link, Take))

    # Links

    def _join(self, *cells: Cell) -> Cell:
        inputs = tuple(cell for cell in cells if cell.backs)
        if all(cell.cards is not None for cell in inputs):
            return Cell.of(self.sorted([card for cell in inputs for card in cell.cards or ()]))
        if len(inputs) == 1:
            return inputs[0]
        out = Cell(tuple(sorted(back for cell in inputs for back in cell.backs)))
        self.links.append(Join(inputs, out))
        return out

    def _seen(self, cell: Cell, cards: Sequence[Any]) -> Cell:
        if cell.cards is not None or not cards or isinstance(cards[0], str):
            return cell
        self.links.append(Check(cell, shown := self.sorted(cards)))
        return Cell(cell.backs, shown)

    def _take(self, zone: str, cards: Sequence[Any]) -> Cell:
        (hand,), backs = self.layout[zone], tuple(sorted(map(back_of, cards)))
        shown = None if isinstance(cards[0], str) else self.sorted(cards)
        left: Any = without(hand.backs, backs)  # type: ignore[arg-type]
        if hand.cards is not None and not shown:
            alike = [card for card in hand.cards if card.back in backs]
            if len(alike) == len(backs) or len(set(alike)) == 1:
                shown = tuple(alike[: len(backs)])
        if hand.cards is not None and shown:
            self.layout[zone] = (Cell(left, without(hand.cards, shown)),)
            return Cell(backs, shown)
        if left:
            self.links.append(take := Take(hand, Cell(left), Cell(backs), self._numbers, shown))
            self.layout[zone], taken = (take.rest,), take.taken
            self.shown_from += [(hand, card) for card in shown or ()]
        else:
            self.layout[zone], taken = (Cell((), ()),), hand
        return self._seen(taken, cards)

    def _put(self, cell: Cell, zone: str, to: int | None = None) -> None:
        there = self.layout[zone]
        if zone in self.held:
            self.layout[zone] = (self._join(there[0], cell),)
        else:
            self.layout[zone] = (*there, cell) if to is None else (*there[:to], cell, *there[to:])

    def _pass_cards(self, cards: Sequence[Seen], source: str, target: str) -> None:
        self.handled[-1] += self.layout[source]
        self._put(self._take(source, cards), target)

    # The verbs

    def _add(self, cards: Sequence[Card], mask: int, zone: str, held: bool) -> None:
        self.stock = {c: self.stock.get(c, 0) + cards.count(c) for c in (*self.stock, *cards)}
        self.rank = {card: place for place, card in enumerate(self.stock)}
        self.held |= {zone} if held else set()
        cells = tuple(Cell.of((card,)) for card in cards)
        self.layout[zone] = (self._join(*cells),) if held else cells

    def _carry(self, seen: Seen, mask: int, route: Route) -> None:
        source, at, target, to, _, _ = route
        there = self.layout[source]
        if at is not None:
            self.layout[source] = there[:at] + there[at + 1 :]
            self.handled[-1].append(cell := self._seen(there[at], [seen]))
            self._put(cell, target, to)
            return
        self.handled[-1] += there
        if source != target:
            self._put(self._take(source, [seen]), target, to)
        elif isinstance(seen, Card) and there[0].cards is None:  # shown, and kept
            self.links.append(Check(there[0], (seen,)))
            self.shown_from.append((there[0], seen))

    def _deal(self, cards: Sequence[Seen], mask: int, source: str, target: str) -> None:
        if target not in self.held:
            super()._deal(cards, mask, source, target)
            return
        there = self.layout[source]
        self.layout[source] = there[len(cards) :]
        dealt = self._join(*(self._seen(c, [seen]) for c, seen in zip(there, cards, strict=False)))
        self.handled[-1].append(dealt)
        self._put(dealt, target)

    def _merge(self, cards: Sequence[Seen], mask: int, source: str, target: str) -> None:
        hand, self.layout[source] = self._seen(self.layout[source][0], cards), (Cell((), ()),)
        self.handled[-1].append(hand)
        self._put(hand, target)

    def _shuffle(self, cards: Sequence[Seen], mask: int, zone: str, sources: Sequence[str]) -> None:
        inputs: list[Cell] = []
        for name in dict.fromkeys((zone, *sources)):
            inputs += self.layout[name]
            self.layout[name] = (Cell((), ()),) if name in self.held else ()
        if not self.unknown() and self._settled():
            cells = (cell for cells in self.layout.values() for cell in cells)
            inside = Counter(self.stock) - Counter(c for cell in cells for c in cell.cards or ())
            inputs, self.fresh = [Cell.of(self.sorted([*inside.elements()]))], True
        self.order = tuple(Cell((back_of(seen),)) for seen in cards)
        self.links.append(Mix(tuple(inputs), self.order))
        self.layout[zone] = self.order
        self._see(cards, mask, zone, 0)

    def _see(self, cards: Sequence[Seen], mask: int, zone: str, start: int | None) -> None:
        there = list(self.layout[zone])
        looks = [cards] if start is None else [[seen] for seen in cards]
        for place, look in enumerate(looks, start or 0):
            there[place] = self._seen(there[place], look)
            self.handled[-1].append(there[place])
        self.layout[zone] = tuple(there)

    def _claim(self, cards: object, mask: int, zone: str, absent: frozenset[Card]) -> None:
        cells = self.layout[zone] if absent else ()
        self.links += [Check(cell, lacks=absent) for cell in cells if cell.cards is None]
