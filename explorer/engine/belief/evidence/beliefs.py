"""The usual questions of a belief, answered from a listing, from chains or from the fold."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate, permutations, product
from math import factorial, perm, prod
from operator import itemgetter
from random import Random
from statistics import stdev
from typing import Any

from explorer.engine.belief.belief import STUDENT_T, Belief, Odds
from explorer.engine.belief.evidence.chains import dealt
from explorer.engine.belief.evidence.flow import Cards, Cell, Flow, cards_in, without
from explorer.engine.belief.evidence.listing import STEPS, Listing, Row
from explorer.engine.belief.fold_odds import World
from explorer.engine.rules.machine import Machine
from explorer.engine.table.cards import Card
from explorer.text.wording import unknown

CHAIN, HISTORY = "chain", "history"  # the columns that sampled rows have too
MOST_TRUSTED = 300  # sampled worlds that count towards ruling a face out
TRIES = 50


class Situated(dict[str, list[Card]]):
    """A world, with the steps that wait in it. Rules may have passed those a hidden card."""

    waiting: Machine | None = None


class ListedOdds(Belief):
    exact = True

    def __init__(self, flow: Flow, listing: Listing) -> None:
        self._flow, self._listing = flow, listing
        self._place = {name: place for place, name in enumerate(listing.columns)}
        self._found: dict[Hashable, Any] = {}

    def _cells(self, zone: str, at: int | None) -> Sequence[Cell]:
        if zone not in self._flow.layout:
            raise unknown("zone", zone, self._flow.layout)
        cells = self._flow.layout[zone]
        if at is not None and (zone in self._flow.held or not 0 <= at < len(cells)):
            raise ValueError(f"The zone {zone!r} has no laid-out card at place {at}.")
        return cells if at is None else cells[at : at + 1]

    def _shares(self, cells: Sequence[Cell], rows: Any) -> dict[str, Fraction]:
        """Each face's chance of being in one of these cells, over some (row, weight) pairs."""
        pools = Counter(self._listing.pools[cell] for cell in cells if cell in self._listing.pools)
        decided = [cell for cell in cells if cell in self._place]
        places = [self._place[name] for name in (*decided, *pools)]
        pick = itemgetter(*places) if len(places) > 1 else lambda r: tuple(r[p] for p in places)
        groups: dict[Row, int] = {}
        for row, weight in rows:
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
            self._found[zone, at] = self._shares(self._cells(zone, at), self._listing.rows.items())
        shares = self._found[zone, at]
        return Odds(shares if self.exact else {face: float(p) for face, p in shares.items()})

    def error(self, zone: str, at: int | None = None) -> float:
        self._cells(zone, at)
        return 0.0

    def given(self, zone: str, face: str, at: int | None = None) -> Belief:
        cells, listing = self._cells(zone, at), self._listing
        if zone not in self._flow.held and at is None:
            raise ValueError(f"The zone {zone!r} is laid out: say at which place the card is.")
        if not self.odds(zone, at)[face]:
            raise ValueError(f"{face!r} cannot be there in {zone!r}.")
        if (cell := cells[0]).cards is not None:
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
        return self._like(Listing(columns, rows, pools))

    def _like(self, listing: Listing) -> Belief:
        return ListedOdds(self._flow, listing)

    @cached_property
    def _drawing(self) -> tuple[list[Row], list[float]]:
        rows, total = self._listing.rows, sum(self._listing.rows.values())
        return list(rows), list(accumulate(weight / total for weight in rows.values()))

    def entry(self, row: Row, column: Hashable) -> Any:
        return row[self._place[column]]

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
    def _steps_differ(self) -> bool:
        return len({row[self._place[STEPS]] for row in self._listing.rows}) > 1

    def world(self, row: Row, drawn: Mapping[Cell, Cards]) -> World:
        values = {c: row[p] for c, p in self._place.items() if isinstance(c, Cell)}
        values.update(drawn)
        world = Situated(
            (zone, [card for cell in cells for card in cards_in(cell, values)])
            for zone, cells in self._flow.layout.items()
        )
        world.waiting = row[self._place[STEPS]] if self._steps_differ else None
        return world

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


class SampledOdds(ListedOdds):
    """Its rows are the histories that chains passed through. `fits` asks the rules about one."""

    exact = False

    def __init__(self, flow: Flow, listing: Listing, fits: Callable[[Any], bool]) -> None:
        super().__init__(flow, listing)
        self._fits = fits

    def _like(self, listing: Listing) -> Belief:
        return SampledOdds(self._flow, listing, self._fits)

    @cached_property
    def _chains(self) -> list[list[tuple[Row, int]]]:
        chains: dict[int, list[tuple[Row, int]]] = {}
        for row, weight in self._listing.rows.items():
            chains.setdefault(row[self._place[CHAIN]], []).append((row, weight))
        return list(chains.values())

    def error(self, zone: str, at: int | None = None) -> float:
        cells = self._cells(zone, at)
        if all(cell.cards is not None for cell in cells):
            return 0.0
        if len(self._chains) < min(STUDENT_T):
            return 1.0
        each = [self._shares(cells, rows) for rows in self._chains]
        spread = max(
            stdev(float(odds.get(face, 0)) for odds in each) for face in self.odds(zone, at)
        )
        # A face that no chain came to may still have a small chance: the rule of three.
        least = 3 / min(MOST_TRUSTED, len(self._listing.rows))
        return min(1.0, max(STUDENT_T[len(each)] * spread / len(each) ** 0.5, least))

    def any_row(self, rng: Random) -> Row:
        for _ in range(TRIES):
            if self._fits(self.entry(row := super().any_row(rng), HISTORY)):
                break
        return row

    def worlds(self, limit: int = 5_000) -> None:
        return None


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

    def given(self, zone: str, face: str, at: int | None = None) -> Belief:
        return UnprovedOdds(self._fold.given(zone, face, at), self._doubt)

    def sample(self, rng: Random) -> World:
        return self._fold.sample(rng)

    def worlds(self, limit: int = 5_000) -> None:
        return None
