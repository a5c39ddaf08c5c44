"""A deck and its discard pile, which is shuffled in when the deck runs out."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any

from explorer.components.component import Component, Step, zone_of
from explorer.components.hands import add_hands, take, take_all
from explorer.components.packs import Cards, as_cards
from explorer.engine import EVERYONE, Card, Rule, Sight, State, seat_name
from explorer.text.wording import counted, listed


class Deck(Component):
    """`deck = Deck()` gives the zones "deck" and "discard", and hands to draw to.

    With `each`, every seat has its own: "deck 0", "discard 0". With `keep_top`, the last
    discard stays out of a reshuffle. With `hand=None`, no hands are made.
    """

    def __init__(
        self,
        *,
        each: bool = False,
        hand: str | None = "hand",
        discards: str = "",
        reshuffle: bool = True,
        keep_top: bool = False,
        text: str = "",
    ) -> None:
        super().__init__(text)
        self.each, self.hand, self.discards = each, hand, discards
        self.reshuffle, self.keep_top = reshuffle, keep_top

    def __set_name__(self, owner: type, name: str) -> None:
        self.discards = self.discards or f"{name} discard".removeprefix("deck ")
        super().__set_name__(owner, name)

    @property
    def _noun(self) -> str:
        return self.words if self.words.endswith(("deck", "pile", "bag")) else f"{self.words} deck"

    def rule_text(self) -> str:
        noun = self._noun
        start = f"Each player draws from their own {noun}" if self.each else "Cards are drawn"
        start += "." if self.each else f" from the shuffled {noun}."
        if self.reshuffle is False:
            return f"{start} It is not refilled."
        but = ", all but the top one," * (self.keep_top is True)
        return f"{start} When it runs out, the discards{but} are shuffled to make a new one."

    def _as_set_up(self, rule: Rule) -> Rule:
        """The rule, with the deal that the game's `setup` queues."""
        if self.text or not (dealt := self._first_deal()):
            return rule
        if len(dealt) == self.game.players and len({*dealt.values()}) == 1:
            deal = f"each player is dealt {counted(dealt[0], 'card')}"
        else:
            deal = listed(f"{seat_name(s)} is dealt {counted(n, 'card')}" for s, n in dealt.items())
        return replace(rule, text=f"At the start, {deal}. {rule.text}")

    def _first_deal(self) -> Counter[int]:
        dealt, game = Counter[int](), copy(self.game)
        with suppress(Exception):  # a fault is for `check`, or a real game, to report
            own = getattr(game, self.name)
            for step in game.setup()._queued:
                if type(step) is tuple and step[0] == own._draw:
                    _, seat, count, target, *_ = step[1]
                    if seat is not None and target != own.pile(seat):
                        dealt[seat] += count
                elif type(step) is tuple and step[0] == own._fill:
                    _, seat, size = step[1]
                    dealt[seat] = max(dealt[seat], size)
        return +dealt

    def add(self, s: State, cards: Cards, *, deal: int = 0) -> None:
        """Make the zones, in `setup`, and queue a shuffle and a `deal` of so many to each hand."""
        stock = as_cards(cards)
        if self.hand:
            add_hands(self.game, s, self.hand)
        for seat in range(self.game.players) if self.each else (None,):
            deck, pile = self.zone(seat), self.pile(seat)
            s.table.add(deck, stock, drawn="pile")
            if pile not in s.table.zones:
                s.table.add(pile, seen_by=EVERYONE, drawn="pile")
            s.table.add(f"{deck} set aside", drawn="if any")
            s.shuffle(deck)
        whose = "Each player's" if self.each else "The"
        words = "{whose} {deck} starts with {n:# card}."
        s.say(self.rule, words, whose=whose, deck=self._noun, n=len(stock))
        if deal:
            self.deal(s, deal)

    def zone(self, seat: int | None = None) -> str:
        """The name of the deck's zone."""
        return f"{self.name} {self._seat(seat)}" if self.each else self.name

    def pile(self, seat: int | None = None) -> str:
        """The name of the discards' zone. The last card in it is on top."""
        return f"{self.discards} {self._seat(seat)}" if self.each else self.discards

    def top(self, s: State, seat: int | None = None) -> Card | None:
        """The last discard."""
        pile = s.table[self._made(s, self.pile(seat))]
        return pile[-1] if pile else None

    def left(self, s: State, seat: int | None = None) -> int:
        """How many cards can still be drawn, with any reshuffle."""
        return len(s.table[self._made(s, self.zone(seat))]) + self._spare(s, self.pile(seat))

    def _spare(self, s: State, pile: str) -> int:
        return max(0, len(s.table[pile]) - self.keep_top) if self.reshuffle else 0

    def _hand(self, s: State, seat: int | None, zone: str | None) -> str:
        if not (zone := zone or self.hand):
            raise ValueError(f'self.{self.name} has no hands, so name the zone, as to="row".')
        return zone_of(s, zone, seat)

    def draw(
        self,
        s: State,
        seat: int | None,
        count: int = 1,
        then: Step | None = None,
        *args: Any,
        to: str | None = None,
    ) -> None:
        """Queue a draw of `count` cards, or all that are left, and then `then(s, *args, sight)`.

        They go to the seat's hand, or to the zone `to`. With None for the seat, nobody draws
        them: they are turned up there.
        """
        if not isinstance(count, int) or count < 0:
            raise ValueError(f"A draw takes a number of cards from 0 up, not {count!r}.")
        deck = self._made(s, self.zone(seat))
        target = self._hand(s, seat if seat is None else self._seat(seat), to)
        s.then(self._draw, deck, seat, count, target, then and self._step(then), args)

    def turn_up(
        self,
        s: State,
        then: Step | None = None,
        *args: Any,
        count: int = 1,
        seat: int | None = None,
    ) -> None:
        """Queue turning the top card onto the discards, and then `then(s, *args, sight)`."""
        self.draw(s, seat, count, then, *args, to=self.pile(seat))

    def deal(
        self, s: State, count: int, seats: Iterable[int] | None = None, *, to: str | None = None
    ) -> None:
        """Queue a draw of `count` cards by every seat."""
        for seat in self._seats(seats):
            self.draw(s, seat, count, to=to)

    def fill(self, s: State, seat: int, size: int) -> None:
        """Queue a draw that brings a hand up to `size` cards."""
        s.then(self._fill, self._hand(s, self._seat(seat), None), seat, size)

    def _fill(self, s: State, hand: str, seat: int, size: int) -> None:
        if len(s.table[hand]) < size:
            self.draw(s, seat, size - len(s.table[hand]))

    def _draw(self, s: State, deck: str, seat: int | None, count: int, *rest: Any) -> None:
        table, pile = s.table, self.pile(seat)
        if len(table[deck]) >= count or not self._spare(s, pile):
            self._deal(s, deck, seat, count, *rest)
            return
        # The deck's last cards wait on one side, so that the draw is one sight.
        if table[deck]:
            table.move_all(deck, f"{deck} set aside")
        if self.keep_top:
            table.move(pile, f"{deck} set aside", at=-1)
        whose = "{seat}'s" if self.each else "The"
        words = whose + " discards are shuffled into the {deck}: {n:# card}."
        s.say(self.rule, words, seat=seat or 0, deck=self.words, n=len(table[pile]))
        s.shuffle(deck, pile)
        s.then(self._put_back, deck, pile)
        s.then(self._deal, deck, seat, count, *rest)

    def _put_back(self, s: State, deck: str, pile: str) -> None:
        aside = f"{deck} set aside"
        if self.keep_top:
            s.table.move(aside, pile, at=-1)
        for place in range(len(s.table[aside])):
            s.table.move(aside, deck, to=place)

    def _deal(
        self,
        s: State,
        deck: str,
        seat: int | None,
        count: int,
        target: str,
        then: Step | None,
        args: tuple[Any, ...],
    ) -> None:
        sight = Sight((), 0)
        if count and s.table[deck]:
            sight = s.table.deal(deck, target, count)
            if seat is None:
                words = "From the {deck} to the {zone}: {cards}."
                if target == self.discards:
                    words = "Turned up from the {deck}: {cards}."
                s.say(self.rule, words, deck=self.words, zone=target, cards=sight)
            else:
                s.say(self.rule, "{seat} draws {cards}.", seat=seat, cards=sight)
        elif count:
            s.say(self.rule, "The {deck} has no card left to draw.", deck=self.words)
        if then:
            then(s, *args, sight)

    def discard(
        self,
        s: State,
        seat: int | None,
        card: Card | str | int | None = None,
        source: str | None = None,
    ) -> Sight:
        """Discard a card, the one at a place, or else all, from a hand or the zone `source`."""
        zone, pile = self._hand(s, seat, source), self._made(s, self.pile(seat))
        if card is None and not s.table[zone]:
            return Sight((), 0)
        sight = take_all(s, zone, pile) if card is None else take(s, zone, card, pile)
        if seat is None:
            s.say(self.rule, "To the discards: {cards}.", cards=sight)
        else:
            s.say(self.rule, "{seat} discards {cards}.", seat=seat, cards=sight)
        return sight

    def gather(self, s: State, *zones: str, deal: int = 0) -> None:
        """Queue a shuffle of the deck with its discards, the hands and `zones`, and a new deal.

        A name such as "won" stands for every seat's zone of that name.
        """
        names, everyone = (self.discards, *filter(None, [self.hand]), *zones), self._seats(None)
        for owner in everyone if self.each else (None,):
            seats = everyone if owner is None else (owner,)
            found = dict.fromkeys(zone_of(s, name, seat) for name in names for seat in seats)
            s.shuffle(self._made(s, self.zone(owner)), *found)
        s.then(self._gathered)
        if deal:
            self.deal(s, deal)

    def _gathered(self, s: State) -> None:
        for told in getattr(getattr(s, self.hand or "", None), "told", ()):
            told.clear()
        s.say(self.rule, "The cards are gathered and shuffled.")
