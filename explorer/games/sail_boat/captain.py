"""How a bot plays the draft, where a kind that has reached the city scores for good."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from explorer import Move, View
from explorer.games.sail_boat.handling import SAFE, Steward
from explorer.games.sail_boat.pieces import HOSTILE, Sea, kind_of, spare, strength_of, total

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
    repays: bool = False  # whether its stance depends on how the other has behaved


class Captain(Steward):
    def __init__(self, view: View[Sea], style: Style) -> None:
        super().__init__(view, style.offer)
        self.style = style
        if self.offer and self.retired():
            self.offer = 0

    def retired(self) -> bool:
        """Whether it has all the imports that it wants, or nothing left to offer for more."""
        imports = sum(n >= SAFE for kind, n in self.city.items() if kind not in self.made)
        return imports >= ENOUGH_IMPORTS or all(self.s.stock[kind] < SAFE for kind in self.made)

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in self.game.islanders(self.seat) if seat != self.seat]

    @property
    def lead(self) -> int:
        """Points ahead of the best rival, or behind if negative."""
        return self.s.points[self.seat] - max(self.s.points[seat] for seat in self.rivals)

    def decide(self, rng: Random) -> Move:
        if move := self.routine():
            return move
        if self.s.voyage is None:
            return self.action(rng)
        if self.of_kind("wait"):
            return self.response()
        if self.of_kind("call off"):
            return self.destination(rng)
        if self.of_kind("declare"):
            return Move("declare", self.stance(self.s.trip.voyager))
        return self.legal[0]  # a ransom: black cards come first

    def stance(self, seat: int) -> str:
        return self.style.stance(self.s, seat)

    # A turn

    def action(self, rng: Random) -> Move:
        for plan in (self.equip, self.land, self.sail, self.feast, self.search, self.work):
            if moves := plan():
                return moves[0]
        return self.idle(rng)

    def idle(self, rng: Random) -> Move:
        """Wait, without risking a reset."""
        for kind in ("explore", "move", "acquire", "hide"):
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
            if self.stance(seat) == stance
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

    def destination(self, rng: Random) -> Move:
        stance = self.view.zones["voyage"][0].face or ""
        visits = {move.parts[0]: move for move in self.of_kind("visit")}
        best = (visits[seat] for seat in self.prospects(stance) if seat in visits)
        return next(best, Move("call off"))
