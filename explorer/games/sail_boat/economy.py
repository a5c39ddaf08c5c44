"""Producing, consuming and moving goods, and the cards that say what a player can make."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from explorer import Card, Move, decision, forbids, listed, rule, seat_name
from explorer.games.sail_boat.pieces import (
    BLACK_WHITE,
    CITY,
    DONE,
    MOST_IN_PLAY,
    OUTPUT,
    PLACES,
    Goods,
    Lot,
    Pile,
    Sea,
    add,
    kind_of,
    no_choice,
    spare,
    subtract,
    total,
    transfer,
)

if TYPE_CHECKING:
    from explorer.games.sail_boat.rules import SailBoat


# Producing


def kinds_made(game: SailBoat, s: Sea, seat: int) -> list[str]:
    kinds = [game.kind_made(seat, card.face) for card in s.table[f"production {seat}"]]
    return list(dict.fromkeys(kinds))


def produce(game: SailBoat, s: Sea, seat: int) -> None:
    kinds = game.kinds_made(s, seat)
    if gone := [kind for kind in kinds if not s.stock[kind]]:
        s.say("short-stock", "There are no {kinds} goods left.", kinds=listed(gone, "or"))
    count = min(OUTPUT, sum(s.stock[kind] for kind in kinds))
    if count < OUTPUT:
        s.say("short-stock", "{seat} can get only {n:# good}.", seat=seat, n=count)
    for left in range(count, 0, -1):
        s.ask(seat, game.goods_to_take, left)


@decision("take a good and place it ({0} to go)", rule="produce")
def goods_to_take(game: SailBoat, s: Sea, seat: int, left: int) -> list[Move]:
    pairs = [(kind, place) for kind in game.kinds_made(s, seat) for place in PLACES]
    return [Move("take", kind, to, left, text=f"take {kind} to {to}") for kind, to in pairs]


def take(game: SailBoat, s: Sea, seat: int, kind: str, place: str, left: int) -> None:
    s.stock[kind] -= 1
    add(s.goods[seat][place], {kind: 1})
    s.arrived |= {Pile(kind, place)}
    s.produced[seat] |= {kind}
    told = "{seat} produces 1 {kind} good for the {place}."
    s.say("produce", told, seat=seat, kind=kind, place=place)
    if not s.stock[kind]:
        s.say("short-stock", "The stock of {kind} goods is exhausted.", kind=kind)


@rule("source", id="produce")
@forbids("produce", "take")
def each_kind(
    game: SailBoat, s: Sea, seat: int, kind: str = "", place: str = "", left: int = OUTPUT
) -> str | None:
    """Take 3 goods, only of kinds whose cards you have in play, and at least one of each
    such kind. Put each in your warehouse, city or dock."""
    if not kind and not game.kinds_made(s, seat):
        return f"{seat_name(seat)} has 0 production cards in play. Lay one first."
    taken = {pile.kind for pile in s.arrived}
    if kind not in taken:
        return None
    owed = [other for other in game.kinds_made(s, seat) if s.stock[other] and other not in taken]
    if len(owed) >= left:
        return f"With {left} to go, {seat_name(seat)} still has to take {listed(owed)} goods."
    return None


@rule("house")
@forbids("produce", "take")
def short_stock(game: SailBoat, s: Sea, seat: int, kind: str = "", *_: object) -> str | None:
    """An exhausted kind is left out. With fewer than 3 goods to be had, take what there is.
    With none, you can't produce. (With `short_production` off, any shortage forbids it.)"""
    if kind:
        return None if s.stock[kind] else f"The stock has 0 {kind} goods."
    left = {kind: s.stock[kind] for kind in game.kinds_made(s, seat)}
    short = total(left) < OUTPUT or not all(left.values())
    if left and (not total(left) or (short and not game.options.short_production)):
        return f"The stocks are down to {Lot(left)}."
    return None


@rule("house", id="black-white")
def kind_made(game: SailBoat, seat: int, face: str) -> str:
    """The black/white card makes the {black_white} one of its two kinds: black is foreign to
    group A, and white to group B. Two cards of one kind count as one kind."""
    kind = kind_of(face) or ""
    if kind != BLACK_WHITE:
        return kind
    foreign, home = ("white", "black") if seat % 2 else ("black", "white")
    return foreign if game.options.black_white == "foreign" else home


# Consuming


@rule(
    "source",
    ruling="The consumer chooses the goods, a city with too few loses all, and an empty city "
    "can't consume. See the options `consumer_chooses` and `empty_city_consumes`.",
    id="consume",
)
@forbids("consume")
def empty_city(game: SailBoat, s: Sea, seat: int) -> str | None:
    """Roll the die. On 2 to 6, remove that many goods from your city. If a kind vanished
    from it, your score is reset. Otherwise gain 1 point for each kind in it. (The option
    `import_points` gives more for a kind that you have never produced.)"""
    if s.city(seat) or game.options.empty_city_consumes:
        return None
    return f"{seat_name(seat)}'s city has 0 goods to consume."


def consume(game: SailBoat, s: Sea, seat: int) -> None:
    s.roll(game.appetite, seat)


def appetite(game: SailBoat, s: Sea, seat: int, number: int) -> None:
    s.last_roll = (seat, number)
    s.say("consume", "{seat} consumes, and rolls a {n}.", seat=seat, n=number)
    s.frame()
    if number == 1:
        game.consume_one(s, seat)
    else:
        s.then(game.use_up, seat, number)
        s.then(game.score, seat, tuple(s.city(seat)))


def use_up(game: SailBoat, s: Sea, seat: int, left: int) -> None:
    city = s.city(seat)
    if (lot := no_choice(city, left)) is not None:
        game.consumed(s, seat, lot)
        return
    if game.options.consumer_chooses:
        s.ask(seat, game.goods_to_remove, left)
    else:
        s.chance("good consumed", dict(city), game.remove, seat)
    s.then(game.use_up, seat, left - 1)


@decision("remove a good from the city ({0} to go)", rule="consume")
def goods_to_remove(game: SailBoat, s: Sea, seat: int, left: int) -> list[Move]:
    return [Move("remove", kind) for kind in s.city(seat)]


def remove(game: SailBoat, s: Sea, seat: int, kind: str) -> None:
    game.consumed(s, seat, {kind: 1})


def consumed(game: SailBoat, s: Sea, seat: int, lot: Goods) -> None:
    if lot:
        gone = game.removed(s, s.city(seat), lot)
        s.say("removed", "{seat}'s city uses up {gone}.", seat=seat, gone=gone)


def score(game: SailBoat, s: Sea, seat: int, kinds: tuple[str, ...]) -> None:
    if vanished := game.missed(s, seat, kinds):
        game.reset(s, seat, vanished)
        return
    gain = game.value(s, seat, kinds)
    s.points[seat] += gain
    told = "{seat} gains {gain:# point} for {kinds:# kind}, and has {has}."
    s.say("consume", told, seat=seat, gain=gain, kinds=len(kinds), has=s.points[seat])
    if game.options.fresh_imports:
        game.spoil_imports(s, seat)


def value(game: SailBoat, s: Sea, seat: int, kinds: Iterable[str]) -> int:
    return sum(1 if kind in s.produced[seat] else game.options.import_points for kind in kinds)


def missed(game: SailBoat, s: Sea, seat: int, kinds: Iterable[str]) -> list[str]:
    """Those of a city's former kinds whose loss resets its owner."""
    gone = [kind for kind in kinds if kind not in s.city(seat)]
    return game.forgive_imports(s, seat, gone) if game.options.fresh_imports else gone


@rule("source", ruling="Whom it hits is the option `one_hits`: the draft can be read both ways.")
def consume_one(game: SailBoat, s: Sea, seat: int) -> None:
    """On a 1 you gain nothing, and every other player removes one good of each kind from
    their city. Anyone who loses a kind that way is reset. It reaches: {one_hits}."""
    s.say("consume-one", "On a 1, {seat} gains nothing.", seat=seat)
    hit = game.islanders(seat) if game.options.one_hits == "own group" else range(game.players)
    for other in hit:
        if other != seat and (kinds := game.exposed(s, other)):
            lost = game.removed(s, s.city(other), dict.fromkeys(kinds, 1), minor=True)
            s.say("consume-one", "{seat}'s city loses {lost}.", seat=other, lost=lost)
            if vanished := game.missed(s, other, lost):
                game.reset(s, other, vanished)


@rule("source", ruling="It counts even at 0, unless the option `reset_at_zero` is off.")
def reset(game: SailBoat, s: Sea, seat: int, vanished: list[str]) -> None:
    """A reset sets the score to 0, and counts toward the end of the game."""
    counts = s.points[seat] > 0 or game.options.reset_at_zero
    if counts:
        s.resets[seat] += 1
    told = "{seat}'s city has run out of {kinds} goods. "
    told += "That is reset {n}" if counts else "It does not count as a reset"
    told += ": the score falls from {had} to 0." if s.points[seat] else ", at 0 points."
    had, kinds = s.points[seat], listed(vanished)
    s.say("reset", told, seat=seat, kinds=kinds, had=had, n=s.resets[seat])
    s.points[seat] = 0


@rule(
    "source",
    ruling="The same goes for payments and the losses to a 1. Discards are public, and not "
    "reshuffled unless the option `reshuffle` is on.",
)
def removed(game: SailBoat, s: Sea, source: Goods, goods: Goods, *, minor: bool = False) -> Lot:
    """Removed goods leave the game. Those that return to the stocks: {back_to_stock}."""
    lot, back = Lot(goods), game.options.back_to_stock
    subtract(source, lot)
    if back == "all" or (minor and back == "payments and ones"):
        add(s.stock, lot)
    return lot


# Moving


def move(game: SailBoat, s: Sea, seat: int) -> None:
    s.ask(seat, game.goods_to_shift)


@decision("move goods between warehouse, city and dock", rule="move")
def goods_to_shift(game: SailBoat, s: Sea, seat: int) -> list[Move]:
    moves = []
    for source, goods in s.goods[seat].items():
        for kind, has in goods.items():
            pile, most = Pile(kind, source), max(1, has - 1) if source == CITY else has
            moves += [
                Move("shift", pile, place, count, text=f"shift {count} {pile} to {place}")
                for place in PLACES
                if place != source
                for count in (1, most)
            ]
    return [*moves, DONE] if s.arrived else moves


def shift(game: SailBoat, s: Sea, seat: int, pile: Pile, place: str, count: int) -> None:
    lot = Lot({pile.kind: count})
    transfer(lot, s.goods[seat][pile.place], s.goods[seat][place])
    s.arrived |= {Pile(pile.kind, place)}
    told = "{seat} moves {lot} from the {source} to the {place}."
    s.say("move", told, seat=seat, lot=lot, source=pile.place, place=place)
    s.ask(seat, game.goods_to_shift)


@rule(
    "source",
    ruling="At least one good moves, and a kind moved into a place can't leave that place in "
    "the same action. Each step shifts one good of a pile, or all that may leave it. Repeat "
    "the step to move any other number.",
    id="move",
)
@forbids("move", "shift")
def stays_put(
    game: SailBoat, s: Sea, seat: int, pile: Pile | None = None, *_: object
) -> str | None:
    """Move any of your goods among your three places. No kind may vanish from the city."""
    if pile is None:
        places = s.goods[seat].items()
        if not any(spare(goods) if place == CITY else goods for place, goods in places):
            return f"{seat_name(seat)} has 0 goods that may move."
    elif pile in s.arrived:
        return f"Some {pile.kind} goods have just entered the {pile.place}, so none may leave."
    elif pile.place == CITY and s.city(seat)[pile.kind] == 1:
        return f"That is the city's last {pile.kind} good."
    return None


# Production cards


@rule("source")
@forbids("lay")
def production_card(game: SailBoat, s: Sea, seat: int, card: Card) -> str | None:
    """Lay a production card face up, up to 3 in play. It may instead replace one in play,
    which is discarded."""
    if len(s.table[f"production {seat}"]) >= MOST_IN_PLAY:
        return f"{seat_name(seat)} has {MOST_IN_PLAY} production cards in play. Replace one."
    return None


def lay(game: SailBoat, s: Sea, seat: int, card: Card) -> None:
    s.table.move(f"hand {seat}", f"production {seat}", card)
    s.say("production-card", "{seat} lays the card for {card}.", seat=seat, card=card)
    kind = game.kind_made(seat, card.face)
    if kind_of(card.face) == BLACK_WHITE:
        s.say("black-white", "For {seat} it makes {kind} goods.", seat=seat, kind=kind)
    if len(game.kinds_made(s, seat)) < len(s.table[f"production {seat}"]):
        s.say("black-white", "Two cards of one kind count as one.")


def replace(game: SailBoat, s: Sea, seat: int, old: Card, card: Card) -> None:
    s.table.move(f"production {seat}", "discards", old)
    s.say("production-card", "{seat} discards the card for {old}.", seat=seat, old=old)
    game.lay(s, seat, card)
