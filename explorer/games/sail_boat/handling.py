"""Sensible ways to handle goods, shared by the bots and by the panel's default."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import cast

from explorer import Move, View
from explorer.games.sail_boat.pieces import CITY, DOCK, DONE, WAREHOUSE, Pile, Sea, total
from explorer.games.sail_boat.rules import SailBoat

SAFE = 2  # of a kind in the city, to survive a neighbour's 1


class Steward:
    """One seat's goods. `offer` is how many of its own it likes to keep at the dock."""

    def __init__(self, view: View[Sea], offer: int = 0) -> None:
        self.view, self.s, self.offer = view, view.state, offer
        self.game = cast("SailBoat", view.game)
        self.seat = view.featured_seat or 0  # the referee asks on the actor's behalf
        self.city, self.dock = self.s.city(self.seat), self.s.dock(self.seat)
        self.legal = view.legal()

    @cached_property
    def made(self) -> set[str]:
        cards = self.view.zones[f"production {self.seat}"]
        return {self.game.kind_made(self.seat, card.face or "") for card in cards}

    def of_kind(self, *kinds: str) -> list[Move]:
        return [move for move in self.legal if move.kind in kinds]

    def renewable(self, kind: str) -> bool:
        return kind in self.made and self.s.stock[kind] > 0

    def spoils(self, kind: str) -> bool:
        """Whether a kind is an import that won't be kept, so that a lone good is no danger."""
        return self.game.is_fleeting(self.s, self.seat, kind)

    def plenty(self, kind: str) -> float:
        """How easily the city can do without one good of a kind."""
        if self.spoils(kind):
            return inf
        count = self.city.get(kind, 0)
        return count + (1.5 if count > SAFE and self.renewable(kind) else 0)

    def appeal(self, seat: int) -> int:
        """What a dock's goods would add: most of all, enough of a kind that the city lacks."""
        dock = self.s.dock(seat)
        return total(dock) + 3 * sum(n >= SAFE and k not in self.city for k, n in dock.items())

    def take(self) -> Move:
        def merit(move: Move) -> tuple[bool, int]:
            kind, place, _ = move.parts
            exported = self.dock.get(kind, 0) < self.offer // 2 and kind != "see-through"
            return place == (DOCK if exported else CITY), -self.city.get(kind, 0)

        return max(self.legal, key=merit)

    def worth_landing(self, pile: Pile) -> bool:
        """Whether a pile belongs in the city. A lone good there would invite a reset."""
        has = self.s.goods[self.seat][pile.place].get(pile.kind, 0)
        on_offer = self.offer and pile.place == DOCK and pile.kind in self.made
        enough = has + self.city.get(pile.kind, 0) >= SAFE or self.spoils(pile.kind)
        return pile.place != CITY and enough and not on_offer

    def landings(self) -> list[Pile]:
        places = self.s.goods[self.seat]
        piles = (Pile(kind, place) for place in (DOCK, WAREHOUSE) for kind in places[place])
        return [pile for pile in piles if self.worth_landing(pile)]

    def shift(self) -> Move:
        shifts = self.of_kind("shift")
        inward = [m for m in shifts if m.parts[1] == CITY and self.worth_landing(m.parts[0])]
        if inward:
            return max(inward, key=lambda move: move.parts[2])
        if DONE in self.legal:
            return DONE
        single = [move for move in shifts if move.parts[2] == 1 and move.parts[1] != CITY]
        return max(single, key=lambda m: (m.parts[1] == DOCK, self.plenty(m.parts[0].kind)))

    def loot(self, moves: Sequence[Move]) -> Move:
        """The good that does most toward a new kind in the city."""

        def merit(move: Move) -> tuple[int, int]:
            kind = move.parts[0].kind if move.kind == "plunder" else move.parts[0]
            if self.spoils(kind):  # one of each is enough
                return 1, -self.city.get(kind, 0) - self.dock.get(kind, 0)
            return -self.city.get(kind, 0), self.dock.get(kind, 0)

        return max(moves, key=merit, default=DONE)

    def routine(self) -> Move | None:
        """The default for a step inside an action, or None at a real decision."""
        match self.legal[0].kind:
            case "take":
                return self.take()
            case "remove" | "pay":
                return max(self.legal, key=lambda move: self.plenty(move.parts[0]))
            case "shift":
                return self.shift()
            case "seize" | "plunder":
                return self.loot(self.of_kind("seize", "plunder"))
            case "use":
                return self.legal[0]
            case "explore on" | "done":
                return DONE
        return None
