"""Armies, and the voyage from its announcement to the target's stance."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer import EVERYONE, Card, Move, decision, forbids, rule, seat_name
from explorer.games.sail_boat.pieces import (
    COOPERATE,
    HOSTILE,
    VOYAGE_CARDS,
    Lot,
    Sea,
    Voyage,
    strength_of,
    transfer,
)

if TYPE_CHECKING:
    from explorer.games.sail_boat.rules import SailBoat


def dock_card_moves(s: Sea, seat: int, kind: str) -> list[Move]:
    places = range(len(s.table[f"dock {seat}"]))
    return [Move(kind, at, text=f"{kind} card {at + 1}") for at in places]


# Armies


@rule("source")
@forbids("use")
def army_card(game: SailBoat, s: Sea, seat: int, at: int) -> str | None:
    """Lay one army at your dock, face up or down. Any black card may lie there face down as
    a dummy, which can never be turned up."""
    card = s.table[f"dock {seat}"][at]
    return None if strength_of(card.face) else f"Card {at + 1} is a dummy ({card}), no army."


def deploy(game: SailBoat, s: Sea, seat: int, card: Card) -> None:
    s.table.move(f"hand {seat}", f"dock {seat}", card, show=EVERYONE)
    s.say("army-card", "{seat} lays {card} face up at the dock.", seat=seat, card=card)


def hide(game: SailBoat, s: Sea, seat: int, card: Card) -> None:
    laid = s.table.move(f"hand {seat}", f"dock {seat}", card)
    s.say("army-card", "{seat} guards the dock with: {card}.", seat=seat, card=laid)


# Setting sail


@rule("source")
def voyage(game: SailBoat, s: Sea, seat: int, card: Card) -> None:
    """Announce a voyage and lay a voyage card face down."""
    laid = s.table.move(f"hand {seat}", "voyage", card, among=VOYAGE_CARDS)
    s.voyage = Voyage(seat)
    s.say("voyage", "{seat} announces a voyage, and lays: {card}.", seat=seat, card=laid)
    for other in game.coming(s, seat):
        if other in game.strangers(seat):
            s.then(game.voyage_response, other)
    s.ask(seat, game.voyage_target)


@rule("source", ruling="Each step shelters one good of a kind or all, and may be repeated.")
def voyage_response(game: SailBoat, s: Sea, seat: int) -> None:
    """Each player of the other group, from the one whose turn is next, may move any dock
    goods to the city and take any dock cards back into hand."""
    if s.dock(seat) or s.table[f"dock {seat}"]:
        s.ask(seat, game.responses)
    else:
        s.say("voyage-response", "{seat}'s dock is empty.", seat=seat)


@decision("clear the dock, or leave it on offer", rule="voyage-response")
def responses(game: SailBoat, s: Sea, seat: int) -> list[Move]:
    goods = [
        Move("shelter", kind, count, text=f"shelter {count} {kind}")
        for kind, has in s.dock(seat).items()
        for count in (1, has)
    ]
    return [*goods, *dock_card_moves(s, seat, "recall"), Move("wait")]


def shelter(game: SailBoat, s: Sea, seat: int, kind: str, count: int) -> None:
    lot = Lot({kind: count})
    transfer(lot, s.dock(seat), s.city(seat))
    s.say("voyage-response", "{seat} shelters {lot} in the city.", seat=seat, lot=lot)
    game.voyage_response(s, seat)


def recall(game: SailBoat, s: Sea, seat: int, at: int) -> None:
    card = s.table.move(f"dock {seat}", f"hand {seat}", at=at)
    s.say("voyage-response", "{seat} takes {card} back into hand.", seat=seat, card=card)
    game.voyage_response(s, seat)


def wait(game: SailBoat, s: Sea, seat: int) -> None:
    lot = Lot(s.dock(seat))
    s.say("voyage-response", "{seat} waits with {lot} at the dock.", seat=seat, lot=lot)


@rule("source")
@decision("choose whom to visit, or call it off")
def voyage_target(game: SailBoat, s: Sea, seat: int) -> list[Move]:
    """The voyager picks one player of the other group, or calls it off: then the card is
    shown and returns to hand, and the turn is over."""
    others = game.strangers(seat)
    visits = (Move("visit", other, text=f"visit {seat_name(other)}") for other in others)
    return [*visits, Move("call off")]


def call_off(game: SailBoat, s: Sea, seat: int) -> None:
    card = s.table.move("voyage", f"hand {seat}", show=EVERYONE)
    s.say("voyage-target", "{seat} calls it off, and shows {card}.", seat=seat, card=card)


def visit(game: SailBoat, s: Sea, seat: int, target: int) -> None:
    s.trip.target = target
    s.say("voyage-target", "{seat} sails to {target:seat}.", seat=seat, target=target)
    s.ask(target, game.voyage_stance)


@rule("source")
@decision("declare a stance")
def voyage_stance(game: SailBoat, s: Sea, seat: int) -> list[Move]:
    """The target declares cooperate or hostile, needing no card. The voyage card is then
    turned and discarded (or returns to hand, with the option `reusable_voyages`)."""
    return [Move("declare", COOPERATE), Move("declare", HOSTILE)]
