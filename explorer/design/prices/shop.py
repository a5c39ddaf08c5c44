"""The cards that a game offers, the moves that take them, and their prices."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from math import gcd
from threading import local
from typing import Any

from explorer.analysis.what_if.variants import with_options
from explorer.design.prices.purses import Purse
from explorer.engine import Card, Game, Move
from explorer.engine.play.position import Position
from explorer.engine.rules.settings import card_lists

Prices = Mapping[str, float]
Offers = dict[str, list[Move]]  # each card, and the moves that take it
UNNAMED = -1  # in place of a part's number: the move takes a card by its slot, say


def name_of(part: object) -> str:
    """The thing that a part of a move stands for."""
    if isinstance(part, Card):
        return part.face
    if isinstance(part, Enum):
        return part.value if isinstance(part.value, str) else part.name
    name = getattr(part, "name", None)
    return name if isinstance(name, str) else str(part)


def prices_of(game: Game[Any], column: str) -> Prices:
    lists = [cards for cards in card_lists(game.options).values() if column in cards.numbers]
    return {name: row[column] for cards in lists for name, row in cards.items()}


def repriced(game: Game[Any], column: str, prices: Prices) -> Game[Any]:
    lists = card_lists(game.options).items()
    cells = {
        option: {name: {column: price} for name, price in prices.items() if name in cards}
        for option, cards in lists
        if column in cards.numbers
    }
    return with_options(game, **cells)


@dataclass(frozen=True, eq=False)
class Shop:
    """`places` has each kind of move that takes a card, and the part that names it."""

    game: Game[Any]
    names: tuple[str, ...]
    column: str = ""  # empty if there are no prices
    prices: Prices = field(default_factory=dict)
    places: Mapping[str, int] = field(default_factory=dict)
    live: bool = True  # whether the rules read a price when it is paid, and not once in `setup`
    repeats: bool = True  # whether a seat that is asked again at once is still in the same turn
    exits: bool = False  # whether to pass is to give up later turns too
    purse: Purse | None = None  # if the prices are in no card list, but were read off the rules
    _tills: local = field(default_factory=local, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        own = self.column, self.prices, self.places, self.live, self.repeats, self.exits
        return Shop, (self.game, self.names, *own, self.purse)

    @property
    def till(self) -> "Till":
        till: Till = vars(self._tills).get("till") or Till(self)
        self._tills.till = till
        return till

    @property
    def has_sheet(self) -> bool:
        """Whether the prices stand in a card list, where they can be changed."""
        return bool(self.column) and not self.purse

    @property
    def step(self) -> float:
        """The smallest change of price that the sheet suggests: 1, or 10 if all are in tens."""
        unit = Fraction(gcd(*(round(100 * price) for price in self.prices.values())), 100)
        return next((s for s in (1000, 100, 50, 10, 5, 1, 0.5, 0.25, 0.1) if _fits(unit, s)), 0.01)


def _fits(unit: Fraction, step: float) -> bool:
    return unit % Fraction(str(step)) == 0 and (bool(unit) or step == 1)


class Till:
    """One thread's own copy of the game, whose prices can be changed for the length of a move.

    The author's rules then do the charging, however they go about it.
    """

    def __init__(self, shop: Shop) -> None:
        self.shop, self.game = shop, with_options(shop.game)
        self._known = frozenset(shop.names)
        self._variants: dict[Hashable, Game[Any]] = {}
        self._dear = 1000 * (1 + max(map(abs, shop.prices.values()), default=0))

    def variant(self, prices: Prices, key: Hashable = None) -> Game[Any]:
        key = tuple(prices.items()) if key is None else key
        if key not in self._variants:
            self._variants[key] = repriced(self.shop.game, self.shop.column, prices)
        return self._variants[key]

    def free(self, *names: str) -> Game[Any]:
        return self.variant(dict.fromkeys(names, 0))

    def masked(self, mask: int) -> Game[Any]:
        """Cards count from 1. Those with a bit of the mask are beyond reach, and the rest free."""
        if mask in self._variants:
            return self._variants[mask]
        numbered = enumerate(self.shop.names, 1)
        return self.variant({name: self._dear * bool(n & mask) for n, name in numbered}, mask)

    @contextmanager
    def charging(self, variant: Game[Any]) -> Iterator[None]:
        """Waiting steps are methods of the game, so it must stay the same object."""
        own = self.game.__dict__
        self.game.__dict__ = variant.__dict__
        try:
            yield
        finally:
            self.game.__dict__ = own

    def legal_under(self, position: Position, variant: Game[Any]) -> Sequence[Move]:
        with self.charging(variant):
            return position.copy().legal()

    def paid_for(self, position: Position, moves: Sequence[Move]) -> dict[Move, str]:
        """The card whose price each move pays. Each dear half of the list tells one bit of it."""
        names = self.shop.names
        numbers = dict.fromkeys(moves, 0)
        for bit in range(len(names).bit_length()):
            legal = set(self.legal_under(position, self.masked(1 << bit)))
            for move in moves:
                numbers[move] |= (move not in legal) << bit
        return {move: names[n - 1] for move, n in numbers.items() if 0 < n <= len(names)}

    def cards_of(self, position: Position, moves: Sequence[Move]) -> dict[Move, str]:
        """The card that each of these moves takes, for those that take one."""
        found, unnamed = {}, []
        for move in moves:
            if (place := self.shop.places.get(move.kind)) == UNNAMED:
                unnamed.append(move)
            elif place is not None and place < len(move.parts):
                found[move] = name_of(move.parts[place])
        found = {move: name for move, name in found.items() if name in self._known}
        return found | self.paid_for(position, unnamed) if unnamed else found

    def offers(self, position: Position) -> Offers:
        """What the seat could take now if it had the means."""
        if self.shop.purse:
            moves = self.shop.purse.full(position).legal()
        elif self.shop.column and self.shop.live:
            moves = self.legal_under(position, self.masked(0))
        else:
            moves = position.legal()
        offers: Offers = {}
        for move, name in self.cards_of(position, moves).items():
            offers.setdefault(name, []).append(move)
        return offers

    def give(self, position: Position, name: str, move: Move) -> None:
        """Make a move that takes a card, with nothing to pay."""
        if self.shop.purse:
            self.shop.purse.pay_in(position, name)
            position.apply(move)
        elif self.shop.column and self.shop.live:
            with self.charging(self.free(name)):
                position.apply(move)
        else:
            position.apply(move)
