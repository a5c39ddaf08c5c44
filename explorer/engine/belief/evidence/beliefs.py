"""The usual questions of a belief, answered from a listing or from the fold."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate, permutations, product
from math import factorial, perm, prod
from operator import itemgetter
from random import Random
from typing import Any, NamedTuple

from explorer.engine.belief.belief import Belief, Odds, only_place
from explorer.engine.belief.evidence.flow import Cards, Cell, Flow, Values, cards_in, without
from explorer.engine.belief.evidence.listing import STEPS, Listing, Row
from explorer.engine.belief.fold_odds import World
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.moves import Move
from explorer.engine.table.cards import Card
from explorer.text.wording import unknown


class History(NamedTuple):
    """`machines` has the waiting steps before each stride, and after the last."""

    world: Values
    machines: list[Machine]
    moves: Sequence[Move | None] = ()  # each stride's secret move, where it has been drawn


class Situated(dict[str, list[Card]]):
    """A world, with the steps that wait in it. Rules may have passed those a hidden card."""

    waiting: Machine | None = None
    line: Sequence[Move] = ()  # from the opening, where one was drawn with it


def situated(flow: Flow, values: Values, waiting: Machine | None) -> Situated:
    world = Situated(
        (zone, [card for cell in cells for card in cards_in(cell, values)])
        for zone, cells in flow.layout.items()
    )
    world.waiting = waiting
    return world


def cells_at(flow: Flow, zone: str, at: int | None) -> Sequence[Cell]:
    if zone not in flow.layout:
        raise unknown("zone", zone, flow.layout)
    cells = flow.layout[zone]
    if at is not None and (zone in flow.held or not 0 <= at < len(cells)):
        raise ValueError(f"The zone {zone!r} has no laid-out card at place {at}.")
    return cells if at is None else cells[at : at + 1]


def cell_given(belief: Belief, flow: Flow, zone: str, face: str, at: int | None) -> Cell:
    cells = cells_at(flow, zone, at)
    if zone not in flow.held and at is None:
        at = only_place(zone, len(cells))
    if not belief.odds(zone, at)[face]:
        raise ValueError(f"{face!r} cannot be there in {zone!r}.")
    return cells[0]


def dealt(cells: Sequence[Cell], cards: Sequence[Card], rng: Random) -> Values:
    """The cards at random, one to each cell of its back."""
    piles: dict[str, list[Card]] = {}
    for card in rng.sample(cards, len(cards)):
        piles.setdefault(card.back, []).append(card)
    return {cell: (piles[cell.backs[0]].pop(),) for cell in cells}


class ListedOdds(Belief):
    exact = True

    def __init__(self, flow: Flow, listing: Listing) -> None:
        self._flow, self._listing = flow, listing
        self._place = {name: place for place, name in enumerate(listing.columns)}
        self._found: dict[Hashable, Any] = {}

    def _shares(self, cells: Sequence[Cell]) -> dict[str, Fraction]:
        """Each face's chance of being in one of these cells."""
        pools = Counter(self._listing.pools[cell] for cell in cells if cell in self._listing.pools)
        decided = [cell for cell in cells if cell in self._place]
        places = [self._place[name] for name in (*decided, *pools)]
        pick = itemgetter(*places) if len(places) > 1 else lambda r: tuple(r[p] for p in places)
        groups: dict[Row, int] = {}
        for row, weight in self._listing.rows.items():
            key = pick(row)
            groups[key] = groups.get(key, 0) + weight
        faces_of = cache(lambda cards: Counter(card.face for card in cards))
        found: dict[str, int] = {}
        ways = 1
        for key, weight in groups.items():
            draws = [*zip(key[len(decided) :], pools.values(), strict=True)]
            ways = prod(perm(len(cards), count) for cards, count in draws)
            sure = {card.face for cards in key[: len(decided)] for card in cards}
            for face in sure.union(*(faces_of(cards) for cards, _ in draws)):
                misses = 0 if face in sure else 1
                for cards, count in draws if misses else ():
                    misses *= perm(len(cards) - faces_of(cards)[face], count)
                found[face] = found.get(face, 0) + weight * (ways - misses)
        total = sum(groups.values()) * ways
        found |= {card.face: total for cell in cells for card in cell.cards or ()}
        faces = dict.fromkeys(card.face for card in self._flow.stock)
        return {face: Fraction(found[face], total) for face in faces if found.get(face)}

    def odds(self, zone: str, at: int | None = None) -> Odds:
        if (zone, at) not in self._found:
            self._found[zone, at] = self._shares(cells_at(self._flow, zone, at))
        return Odds(self._found[zone, at])

    def error(self, zone: str, at: int | None = None) -> float:
        cells_at(self._flow, zone, at)
        return 0.0

    def _given(self, zone: str, face: str, at: int | None = None) -> Belief:
        listing = self._listing
        if (cell := cell_given(self, self._flow, zone, face, at)).cards is not None:
            return self
        columns, pools, rows = listing.columns[:], dict(listing.pools), dict[Row, int]()
        if (pool := pools.pop(cell, None)) is None:
            for row, weight in listing.rows.items():
                if copies := sum(card.face == face for card in row[self._place[cell]]):
                    rows[row] = weight * copies
        else:
            columns.append(cell)
            at = self._place[pool]
            for row, weight in listing.rows.items():
                for card in {card for card in row[at] if card.face == face}:
                    new = (*row[:at], without(row[at], (card,)), *row[at + 1 :], (card,))
                    rows[new] = weight * row[at].count(card)
        return ListedOdds(self._flow, Listing(columns, rows, pools))

    @cached_property
    def _drawing(self) -> tuple[list[Row], list[float]]:
        rows, total = self._listing.rows, sum(self._listing.rows.values())
        return list(rows), list(accumulate(weight / total for weight in rows.values()))

    def any_row(self, rng: Random) -> Row:
        return rng.choices(self._drawing[0], cum_weights=self._drawing[1])[0]

    @cached_property
    def _undecided(self) -> dict[int, list[Cell]]:
        """By the place of their pool's column."""
        found: dict[int, list[Cell]] = {}
        for cell, pool in self._listing.pools.items():
            found.setdefault(self._place[pool], []).append(cell)
        return found

    @cached_property
    def waiting(self) -> set[Machine]:
        """Each stack of steps that may be waiting."""
        return {row[self._place[STEPS]] for row in self._listing.rows}

    def world(self, row: Row, drawn: Mapping[Cell, Cards]) -> World:
        values = {c: row[p] for c, p in self._place.items() if isinstance(c, Cell)}
        values.update(drawn)
        return situated(
            self._flow, values, row[self._place[STEPS]] if len(self.waiting) > 1 else None
        )

    def sample(self, rng: Random) -> World:
        row, drawn = self.any_row(rng), dict[Cell, Cards]()
        for place, cells in self._undecided.items():
            drawn |= dealt(cells, row[place], rng)
        return self.world(row, drawn)

    def worlds(self, limit: int = 5_000) -> list[tuple[World, Fraction]] | None:
        rows, found = self._listing.rows, list[tuple[World, Fraction]]()
        if len(rows) > limit or any(len(cells) > 8 for cells in self._undecided.values()):
            return None
        total = sum(rows.values())
        for row, weight in rows.items():
            counts = [Counter[Card](row[place]) for place in self._undecided]
            orders = prod(factorial(c.total()) // prod(map(factorial, c.values())) for c in counts)
            if len(found) + orders > limit:
                return None
            each = [dict.fromkeys(permutations(row[place])) for place in self._undecided]
            for chosen in product(*each):
                pairs = zip(self._undecided.values(), chosen, strict=True)
                drawn = {c: (card,) for cells, o in pairs for c, card in zip(cells, o, strict=True)}
                found.append((self.world(row, drawn), Fraction(weight, total * orders)))
        return found


class UnprovedOdds(Belief):
    """The fold's odds, not proved to miss nothing. `doubt` is the least error."""

    exact = False

    def __init__(self, fold: Belief, doubt: float) -> None:
        self._fold, self._doubt = fold, doubt

    def odds(self, zone: str, at: int | None = None) -> Odds:
        return Odds({face: float(chance) for face, chance in self._fold.odds(zone, at).items()})

    def error(self, zone: str, at: int | None = None) -> float:
        sure = self._fold.exact and {*self._fold.odds(zone, at).values()} <= {1}
        return 0.0 if sure else max(self._doubt, self._fold.error(zone, at))

    def _given(self, zone: str, face: str, at: int | None = None) -> Belief:
        return UnprovedOdds(self._fold.given(zone, face, at), self._doubt)

    def sample(self, rng: Random) -> World:
        return self._fold.sample(rng)

    def worlds(self, limit: int = 5_000) -> None:
        return None
