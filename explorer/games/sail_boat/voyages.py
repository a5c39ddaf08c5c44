"""Armies, and the voyage from its announcement to the target's stance."""

from collections.abc import Iterator

from explorer.engine import (
    EVERYONE,
    Card,
    Move,
    decision,
    forbids,
    rule,
    seat_name,
)
from explorer.games.sail_boat.economy import Economy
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


def dock_card_moves(s: Sea, seat: int, kind: str) -> list[Move]:
    places = range(len(s.table[f"dock {seat}"]))
    return [Move(kind, at, text=f"{kind} card {at + 1}") for at in places]


class Voyages(Economy):
    def actions(self, s: Sea, seat: int) -> Iterator[Move]:
        yield from super().actions(s, seat)
        for card in s.table[f"hand {seat}"]:
            if card in VOYAGE_CARDS:
                yield Move("voyage", card, text=f"voyage {card} ({card.back})", secret=True)
            if strength_of(card.face):
                yield Move("deploy", card)
            if card.back == "black":
                yield Move("hide", card, secret=True)

    # Armies

    @rule("source")
    @forbids("use")
    def army_card(self, s: Sea, seat: int, at: int) -> str | None:
        """Lay one army at your dock, face up or down. Any black card may lie there face down as
        a dummy, which can never be turned up."""
        card = s.table[f"dock {seat}"][at]
        return None if strength_of(card.face) else f"Card {at + 1} is a dummy ({card}), no army."

    def deploy(self, s: Sea, seat: int, card: Card) -> None:
        s.table.move(f"hand {seat}", f"dock {seat}", card, show=EVERYONE)
        s.say("army-card", "{seat} lays {card} face up at the dock.", seat=seat, card=card)

    def hide(self, s: Sea, seat: int, card: Card) -> None:
        laid = s.table.move(f"hand {seat}", f"dock {seat}", card)
        s.say("army-card", "{seat} guards the dock with: {card}.", seat=seat, card=laid)

    # Setting sail

    @rule("source")
    def voyage(self, s: Sea, seat: int, card: Card) -> None:
        """Announce a voyage and lay a voyage card face down."""
        laid = s.table.move(f"hand {seat}", "voyage", card, among=VOYAGE_CARDS)
        s.voyage = Voyage(seat)
        s.say("voyage", "{seat} announces a voyage, and lays: {card}.", seat=seat, card=laid)
        for other in self.coming(s, seat):
            if other in self.strangers(seat):
                s.then(self.voyage_response, other)
        s.ask(seat, self.voyage_target)

    @rule("source")
    def voyage_response(self, s: Sea, seat: int) -> None:
        """Each player of the other group, from the one whose turn is next, may move any dock
        goods to the city and take any dock cards back into hand."""
        if s.dock(seat) or s.table[f"dock {seat}"]:
            s.ask(seat, self.responses)
        else:
            s.say("voyage-response", "{seat}'s dock is empty.", seat=seat)

    @decision("clear the dock, or leave it on offer", rule="voyage-response")
    def responses(self, s: Sea, seat: int) -> list[Move]:
        goods = [
            Move("shelter", kind, count, text=f"shelter {count} {kind}")
            for kind, has in s.dock(seat).items()
            for count in (1, has)
        ]
        return [*goods, *dock_card_moves(s, seat, "recall"), Move("wait")]

    def shelter(self, s: Sea, seat: int, kind: str, count: int) -> None:
        lot = Lot({kind: count})
        transfer(lot, s.dock(seat), s.city(seat))
        s.say("voyage-response", "{seat} shelters {lot} in the city.", seat=seat, lot=lot)
        self.voyage_response(s, seat)

    def recall(self, s: Sea, seat: int, at: int) -> None:
        card = s.table.move(f"dock {seat}", f"hand {seat}", at=at)
        s.say("voyage-response", "{seat} takes {card} back into hand.", seat=seat, card=card)
        self.voyage_response(s, seat)

    def wait(self, s: Sea, seat: int) -> None:
        lot = Lot(s.dock(seat))
        s.say("voyage-response", "{seat} waits with {lot} at the dock.", seat=seat, lot=lot)

    @rule("source")
    @decision("choose whom to visit, or call it off")
    def voyage_target(self, s: Sea, seat: int) -> list[Move]:
        """The voyager picks one player of the other group, or calls it off: then the card is
        shown and returns to hand, and the turn is over."""
        others = self.strangers(seat)
        visits = (Move("visit", other, text=f"visit {seat_name(other)}") for other in others)
        return [*visits, Move("call off")]

    def call_off(self, s: Sea, seat: int) -> None:
        card = s.table.move("voyage", f"hand {seat}", show=EVERYONE)
        s.say("voyage-target", "{seat} calls it off, and shows {card}.", seat=seat, card=card)

    def visit(self, s: Sea, seat: int, target: int) -> None:
        s.trip.target = target
        s.say("voyage-target", "{seat} sails to {target:seat}.", seat=seat, target=target)
        s.ask(target, self.voyage_stance)

    @rule("source")
    @decision("declare a stance")
    def voyage_stance(self, s: Sea, seat: int) -> list[Move]:
        """The target declares cooperate or hostile, needing no card. The voyage card is then
        turned and discarded (or returns to hand, with the option `reusable_voyages`)."""
        return [Move("declare", COOPERATE), Move("declare", HOSTILE)]
