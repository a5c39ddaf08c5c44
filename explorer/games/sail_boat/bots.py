"""Rule-of-thumb bots for Sail Boat. They keep house alike, and differ in how they meet others."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from explorer.engine import Move, View
from explorer.games.sail_boat.handling import SAFE, Steward
from explorer.games.sail_boat.pieces import (
    COOPERATE,
    HOSTILE,
    Sea,
    kind_of,
    spare,
    strength_of,
    total,
)

HIGHEST_ROLL = 6
WORTH_A_VOYAGE = 4  # a dock's appeal
ENOUGH_IMPORTS = 2  # kinds in the city, after which nothing more is offered
WORTH_A_SEARCH = 3  # cards explored in the hope of a voyage card


@dataclass(frozen=True)
class Style:
    """`stance` is how to meet a seat, and `sails_with` which voyage cards to use at all."""

    stance: Callable[[Sea, int], str]
    sails_with: tuple[str, ...] = ()
    offer: int = 0
    arms: bool = False


class Captain(Steward):
    def __init__(self, view: View[Sea], style: Style) -> None:
        super().__init__(view, style.offer)
        self.style = style
        imports = [count for kind, count in self.city.items() if kind not in self.made]
        if sum(count >= SAFE for count in imports) >= ENOUGH_IMPORTS or not self.work_left():
            self.offer = 0

    def work_left(self) -> bool:
        return any(self.s.stock[kind] >= SAFE for kind in self.made)

    def decide(self, rng: Random) -> Move:
        if move := self.routine():
            return move
        if self.s.voyage is None:
            return self.action(rng)
        if self.of_kind("wait"):
            return self.response()
        if self.of_kind("call off"):
            return self.destination()
        if self.of_kind("declare"):
            return Move("declare", self.style.stance(self.s, self.s.trip.voyager))
        return self.legal[0]  # a ransom: black cards come first

    # A turn

    def action(self, rng: Random) -> Move:
        for plan in (self.equip, self.land, self.sail, self.feast, self.search, self.work):
            if moves := plan():
                return moves[0]
        for kind in ("explore", "move", "acquire", "hide"):  # wait, without risking a reset
            if moves := self.of_kind(kind):
                return moves[0]
        return rng.choice(self.legal)

    def equip(self) -> list[Move]:
        """Lay production cards, swap out one whose stock is gone, and arm if that is the style."""

        def kind(move: Move, part: int) -> str:
            return self.game.kind_made(self.seat, move.parts[part].face)

        def fresh(name: str) -> bool:
            return name not in self.made and self.s.stock[name] > 0

        return [
            *(move for move in self.of_kind("lay") if fresh(kind(move, 0))),
            *(
                move
                for move in self.of_kind("replace")
                if fresh(kind(move, 1)) and not self.s.stock[kind(move, 0)]
            ),
            *(m for m in self.of_kind("hide") if self.style.arms and strength_of(m.parts[0].face)),
        ]

    def land(self) -> list[Move]:
        piles = self.landings()
        urgent = any(pile.kind not in self.city for pile in piles)
        return self.of_kind("move") if urgent or (piles and not self.work()) else []

    def prospects(self, stance: str) -> list[int]:
        """The strangers worth a visit with this card, the best first."""
        seats = [
            seat
            for seat in self.game.strangers(self.seat)
            if self.style.stance(self.s, seat) == stance
            and self.appeal(seat) >= WORTH_A_VOYAGE
            and (stance == HOSTILE or self.s.last_stance[seat] != HOSTILE)
        ]
        return sorted(seats, key=self.appeal, reverse=True)

    def sail(self) -> list[Move]:
        ready = 0 < self.offer <= total(self.dock)
        return [
            move
            for move in self.of_kind("voyage")
            if (stance := move.parts[0].face) in self.style.sails_with
            and (ready or stance == HOSTILE)
            and self.prospects(stance)
        ]

    def feast(self) -> list[Move]:
        """Consume when no roll can reset, and, while goods can be had, none leaves a lone good."""
        reserve = len(self.city) * (SAFE - 1) if self.work() else 0
        safe = total(spare(self.city)) >= HIGHEST_ROLL + reserve
        return self.of_kind("consume") if safe else []

    def search(self) -> list[Move]:
        """Take a useful card that was seen in the row, or look for one when a dock beckons."""
        row, hand = self.view.zones["row"], self.view.zones[f"hand {self.seat}"]
        lacking = not any(card.face in self.style.sails_with for card in hand)

        def useful(face: str | None) -> bool:
            if kind_of(face):
                return (
                    not self.work() and self.s.stock[self.game.kind_made(self.seat, face or "")] > 0
                )
            if strength_of(face):
                return self.style.arms and not self.view.zones[f"dock {self.seat}"]
            return lacking and face in self.style.sails_with

        if found := [m for m in self.of_kind("acquire") if useful(row[m.parts[0] - 1].face)]:
            return found
        tempted = lacking and any(self.prospects(stance) for stance in self.style.sails_with)
        return (
            self.of_kind("explore") if tempted and self.s.pawns[self.seat] < WORTH_A_SEARCH else []
        )

    def work(self) -> list[Move]:
        return self.of_kind("produce")

    # A voyage

    def response(self) -> Move:
        """Leave an offer for a voyager whom this style would trade with, and shelter the rest."""
        voyager = self.s.trip.voyager
        trusted = self.offer and self.s.last_stance[voyager] != HOSTILE
        safe = [
            move
            for move in self.of_kind("shelter")
            if move.parts[1] + self.city.get(move.parts[0], 0) >= SAFE
            and not (trusted and move.parts[0] in self.made)
        ]
        return max(safe, key=lambda move: move.parts[1], default=Move("wait"))

    def destination(self) -> Move:
        stance = self.view.zones["voyage"][0].face or ""
        visits = {move.parts[0]: move for move in self.of_kind("visit")}
        best = (visits[seat] for seat in self.prospects(stance) if seat in visits)
        return next(best, Move("call off"))


def stay_at_home(view: View[Sea], rng: Random) -> Move:
    """Produces for its own city, consumes when that is safe, and fights any visitor."""
    return Captain(view, Style(lambda s, seat: HOSTILE)).decide(rng)


def trader(view: View[Sea], rng: Random) -> Move:
    """Keeps an offer at its dock, sails for kinds that it lacks, and always cooperates."""
    return Captain(view, Style(lambda s, seat: COOPERATE, (COOPERATE,), offer=4)).decide(rng)


def raider(view: View[Sea], rng: Random) -> Move:
    """Offers nothing, arms in secret, sails against full docks, and is always hostile."""
    return Captain(view, Style(lambda s, seat: HOSTILE, (HOSTILE,), arms=True)).decide(rng)


def tit_for_tat(view: View[Sea], rng: Random) -> Move:
    """Trades at first, then meets each player with the stance that player last showed."""
    style = Style(lambda s, seat: s.last_stance[seat] or COOPERATE, (COOPERATE, HOSTILE), offer=4)
    return Captain(view, style).decide(rng)


def suggest(view: View[Sea]) -> Move | None:
    """Goods go to the city, the most plentiful are spent first, and every army fights."""
    if view.actor is None or view.actor < 0 or not view.legal():
        return None
    return Steward(view).routine()


BOTS = {
    "stay-at-home": stay_at_home,
    "trader": trader,
    "raider": raider,
    "tit-for-tat": tit_for_tat,
}
