"""Unit Duel's options, orders and state."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from explorer import Options, State, option

UNITS = INFANTRY, ARCHERS, CAVALRY = "infantry", "archers", "cavalry"
COSTS = (100, 150, 200)
STRENGTHS = ((100, 130, 50), (65, 100, 150), (200, 85, 100))  # per cent, row against column
POWERS = {"plain": 0, "per-gold": 1, "square-law": 2}  # of the head count, in each model
COMPANY = 600  # gold: the least that buys a whole number of each unit
HEADS = {unit: COMPANY // cost for unit, cost in zip(UNITS, COSTS, strict=True)}
GROUNDS = {"forest": INFANTRY, "hills": ARCHERS, "plain": CAVALRY}  # and whom each favours
HOURS = {"day": 2, "night": 1}  # by weight


@dataclass(frozen=True)
class DuelOptions(Options):
    model: str = option(
        "per-gold",
        "How numbers count in a fight.",
        choices=tuple(POWERS),
        ruling="The essay gives strengths and costs, but no way to fight with them.",
    )
    battles: int = option(5, "Battles in a duel.", 1, 12)
    purse: int = option(4200, "Gold that each side has for the whole duel.", COMPANY, 24_000)
    companies: int = option(2, "The most companies in one order.", 1, 3)
    strength: int = option(1500, "Strength that each side starts with.", 100, 100_000)
    terrain: int = option(30, "Per cent more damage on a unit's own ground.", 0, 200)
    night: int = option(40, "Per cent less damage by archers at night.", 0, 100)
    wounds: int = option(50, "Per cent less damage by a side at the end of its strength.", 0, 100)


class Order(NamedTuple):
    """So many companies of one unit. With none, the side stands and takes the blow."""

    unit: str = ""
    companies: int = 0

    def __str__(self) -> str:
        return f"{self.heads} {self.unit}" if self.companies else "nothing"

    @property
    def heads(self) -> int:
        return self.companies and self.companies * HEADS[self.unit]

    @property
    def price(self) -> int:
        return self.companies * COMPANY


ORDERS = {str(o): o for o in (*(Order(u, n) for n in (1, 2, 3) for u in UNITS), Order())}


def percent(order: Order, enemy: Order) -> int:
    """The table's strength of one order's unit against the other's."""
    if not (order.companies and enemy.companies):
        return 100
    return STRENGTHS[UNITS.index(order.unit)][UNITS.index(enemy.unit)]


def weight(order: Order, model: str) -> Fraction:
    """What an order's numbers count for. A company of archers counts 1 in every model."""
    power = POWERS[model]
    return Fraction(order.heads, HEADS[ARCHERS]) ** power if power else Fraction(order.companies)


class Battle(NamedTuple):
    ground: str
    hour: str
    orders: tuple[Order, ...]
    damage: tuple[int, ...]  # dealt by each seat


@dataclass
class Campaign(State):
    gold: list[int]
    strength: list[int]
    number: int = 0  # of the battle in hand
    ground: str = ""
    hour: str = ""
    fought: list[Battle] = field(default_factory=list)
