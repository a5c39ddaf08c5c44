"""Sail Boat's goods, cards and public state.

Some goods share a colour with a seat. So goods are always lower case, and seats capitalised.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from explorer import Card, Move, State, listed

Goods = dict[str, int]  # by kind; a kind with none is left out

STOCKS = {
    "pink": 25,
    "white": 25,
    "sky-blue": 25,
    "black": 25,
    "see-through": 20,
    "orange": 25,
    "red": 25,
    "gray": 30,
    "purple": 25,
    "green": 25,
}
PLACES = WAREHOUSE, CITY, DOCK = "warehouse", "city", "dock"
STANCES = COOPERATE, HOSTILE = "cooperate", "hostile"
MEETINGS = ("trade", "raid", "war")  # by the number of hostile sides
GROUPS = "AB"
HOME_KINDS = (("pink", "white", "see-through"), ("sky-blue", "black", "see-through"))
WHITE_CARDS = {"pink": 4, "white": 4, "sky-blue": 3, "black": 3, "see-through": 7}
BLACK_WHITE = "black/white"
VOYAGE_CARDS = frozenset(Card(stance, back) for stance in STANCES for back in ("red", "black"))
DONE = Move("done")
OUTPUT = 3  # goods in one production
MOST_IN_PLAY = 3  # production cards


def production_card(kind: str, back: str) -> Card:
    return Card(f"{kind} goods", back)


def kind_of(face: str | None) -> str | None:
    """The kind named on a production card, or None for any other card."""
    return face.removesuffix(" goods") if face and face.endswith(" goods") else None


def strength_of(face: str | None) -> float:
    """An army card's strength, or 0 for any other card."""
    return float(face.removeprefix("army ")) if face and face.startswith("army ") else 0


def margin_of(difference: float) -> int:
    return ceil(abs(difference))


def total(goods: Mapping[str, int]) -> int:
    return sum(goods.values())


def spare(city: Mapping[str, int]) -> Goods:
    """The goods that can leave a city without a kind vanishing."""
    return {kind: count - 1 for kind, count in city.items() if count > 1}


def no_choice(goods: Mapping[str, int], count: int) -> Goods | None:
    """The only way to pick `count` of these goods (all, if fewer), or None if there are several."""
    if count == 0:
        return {}
    if total(goods) <= count:
        return dict(goods)
    return dict.fromkeys(goods, count) if len(goods) == 1 else None


def add(goods: Goods, lot: Mapping[str, int]) -> None:
    for kind, count in lot.items():
        goods[kind] = goods.get(kind, 0) + count


def subtract(goods: Goods, lot: Mapping[str, int]) -> None:
    for kind, count in list(lot.items()):
        goods[kind] -= count
        if not goods[kind]:
            del goods[kind]


def transfer(lot: Mapping[str, int], source: Goods, target: Goods) -> None:
    add(target, lot)
    subtract(source, lot)


class Lot(Goods):
    """A copy of some goods, for narration: "2 pink and 1 red goods"."""

    def __str__(self) -> str:
        counts = listed(f"{count} {kind}" for kind, count in self.items())
        return f"{counts or 'no'} {'good' if total(self) == 1 else 'goods'}"


class Pile(NamedTuple):
    """The goods of one kind in one place."""

    kind: str
    place: str

    def __str__(self) -> str:
        return f"{self.kind} from {self.place}"


@dataclass
class Voyage:
    """The voyage under way. Stances, armies and dice are by seat, and filled in as shown."""

    voyager: int
    target: int | None = None
    stances: dict[int, str] = field(default_factory=dict)
    armies: dict[int, float] = field(default_factory=dict)
    dice: dict[int, int] = field(default_factory=dict)

    def other(self, seat: int) -> int:
        return next(side for side in self.stances if side != seat)

    @property
    def hostile(self) -> list[int]:
        return [seat for seat, stance in self.stances.items() if stance == HOSTILE]

    @property
    def meeting(self) -> str:
        """What the two stances make of it."""
        return MEETINGS[len(self.hostile)]

    @property
    def result(self) -> tuple[int, int]:
        """The battle's winner and its margin. A margin of 0 is a tie."""
        power = {seat: self.dice[seat] + self.armies[seat] for seat in self.stances}
        winner = max(power, key=power.__getitem__)
        return winner, margin_of(power[winner] - power[self.other(winner)])


@dataclass
class Sea(State):
    """Everything public. No field grows with the length of the game."""

    stock: Goods
    goods: list[dict[str, Goods]]  # by seat and place
    points: list[int]
    resets: list[int]
    pawns: list[int]  # places in the row; its length means off the end
    produced: list[frozenset[str]]  # every kind that a seat has made
    last_stance: list[str | None]
    meetings: dict[str, int]  # how many trades, raids and wars there have been
    turn: int = 0
    last_roll: tuple[int, int] | None = None  # of a consumption: (seat, number)
    arrived: frozenset[Pile] = frozenset()  # where this turn has put goods
    voyage: Voyage | None = None
    waiting: tuple[int, ...] = ()  # with turns by lot, the seats yet to play this round
    # What anyone at the table would remember. No rule reads these.
    trades: tuple[int, ...] = ()  # by seat: swaps in which both docks held goods
    feuds: frozenset[tuple[int, int]] = frozenset()  # (seat, other): hostile when they last met
    outlaws: frozenset[int] = frozenset()  # hostile when they last met someone who was none

    def city(self, seat: int) -> Goods:
        return self.goods[seat][CITY]

    def dock(self, seat: int) -> Goods:
        return self.goods[seat][DOCK]

    def imports(self, seat: int, goods: Mapping[str, int]) -> Goods:
        """Those of the goods whose kinds a seat has never produced."""
        own = self.produced[seat]
        return {kind: count for kind, count in goods.items() if kind not in own}

    def remember(self, stances: Mapping[int, str]) -> None:
        """Note how two seats met."""
        outlaws = self.outlaws
        for seat, other in zip(stances, reversed(list(stances)), strict=True):
            self.last_stance[seat] = stances[seat]
            if stances[seat] == COOPERATE:
                self.feuds -= {(seat, other)}
                self.outlaws -= {seat}
            else:
                self.feuds |= {(seat, other)}
                if other not in outlaws:
                    self.outlaws |= {seat}

    @property
    def exhausted(self) -> list[str]:
        return [kind for kind, count in self.stock.items() if not count]

    @property
    def trip(self) -> Voyage:
        """The voyage, for steps that only happen during one."""
        if self.voyage is None:
            raise ValueError("No voyage is under way.")
        return self.voyage
