"""Cards on offer: a row that refills, and piles of like cards."""

from collections.abc import Sequence
from typing import Any

from explorer.components.component import Component, zone_of
from explorer.components.decks import Deck
from explorer.components.hands import take
from explorer.components.packs import Cards, as_cards
from explorer.engine import EVERYONE, Card, Move, Sight, State
from explorer.text.wording import unknown


class Market(Component):
    """`market = Market(5)` gives a face-up row "market", which refills from "market deck".

    `deck` names a `Deck` of the game to refill from instead, with its reshuffles. The cards
    `slide` left to close a gap, so the oldest is at place 0, or else a new one fills the gap.
    """

    def __init__(
        self, size: int = 5, *, deck: str = "", slide: bool = True, text: str = ""
    ) -> None:
        super().__init__(text)
        self.size, self.deck, self.slide = size, deck, slide

    def rule_text(self) -> str:
        how = "the others slide up and a new one joins the end" if self.slide else "it is replaced"
        return f"A row of {self.size} cards lies face up in the {self.words}. When one goes, {how}."

    def add(self, s: State, cards: Cards | None = None) -> None:
        """Make the row, in `setup`, and queue its filling. Give `cards` unless it has a deck."""
        if (cards is None) != bool(self.deck):
            raise ValueError(f"self.{self.name} needs either cards here, or a deck= of the game.")
        if cards is not None:
            s.table.add(f"{self.name} deck", as_cards(cards), drawn="pile")
            s.shuffle(f"{self.name} deck")
        s.table.add(self.name, seen_by=EVERYONE, drawn="row")
        self.refill(s)

    def cards(self, s: State) -> Sequence[Card]:
        return s.table[self._made(s, self.name)]

    def moves(self, s: State, kind: str, *more: Any) -> list[Move]:
        """A move for each card on offer."""
        return [Move(kind, card, *more) for card in self.cards(s)]

    def take(
        self, s: State, seat: int, card: Card | str | int, to: str = "hand", *, refill: bool = True
    ) -> Sight:
        """Move a card, or the one at a place, to the seat's zone `to`, and queue the refill."""
        row = [each.face for each in self.cards(s)]
        if not isinstance(card, int) and str(card) not in row:
            raise unknown(f"card of the {self.words}", str(card), row)
        gap = card if isinstance(card, int) else row.index(str(card))
        sight = take(s, self.name, gap, zone_of(s, to, self._seat(seat)))
        s.say(self.rule, "{seat} takes {card}.", seat=seat, card=sight)
        if refill:
            s.then(self._refill, self.name, None if self.slide else gap % len(row))
        return sight

    def refill(self, s: State) -> None:
        """Queue turning up cards until the row is full, or none are left."""
        s.then(self._refill, self._made(s, self.name), None)

    def sweep(self, s: State, to: str, count: int | None = None) -> None:
        """Move the row, or its first `count` cards, to the zone `to`, and queue the refill."""
        if count := len(self.cards(s)[:count]):
            gone = s.table.deal(self.name, zone_of(s, to, None), count)
            s.say(self.rule, "Out of the {row}: {cards}.", row=self.words, cards=gone)
        self.refill(s)

    def _refill(self, s: State, row: str, gap: int | None) -> None:
        had = len(s.table[row])
        if had >= self.size:
            return
        if self.deck:
            deck = getattr(self.game, self.deck, None)
            if not isinstance(deck, Deck):
                raise ValueError(f"self.{self.name} refills from {self.deck}, which is no Deck.")
            if deck.left(s):
                deck.draw(s, None, self.size - had, self._laid, had, gap, to=row)
        elif s.table[f"{row} deck"]:
            self._laid(s, had, gap, s.table.deal(f"{row} deck", row, self.size - had))

    def _laid(self, s: State, had: int, gap: int | None, new: Sight) -> None:
        if gap is not None and gap < had:
            s.table.move(self.name, self.name, at=had, to=gap)
        if not self.deck:  # a Deck has said so itself
            s.say(self.rule, "New in the {row}: {cards}.", row=self.words, cards=new)


class Supply(Component):
    """`supply = Supply()` gives a face-up pile for each kind of card, in a zone of its name."""

    def rule_text(self) -> str:
        return f"The {self.words} has a face-up pile of each card. An empty pile stays empty."

    def add(self, s: State, cards: Cards) -> None:
        """Sort the cards into their piles, in `setup`."""
        piles: dict[str, list[Card]] = {}
        for card in as_cards(cards):
            piles.setdefault(card.face, []).append(card)
        for name, pile in piles.items():
            s.table.add(name, pile, seen_by=EVERYONE, drawn="pile")
        self._keep(s, Piles(tuple(piles)), Piles)
        s.say(self.rule, "The {supply} has {n:# pile}.", supply=self.words, n=len(piles))

    def names(self, s: State) -> list[str]:
        """The piles that still have cards."""
        return [name for name in self._field(s, Piles, "add(s, cards)") if s.table[name]]

    def empty(self, s: State) -> list[str]:
        """The piles that have run out."""
        return [name for name in self._field(s, Piles, "add(s, cards)") if not s.table[name]]

    def left(self, s: State, name: Card | str) -> int:
        """The cards in a pile. A card that never had a pile has none."""
        return len(s.table[str(name)]) if str(name) in s.table.zones else 0

    def moves(self, s: State, kind: str, *more: Any) -> list[Move]:
        """A move for each pile that has cards, with its name as the first part."""
        return [Move(kind, name, *more) for name in self.names(s)]

    def take(self, s: State, seat: int, name: Card | str, to: str = "discard") -> Sight:
        """Move a card, if its pile has one, to the seat's zone `to`."""
        if not self.left(s, name):
            s.say(self.rule, "There is no {name} left.", name=name)
            return Sight((), 0)
        sight = s.table.deal(str(name), zone_of(s, to, self._seat(seat)))
        s.say(self.rule, "{seat} takes {card}.", seat=seat, card=sight)
        return sight


class Piles(tuple[str, ...]):
    """The names of a supply's piles, which the board draws as piles and not as a field."""

    __slots__ = ()

    def drawn(self, name: str) -> dict[str, object]:
        return {}
