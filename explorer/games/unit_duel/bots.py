"""Unit Duel's rules of thumb, and the table of one battle that they rest on."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import cast

from explorer import View, solve
from explorer.games.unit_duel.armies import COMPANY, UNITS, Campaign, Order
from explorer.games.unit_duel.rules import UnitDuel

Table = tuple[tuple[Fraction, ...], ...]


def margin(game: UnitDuel, s: Campaign, seat: int, order: Order, enemy: Order) -> Fraction:
    """The damage that a seat would deal, less what it would take."""
    return game.damage(s, seat, order, enemy) - game.damage(s, 1 - seat, enemy, order)


def battle_table(game: UnitDuel, s: Campaign, seat: int) -> Table:
    """A seat's margins in this battle, for one company against one."""
    orders = [Order(unit, 1) for unit in UNITS]
    return tuple(tuple(margin(game, s, seat, mine, enemy) for enemy in orders) for mine in orders)


@lru_cache(maxsize=512)
def best_mix(table: Table) -> tuple[float, ...]:
    """The row player's equilibrium shares."""
    return tuple(solve([[float(cell) for cell in row] for row in table]).row)


@lru_cache(maxsize=256)
def _fresh_mix(game: UnitDuel, ground: str, hour: str) -> list[Fraction]:
    """The equilibrium between unwounded sides, in shares that every machine rounds alike."""
    s = Campaign([0, 0], [game.options.strength] * 2, 1, ground, hour)
    shares = [round(1e6 * p) for p in best_mix(battle_table(game, s, 0))]
    return [Fraction(share, sum(shares)) for share in shares]


def companies(view: View[Campaign]) -> int:
    """Spend the purse evenly; but under the square law, as fast as the rules allow."""
    options, s = cast("UnitDuel", view.game).options, view.state
    bought, left = s.gold[view.seat] // COMPANY, options.battles - s.number + 1
    return min(options.companies, bought if options.model == "square-law" else -(-bought // left))


class Mixer:
    """A bot that picks its unit by `shares(view)`, and spends as `companies` says."""

    def __init__(self, shares: Callable[[View[Campaign]], list[Fraction]], about: str = "") -> None:
        self.shares, self.__doc__ = shares, about or shares.__doc__

    def odds(self, view: View[Campaign]) -> dict[str, Fraction]:
        if not (count := companies(view)):
            return {f"order {Order()}": Fraction(1)}
        shares = zip(UNITS, self.shares(view), strict=True)
        return {f"order {Order(unit, count)}": share for unit, share in shares if share}

    def __call__(self, view: View[Campaign], rng: Random) -> str:
        odds = self.odds(view)
        return rng.choices(list(odds), [float(share) for share in odds.values()])[0]


def sensible(view: View[Campaign]) -> list[Fraction]:
    """Mixes its units by the equilibrium of this ground and hour, leaving wounds and numbers
    aside. Like every bot here, it spends evenly, or under the square law as fast as it may."""
    game = cast("UnitDuel", view.game)
    return _fresh_mix(game, view.state.ground, view.state.hour)


def counter(view: View[Campaign]) -> list[Fraction]:
    """Buys the best answer to the units that the other side has bought so far."""
    game, s, seat = cast("UnitDuel", view.game), view.state, view.seat
    seen = [battle.orders[1 - seat].unit for battle in s.fought]
    counts = [seen.count(unit) for unit in UNITS]
    values = [
        sum(cell * (n if any(counts) else 1) for cell, n in zip(row, counts, strict=True))
        for row in battle_table(game, s, seat)
    ]
    return [Fraction(value == max(values), values.count(max(values))) for value in values]


def _only(unit: str) -> Mixer:
    return Mixer(lambda _: [Fraction(u == unit) for u in UNITS], f"Buys only {unit}.")


BOTS = {
    "sensible": Mixer(sensible),
    "counter": Mixer(counter),
    **{unit: _only(unit) for unit in UNITS},
}
