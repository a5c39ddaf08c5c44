"""The rules of Unit Duel."""

from fractions import Fraction
from functools import cached_property
from math import prod

from explorer import Card, Game, Move, decision, forbids, rule
from explorer.games.unit_duel.armies import (
    ARCHERS,
    GROUNDS,
    HOURS,
    ORDERS,
    Battle,
    Campaign,
    DuelOptions,
    Order,
    percent,
    weight,
)

SIDES = (0, 1)


class UnitDuel(Game[Campaign], odds="told"):
    """Rock-paper-scissors with prices. Both sides buy infantry, archers or cavalry in secret,
    while ground, hour and wounds keep shifting which is best."""

    title, score_name = "Unit Duel", "strength"
    how_to_win = (
        "Have more strength left after {battles:# battle}, or take all of the other side's."
    )
    designer = "Rule Explorer, on the unit table of the yaruhara wiki's essay on game design"
    tags = ("eliminate", "shopping", "sealed choices")
    options: DuelOptions = DuelOptions()
    presets = {
        "table": {"companies": 1, "purse": 3000, "terrain": 0, "night": 0, "wounds": 0},
        "tiny": {"battles": 2, "purse": 1200},
    }

    @cached_property
    def orders(self) -> list[Move]:
        usable = (face for face, o in ORDERS.items() if o.companies <= self.options.companies)
        return [Move("order", Card(face), secret=True) for face in usable]

    def setup(self) -> Campaign:
        s = Campaign([self.options.purse] * 2, [self.options.strength] * 2)
        for seat in SIDES:
            cards = [move.parts[0] for move in self.orders]
            s.table.add(f"orders {seat}", cards, seen_by=seat, held=True)
            s.table.add(f"sealed {seat}", seen_by=seat)
        s.then(self.battlefield)
        return s

    @rule()
    def battlefield(self, s: Campaign) -> None:
        """Before each battle, draw the ground (forest, hills or plain) and the hour (night one
        time in three). Neither is drawn if its option is 0."""
        s.number, s.ground, s.hour = s.number + 1, "", ""
        s.say("battlefield", "Battle {n} begins.", n=s.number)
        if self.options.terrain:
            s.chance("ground", dict.fromkeys(GROUNDS, 1), self.drawn)
        if self.options.night:
            s.chance("hour", HOURS, self.drawn)
        for seat in SIDES:
            s.ask(seat, self.seal)
        s.then(self.opening_orders)

    def drawn(self, s: Campaign, what: str) -> None:
        s.ground, s.hour = (what, s.hour) if what in GROUNDS else (s.ground, what)
        kind = "ground" if what in GROUNDS else "hour"
        s.say("battlefield", "The {kind}: {what}.", kind=kind, what=what)

    @rule()
    @decision("seal an order")
    def seal(self, s: Campaign, seat: int) -> list[Move]:
        """Each side seals one order: for nothing, or for companies of one unit, {companies} at
        most."""
        return self.orders

    def order(self, s: Campaign, seat: int, card: Card) -> None:
        affordable = [m.parts[0] for m in self.orders if not self.purse(s, seat, m.parts[0])]
        sealed = s.table.move(f"orders {seat}", f"sealed {seat}", card, among=affordable)
        s.say("seal", "{seat} seals an order: {card}.", seat=seat, card=sealed)

    @rule("source", "The purse, and buying by the company.")
    @forbids("order")
    def purse(self, s: Campaign, seat: int, card: Card) -> str | None:
        """Infantry cost 100 gold, archers 150 and cavalry 200, so a company of 600 gold is 6, 4
        or 3 of them. Each side has {purse} gold for the whole duel."""
        price, gold = ORDERS[card.face].price, s.gold[seat]
        return f"That costs {price} gold, and the purse holds {gold}." if price > gold else None

    @rule(id="open")
    def opening_orders(self, s: Campaign) -> None:
        """The orders are opened together, and only then paid for."""
        orders = tuple(ORDERS[s.table.reveal(f"sealed {seat}").card.face] for seat in SIDES)
        for seat, order in enumerate(orders):
            s.gold[seat] -= order.price
            s.say("open", "{seat} buys {what} for {n}.", seat=seat, what=str(order), n=order.price)
        blows = tuple(self.strike(s, seat, orders[seat], orders[1 - seat]) for seat in SIDES)
        s.strength = [max(0, s.strength[seat] - blows[1 - seat]) for seat in SIDES]
        s.fought.append(Battle(s.ground, s.hour, orders, blows))
        s.frame()
        for seat in SIDES:
            s.table.move(f"sealed {seat}", f"orders {seat}")
            s.table.cover(f"sealed {seat}")
        self.victory(s)

    @rule("source", "Reading strength as damage, and 100 against a side that bought nothing.")
    def match_up(self, s: Campaign, seat: int, order: Order, enemy: Order) -> Fraction:
        """Against infantry, archers and cavalry: infantry deal 100, 130 and 50; archers 65, 100
        and 150; cavalry 200, 85 and 100."""
        return Fraction(percent(order, enemy))

    @rule()
    def numbers(self, s: Campaign, seat: int, order: Order, enemy: Order) -> Fraction:
        """Damage is multiplied by the companies (plain), by a quarter of the head count
        (per-gold), or by the square of that quarter (square-law). The model is {model}."""
        return weight(order, self.options.model)

    @rule("house", "The essay names terrain. The grounds and the amount are ours.")
    def terrain(self, s: Campaign, seat: int, order: Order, enemy: Order) -> Fraction:
        """Infantry in forest, archers on hills and cavalry on a plain deal {terrain}% more."""
        bonus = self.options.terrain if GROUNDS.get(s.ground) == order.unit else 0
        return Fraction(100 + bonus, 100)

    @rule("house", "The essay names the passing of time. Night and the amount are ours.")
    def night(self, s: Campaign, seat: int, order: Order, enemy: Order) -> Fraction:
        """At night archers deal {night}% less."""
        loss = self.options.night if s.hour == "night" and order.unit == ARCHERS else 0
        return Fraction(100 - loss, 100)

    @rule("house", "The essay names remaining strength. The formula is ours.")
    def wounds(self, s: Campaign, seat: int, order: Order, enemy: Order) -> Fraction:
        """A side's damage falls in step with the strength that it has lost, by {wounds}% at 0."""
        lost = 1 - Fraction(s.strength[seat], self.options.strength)
        return 1 - Fraction(self.options.wounds, 100) * lost

    def factors(self, s: Campaign, seat: int, order: Order, enemy: Order) -> dict[str, Fraction]:
        """What a blow is the product of, by rule."""
        rules = (self.match_up, self.numbers, self.terrain, self.night, self.wounds)
        return {r.__name__.replace("_", "-"): r(s, seat, order, enemy) for r in rules}

    def damage(self, s: Campaign, seat: int, order: Order, enemy: Order) -> Fraction:
        """A blow before it is rounded."""
        return prod(self.factors(s, seat, order, enemy).values(), start=Fraction(1))

    @rule()
    def strike(self, s: Campaign, seat: int, order: Order, enemy: Order) -> int:
        """Both sides strike at once. Damage is rounded down, and comes off the other's strength."""
        if not order.companies:
            return 0
        factors = self.factors(s, seat, order, enemy)
        blow = int(prod(factors.values()))
        told = "{seat}'s {unit} against {enemy}: {n}."
        against, base = enemy.unit or "nobody", factors.pop("match-up")
        s.say("match-up", told, seat=seat, unit=order.unit, enemy=against, n=base)
        for name, factor in factors.items():
            if factor != 1:
                s.say(name, "{what}: × {x:.3g}.", what=name.capitalize(), x=float(factor))
        s.say("strike", "{seat} deals {n}.", seat=seat, n=blow)
        return blow

    @rule()
    def victory(self, s: Campaign) -> None:
        """After {battles:# battle}, or once a side has no strength, the stronger side wins. Equal
        strength is a draw. Gold left over counts for nothing."""
        red, blue = s.strength
        if s.number < self.options.battles and red and blue:
            s.then(self.battlefield)
            return
        s.say("victory", "Red ends with {red} strength, and Blue with {blue}.", red=red, blue=blue)
        s.end("victory", [] if red == blue else [int(blue > red)])

    def scores(self, s: Campaign) -> list[int]:
        return s.strength

    def round_of(self, s: Campaign) -> int:
        return s.number

    def headline(self, s: Campaign) -> str:
        return f"battle {s.number}"
