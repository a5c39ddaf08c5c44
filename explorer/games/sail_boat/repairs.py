"""Our repairs to the draft. Each is off by default, and in the rulebook only while it is on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer import Card, forbids, listed, rule, seat_name
from explorer.games.sail_boat.options import ONLY_SELLS, SAME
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

if TYPE_CHECKING:
    from explorer.games.sail_boat.rules import SailBoat


@rule("house", id="both-stances")
def deal_both_stances(game: SailBoat, s: Sea, seat: int) -> None:
    """Everyone holds two red cards, one of each stance. A red card returns to hand after its
    voyage, and can't be taken as a ransom."""
    for stance in STANCES:
        s.table.move("red cards", f"hand {seat}", Card(stance, "red"))
    s.say("setup", "{seat} has 3 production cards.", seat=seat)
    s.say("both-stances", "{seat} has a red card of each stance, to keep.", seat=seat)


def can_lose(game: SailBoat, back: str) -> bool:
    """Whether a card of this back can be spent or ransomed. In the draft, all can."""
    return back != "red" or not game.options.both_stances


@rule("house", id="lots")
def draw_lots(game: SailBoat, s: Sea) -> None:
    """Everyone has one turn a round. Who plays next is drawn by lot from those who have yet
    to. A voyage is answered in seat order, from the voyager on."""
    s.waiting = s.waiting or tuple(range(game.players))
    if len(s.waiting) == 1:
        game.drawn(s, seat_name(s.waiting[0]))
    else:
        s.chance("next player", dict.fromkeys(map(seat_name, s.waiting), 1), game.drawn)


def drawn(game: SailBoat, s: Sea, name: str) -> None:
    seat = next(seat for seat in s.waiting if seat_name(seat) == name)
    s.waiting = tuple(other for other in s.waiting if other != seat)
    s.say("lots", "The lot falls to {seat}.", seat=seat)
    s.ask(seat, game.turn)


@rule("house", id="fresh-imports")
def spoil_imports(game: SailBoat, s: Sea, seat: int) -> None:
    """An import is a good of a kind that you have never produced. When you score by
    consuming, all your imports spoil and are removed, wherever they lie. An import that
    vanishes from your city resets you only if a roll has left the city empty."""
    for place in PLACES:
        if imports := s.imports(seat, s.goods[seat][place]):
            lot = game.removed(s, s.goods[seat][place], imports)
            told = "{seat}'s imports spoil: {lot} in the {place}."
            s.say("fresh-imports", told, seat=seat, lot=lot, place=place)


def forgive_imports(game: SailBoat, s: Sea, seat: int, gone: list[str]) -> list[str]:
    """Of the kinds that have left a city, those that still reset its owner."""
    if not s.city(seat):
        return gone
    if imports := [kind for kind in gone if kind not in s.produced[seat]]:
        told = "{seat}'s imported {kinds} goods are gone, which is no reset."
        s.say("fresh-imports", told, seat=seat, kinds=listed(imports))
    return [kind for kind in gone if kind not in imports]


@rule("house", id="gentle-ones")
def exposed(game: SailBoat, s: Sea, seat: int) -> Goods:
    """Another player's 1 never takes a kind's last good from your city, so it resets nobody."""
    if not game.options.gentle_ones:
        return s.city(seat)
    if last := {kind: 1 for kind, count in s.city(seat).items() if count == 1}:
        s.say("gentle-ones", "{seat}'s city keeps its last {lot}.", seat=seat, lot=Lot(last))
    return spare(s.city(seat))


def unloads(game: SailBoat, fought: bool) -> bool:
    after = game.options.unloading
    return after == "all meetings" or (after == "trades" and not fought)


@rule("house")
def unloading(game: SailBoat, s: Sea, trip: Voyage) -> None:
    """After {unloading}, the imports at both sides' docks go straight to their cities."""
    for seat in trip.stances if game.unloads(bool(trip.hostile)) else ():
        if lot := Lot(s.imports(seat, s.dock(seat))):
            transfer(lot, s.dock(seat), s.city(seat))
            s.say("unloading", "{seat} unloads {lot} into the city.", seat=seat, lot=lot)


def surprise_of(game: SailBoat, trip: Voyage, seat: int) -> int:
    return game.options.surprise if trip.hostile == [seat] == [trip.voyager] else 0


@rule("house")
def surprise(game: SailBoat, s: Sea, seat: int) -> None:
    """A hostile voyager whose target cooperates adds {surprise} in the battle, like an army."""
    s.trip.armies[seat] += game.options.surprise
    s.say("surprise", "{seat} adds {n} for the surprise.", seat=seat, n=game.options.surprise)


def sells(game: SailBoat, seat: int) -> bool:
    return seat % 2 == 1 and game.options.victory != SAME


def is_fleeting(game: SailBoat, s: Sea, seat: int, kind: str) -> bool:
    """Whether a kind is an import that a seat can't keep, since it will spoil or be sold."""
    return (game.options.fresh_imports or game.sells(seat)) and kind not in s.produced[seat]


@rule("house")
def selling(game: SailBoat, s: Sea) -> None:
    """Group B are merchants. At the end of every turn, each sells the imports in its city:
    they are removed, for {import_points:# point} a good. An import is a good of a kind that
    its owner has never produced."""
    for seat in game.contests[1] if game.options.victory != SAME else ():
        if imports := s.imports(seat, s.city(seat)):
            lot = game.removed(s, s.city(seat), imports)
            gain = total(lot) * game.options.import_points
            s.points[seat] += gain
            told = "{seat} sells {lot} for {gain:# point}, and has {has}."
            s.say("selling", told, seat=seat, lot=lot, gain=gain, has=s.points[seat])


@rule("house")
@forbids("consume")
def only_selling(game: SailBoat, s: Sea, seat: int) -> str | None:
    """Group B never consumes: its winner is whoever has sold the most."""
    if game.options.victory == ONLY_SELLS and game.sells(seat):
        return f"{seat_name(seat)} is a merchant of group B, and scores only by selling."
    return None


@rule("house", id="last-round")
def last_round_over(game: SailBoat, s: Sea) -> bool:
    """The game ends after {rounds:# round}, each of as many turns as there are players, and
    no sooner: neither resets nor empty stocks end it."""
    return s.turn == game.options.rounds * game.players
