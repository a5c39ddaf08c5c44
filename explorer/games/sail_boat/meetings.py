"""What two stances make of a voyage: a trade, a raid or a war."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from explorer import SPECTATOR, Card, Move, Sight, decision, forbids, rule, seat_name
from explorer.games.sail_boat.pieces import (
    CITY,
    DOCK,
    DONE,
    WAREHOUSE,
    Goods,
    Lot,
    Pile,
    Sea,
    no_choice,
    spare,
    strength_of,
    total,
    transfer,
)
from explorer.games.sail_boat.voyages import dock_card_moves

if TYPE_CHECKING:
    from explorer.games.sail_boat.rules import SailBoat


def declare(game: SailBoat, s: Sea, seat: int, stance: str) -> None:
    trip = s.trip
    card = s.table.reveal("voyage", at=0).card
    trip.stances = {trip.voyager: card.face, seat: stance}
    s.remember(trip.stances)
    s.meetings[trip.meeting] += 1
    told = "{seat} declares {stance}. {voyager:seat}'s card is {card}."
    s.say("voyage-stance", told, seat=seat, stance=stance, voyager=trip.voyager, card=card)
    s.frame()
    comes_back = game.options.reusable_voyages or not game.can_lose(card.back)
    s.table.move("voyage", f"hand {trip.voyager}" if comes_back else "discards")
    if not trip.hostile:
        game.trade(s, trip.voyager, seat)
        return
    if trip.meeting == "raid":
        game.raid(s, trip.hostile[0])
    else:
        s.say("war", "Both are hostile: it is war.")
    game.battle(s)


@rule(
    "source",
    ruling="A player with an empty dock may voyage and be chosen, unless the option "
    "`empty_docks` is off.",
    id="trade",
)
@forbids("voyage", "visit")
def empty_dock(game: SailBoat, s: Sea, seat: int, part: Card | int) -> str | None:
    """If both cooperate, the two docks' goods are swapped, but no cards."""
    owner = part if isinstance(part, int) else seat
    if game.options.empty_docks or s.dock(owner):
        return None
    return f"{seat_name(owner)}'s dock has 0 goods."


def trade(game: SailBoat, s: Sea, one: int, other: int) -> None:
    if s.dock(one) and s.dock(other):
        s.trades = tuple(n + 1 if seat in (one, other) else n for seat, n in enumerate(s.trades))
    s.goods[one][DOCK], s.goods[other][DOCK] = s.dock(other), s.dock(one)
    for seat in (one, other):
        s.say("trade", "{seat} gets {lot} by trade.", seat=seat, lot=Lot(s.dock(seat)))


# The battle


@rule(
    "source",
    ruling="Unused armies and dummies stay, unshown. A face-up army may be held back too, "
    "unless the option `open_armies_fight` is on.",
)
def battle(game: SailBoat, s: Sea) -> None:
    """Both sides, voyager first, declare which dock armies they use. Then both roll, and add
    them. Used armies are discarded. The margin is the difference, rounded up."""
    s.trip.armies = dict.fromkeys(s.trip.stances, 0)
    for seat in s.trip.stances:
        s.then(game.muster, seat)
    for seat in s.trip.stances:
        s.roll(game.fight, seat)
    s.then(game.aftermath)
    if game.surprise_of(s.trip, s.trip.voyager):
        game.surprise(s, s.trip.voyager)


def muster(game: SailBoat, s: Sea, seat: int) -> None:
    if game.options.open_armies_fight:
        cards = s.table.seen(f"dock {seat}", SPECTATOR)
        for at in reversed([at for at, card in enumerate(cards) if card.public]):
            enlist(s, seat, at)
    if s.table[f"dock {seat}"]:  # asked even with only dummies, or that would give them away
        s.ask(seat, game.armies_to_use)


@decision("send armies into the battle", rule="battle")
def armies_to_use(game: SailBoat, s: Sea, seat: int) -> list[Move]:
    return [*dock_card_moves(s, seat, "use"), DONE]


def use(game: SailBoat, s: Sea, seat: int, at: int) -> None:
    enlist(s, seat, at)
    game.muster(s, seat)


def enlist(s: Sea, seat: int, at: int) -> None:
    card = s.table.move(f"dock {seat}", "discards", at=at).card
    s.trip.armies[seat] += strength_of(card.face)
    s.say("battle", "{seat} uses {card}.", seat=seat, card=card)


def fight(game: SailBoat, s: Sea, seat: int, number: int) -> None:
    s.trip.dice[seat], armies = number, s.trip.armies[seat]
    told = "{seat} rolls {n}" + (" and adds {armies:g}: {sum:g}." if armies else ".")
    s.say("battle", told, seat=seat, n=number, armies=armies, sum=number + armies)


def aftermath(game: SailBoat, s: Sea) -> None:
    trip = s.trip
    winner, margin = trip.result
    told = "{seat} wins the battle by {margin}." if margin else "The battle is tied."
    s.say("battle", told, seat=winner, margin=margin)
    s.frame()
    if trip.meeting == "war":
        game.war(s, winner, margin)
    elif not margin or winner not in trip.hostile:
        s.say("raid", "{seat} keeps the haul, and gains no more.", seat=trip.hostile[0])
    elif winner == trip.voyager:
        game.offer_plunder(s, winner, margin)
    else:
        game.offer_ransom(s, winner)


# The spoils


def sink(game: SailBoat, s: Sea, seat: int, why: str) -> None:
    if dock := s.dock(seat):
        lost = game.removed(s, dock, dock)
        s.say(why, "{seat}'s dock loses {lost}.", seat=seat, lost=lost)


@rule(
    "source",
    ruling="The {spoils_chooser} chooses the goods. After a tie, both {war_tie} their goods.",
)
def war(game: SailBoat, s: Sea, winner: int, margin: int) -> None:
    """If both are hostile, they battle. The winner's own dock goods are removed. It takes
    exactly the margin (all, if fewer) from the loser's dock into its own, and the rest of the
    loser's dock goods are removed."""
    if margin:
        game.sink(s, winner, "war")
        game.spoils(s, winner, margin)
    elif game.options.war_tie == "keep":
        s.say("war", "No goods move.")
    else:
        for seat in s.trip.stances:
            game.sink(s, seat, "war")


def spoils(game: SailBoat, s: Sea, winner: int, left: int) -> None:
    loser = s.trip.other(winner)
    if (lot := no_choice(s.dock(loser), left)) is None:
        chooser = winner if game.options.spoils_chooser == "winner" else loser
        s.ask(chooser, game.goods_to_seize, left, winner)
        s.then(game.spoils, winner, left - 1)
    else:
        carry_off(s, winner, lot, DOCK, "war")
        game.sink(s, loser, "war")


@decision("choose a good for the war's winner ({0} to go)", rule="war")
def goods_to_seize(game: SailBoat, s: Sea, seat: int, left: int, winner: int) -> list[Move]:
    dock = s.dock(s.trip.other(winner))
    return [Move("seize", kind, winner, text=f"seize {kind}") for kind in dock]


def seize(game: SailBoat, s: Sea, seat: int, kind: str, winner: int) -> None:
    carry_off(s, winner, {kind: 1}, DOCK, "war")


def carry_off(s: Sea, seat: int, goods: Goods, place: str, why: str) -> None:
    if lot := Lot(goods):
        victim = s.trip.other(seat)
        transfer(lot, s.goods[victim][place], s.dock(seat))
        told = "{seat} takes {lot} from {victim:seat}'s {place}."
        s.say(why, told, seat=seat, lot=lot, victim=victim, place=place)


@rule("source")
def raid(game: SailBoat, s: Sea, raider: int) -> None:
    """If one is hostile, that raider's own dock goods are removed, it takes all the other's
    dock goods, and they battle. If the raider does not win, that is all."""
    victim = s.trip.other(raider)
    s.say("raid", "{seat} raids {victim:seat}.", seat=raider, victim=victim)
    game.sink(s, raider, "raid")
    carry_off(s, raider, s.dock(victim), DOCK, "raid")


def offer_plunder(game: SailBoat, s: Sea, seat: int, left: int) -> None:
    places = s.goods[s.trip.other(seat)]
    if left and (spare(places[CITY]) or places[WAREHOUSE]):
        s.ask(seat, game.goods_to_plunder, left)
    elif left:
        s.say("plunder", "There is nothing left that {seat} may plunder.", seat=seat)


@decision("plunder a good (up to {0} more)", rule="plunder")
def goods_to_plunder(game: SailBoat, s: Sea, seat: int, left: int) -> list[Move]:
    places = s.goods[s.trip.other(seat)]
    piles = (Pile(kind, place) for place in (CITY, WAREHOUSE) for kind in places[place])
    return [*(Move("plunder", pile, left, text=f"plunder {pile}") for pile in piles), DONE]


def plunder(game: SailBoat, s: Sea, seat: int, pile: Pile, left: int) -> None:
    carry_off(s, seat, {pile.kind: 1}, pile.place, "plunder")
    game.offer_plunder(s, seat, left - 1)


@rule("source", id="plunder")
@forbids("plunder")
def city_first(game: SailBoat, s: Sea, seat: int, pile: Pile, left: int) -> str | None:
    """A raiding voyager who wins may take up to the margin into its dock: from the victim's
    city first, but never a kind's last good, and only then from the warehouse."""
    loose = spare(s.city(s.trip.other(seat)))
    if pile.place == CITY and pile.kind not in loose:
        return f"That is the city's last {pile.kind} good."
    if pile.place == WAREHOUSE and loose:
        return f"The city comes first, and it can still give {total(loose)}."
    return None


@rule(
    "source",
    ruling="The target names a back colour and gets a random card of that colour. The option "
    "`ransom_pick` offers other ways.",
    id="ransom",
)
def offer_ransom(game: SailBoat, s: Sea, seat: int) -> None:
    """A raiding target who wins may take one card from the voyager's hand, and play it like
    any other. An empty hand yields nothing."""
    voyager = s.trip.voyager
    if not game.forfeits(s):
        s.say("ransom", "{seat} has no card to give up.", seat=voyager)
        return
    if game.options.ransom_pick == "by face":
        hand = s.table.peek(f"hand {voyager}", seat)
        s.say("ransom", "{seat} is shown {hand}.", seat=seat, hand=hand)
    s.ask(seat, game.cards_to_ransom)


def forfeits(game: SailBoat, s: Sea) -> list[Card]:
    """The voyager's cards that a ransom may take."""
    return [card for card in s.table[f"hand {s.trip.voyager}"] if game.can_lose(card.back)]


@decision("take a card from the voyager's hand", rule="ransom")
def cards_to_ransom(game: SailBoat, s: Sea, seat: int) -> list[Move]:
    hand, manner = game.forfeits(s), game.options.ransom_pick
    if manner == "by face":
        moves = [Move("ransom", c, text=f"ransom {c} ({c.back})", secret=True) for c in hand]
    else:
        backs = sorted({card.back for card in hand}) if manner == "by back" else ["any"]
        moves = [Move("ransom", back, text=f"ransom {back} card") for back in backs]
    return [*moves, DONE]


def ransom(game: SailBoat, s: Sea, seat: int, wanted: Card | str) -> None:
    hands = f"hand {s.trip.voyager}", f"hand {seat}"
    if isinstance(wanted, Card):
        game.ransomed(s, seat, s.table.move(*hands, wanted))
    elif wanted == "any" and len(cards := game.forfeits(s)) < len(s.table[hands[0]]):
        backs = Counter(sorted(card.back for card in cards))
        s.chance("back of the ransom", backs, game.ransom, seat)
    else:
        s.pick(*hands, game.ransomed, seat, back=None if wanted == "any" else wanted)


def ransomed(game: SailBoat, s: Sea, seat: int, card: Sight) -> None:
    told = "{seat} takes a card from {voyager:seat}'s hand: {card}."
    s.say("ransom", told, seat=seat, card=card, voyager=s.trip.voyager)
