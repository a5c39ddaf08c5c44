"""Our repairs to the draft. Each is off by default, and in the rulebook only while it is on."""

from collections.abc import Iterable

from explorer.engine import Card, forbids, rule, seat_name
from explorer.games.sail_boat.options import BY_LOT, ONLY_SELLS, SAME
from explorer.games.sail_boat.pieces import (
    PLACES,
    STANCES,
    Goods,
    Lot,
    Sea,
    Voyage,
    spare,
    total,
    transfer,
)
from explorer.games.sail_boat.row import Row
from explorer.text.wording import listed


class Repairs(Row):
    @rule("house", id="both-stances")
    def deal_red(self, s: Sea, seat: int) -> None:
        """Everyone holds two red cards, one of each stance. A red card returns to hand after its
        voyage, and can't be taken as a ransom."""
        if not self.options.both_stances:
            super().deal_red(s, seat)
            return
        for stance in STANCES:
            s.table.move("red cards", f"hand {seat}", Card(stance, "red"))
        s.say("setup", "{seat} has 3 production cards.", seat=seat)
        s.say("both-stances", "{seat} has a red card of each stance, to keep.", seat=seat)

    def can_lose(self, back: str) -> bool:
        return back != "red" or not self.options.both_stances

    @rule("house", id="lots")
    def call_next(self, s: Sea) -> None:
        """Everyone has one turn a round. Who plays next is drawn by lot from those who have yet
        to. A voyage is answered in seat order, from the voyager on."""
        if self.options.turn_order != BY_LOT:
            super().call_next(s)
            return
        s.waiting = s.waiting or tuple(range(self.players))
        if len(s.waiting) == 1:
            self.drawn(s, seat_name(s.waiting[0]))
        else:
            s.chance("next player", dict.fromkeys(map(seat_name, s.waiting), 1), self.drawn)

    def drawn(self, s: Sea, name: str) -> None:
        seat = next(seat for seat in s.waiting if seat_name(seat) == name)
        s.waiting = tuple(other for other in s.waiting if other != seat)
        s.say("lots", "The lot falls to {seat}.", seat=seat)
        s.ask(seat, self.turn)

    @rule("house", id="fresh-imports")
    def after_scoring(self, s: Sea, seat: int) -> None:
        """An import is a good of a kind that you have never produced. When you score by
        consuming, all your imports spoil and are removed, wherever they lie. An import that
        vanishes from your city resets you only if a roll has left the city empty."""
        if not self.options.fresh_imports:
            return
        for place in PLACES:
            if imports := s.imports(seat, s.goods[seat][place]):
                lot = self.removed(s, s.goods[seat][place], imports)
                told = "{seat}'s imports spoil: {lot} in the {place}."
                s.say("fresh-imports", told, seat=seat, lot=lot, place=place)

    def missed(self, s: Sea, seat: int, kinds: Iterable[str]) -> list[str]:
        gone = super().missed(s, seat, kinds)
        if not (self.options.fresh_imports and s.city(seat)):
            return gone
        if imports := [kind for kind in gone if kind not in s.produced[seat]]:
            told = "{seat}'s imported {kinds} goods are gone, which is no reset."
            s.say("fresh-imports", told, seat=seat, kinds=listed(imports))
        return [kind for kind in gone if kind not in imports]

    @rule("house", id="gentle-ones")
    def exposed(self, s: Sea, seat: int) -> Goods:
        """Another player's 1 never takes a kind's last good from your city, so it resets nobody."""
        if not self.options.gentle_ones:
            return s.city(seat)
        if last := {kind: 1 for kind, count in s.city(seat).items() if count == 1}:
            s.say("gentle-ones", "{seat}'s city keeps its last {lot}.", seat=seat, lot=Lot(last))
        return spare(s.city(seat))

    def unloads(self, fought: bool) -> bool:
        return self.options.unloading == "all meetings" or (
            self.options.unloading == "trades" and not fought
        )

    @rule("house")
    def unloading(self, s: Sea, trip: Voyage) -> None:
        """After {unloading}, the imports at both sides' docks go straight to their cities."""
        for seat in trip.stances if self.unloads(bool(trip.hostile)) else ():
            if lot := Lot(s.imports(seat, s.dock(seat))):
                transfer(lot, s.dock(seat), s.city(seat))
                s.say("unloading", "{seat} unloads {lot} into the city.", seat=seat, lot=lot)

    def battle(self, s: Sea) -> None:
        super().battle(s)
        if self.surprise_of(s.trip, s.trip.voyager):
            self.surprise(s, s.trip.voyager)

    def surprise_of(self, trip: Voyage, seat: int) -> int:
        return self.options.surprise if trip.hostile == [seat] == [trip.voyager] else 0

    @rule("house")
    def surprise(self, s: Sea, seat: int) -> None:
        """A hostile voyager whose target cooperates adds {surprise} in the battle, like an army."""
        s.trip.armies[seat] += self.options.surprise
        s.say("surprise", "{seat} adds {n} for the surprise.", seat=seat, n=self.options.surprise)

    def sells(self, seat: int) -> bool:
        return seat % 2 == 1 and self.options.victory != SAME

    def is_fleeting(self, s: Sea, seat: int, kind: str) -> bool:
        """Whether a kind is an import that a seat can't keep, since it will spoil or be sold."""
        return (self.options.fresh_imports or self.sells(seat)) and kind not in s.produced[seat]

    @rule("house")
    def selling(self, s: Sea) -> None:
        """Group B are merchants. At the end of every turn, each sells the imports in its city:
        they are removed, for {import_points:# point} a good. An import is a good of a kind that
        its owner has never produced."""
        for seat in self.contests[1] if self.options.victory != SAME else ():
            if imports := s.imports(seat, s.city(seat)):
                lot = self.removed(s, s.city(seat), imports)
                gain = total(lot) * self.options.import_points
                s.points[seat] += gain
                told = "{seat} sells {lot} for {gain:# point}, and has {has}."
                s.say("selling", told, seat=seat, lot=lot, gain=gain, has=s.points[seat])

    @rule("house")
    @forbids("consume")
    def only_selling(self, s: Sea, seat: int) -> str | None:
        """Group B never consumes: its winner is whoever has sold the most."""
        if self.options.victory == ONLY_SELLS and self.sells(seat):
            return f"{seat_name(seat)} is a merchant of group B, and scores only by selling."
        return None

    @rule("house", id="last-round")
    def last_round_over(self, s: Sea) -> bool:
        """The game ends after {rounds:# round}, each of as many turns as there are players, and
        no sooner: neither resets nor empty stocks end it."""
        return s.turn == self.options.rounds * self.players
