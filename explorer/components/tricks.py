"""Tricks, with following suit and trumps."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from explorer.components.component import Component, Step
from explorer.components.hands import add_hands, take
from explorer.components.packs import column, suit_of
from explorer.engine import EVERYONE, Card, Move, Must, State, decision, obliges
from explorer.text.wording import unknown


@dataclass
class TrickPlay:
    """Who led the present trick, the trump suit, and the tricks that each seat has won."""

    leader: int
    trump: Any
    won: list[int]

    def drawn(self, name: str) -> dict[str, object]:
        trump = {} if self.trump is None else {"trump": self.trump}
        return {"leader": self.leader, **trump, "tricks": self.won}


class Tricks(Component):
    """`trick = Tricks()` plays the hands out in the zone "trick", and to "won 0", "won 1"...

    `suit` and `rank` are functions of a card, or columns of the card list. By default the suit
    is read from the face, and a card outranks those that come before it in the pack.
    """

    def __init__(
        self,
        *,
        follow: bool = True,
        suit: Callable[[Card], Any] | str = suit_of,
        rank: Callable[[Card], Any] | str | None = None,
        hand: str = "hand",
        move: str = "play",
        text: str = "",
    ) -> None:
        super().__init__(text)
        self.follow, self._suit, self._rank = follow, suit, rank
        self.hand, self.move = hand, move

    def rule_text(self) -> str:
        return (
            "Each player in turn plays a card. The highest card of the suit that was led wins "
            "the trick. In a game with trumps, the highest trump beats it. The winner leads next."
        )

    def methods(self, owner: type) -> dict[str, Step]:
        name, kind, hand = self.name, self.move, self.hand

        @decision("play a card", self.rule)
        def moves(game: Any, s: State, seat: int) -> list[Move]:
            return [Move(kind, card) for card in s.table[f"{hand} {seat}"]]

        def play(game: Any, s: State, seat: int, card: Card) -> None:
            getattr(game, name)(s, seat, card)

        @obliges(kind)
        def follow_suit(game: Any, s: State, seat: int) -> Any:
            """A player who holds a card of the suit that was led must play one."""
            return getattr(game, name).duty(s, seat)

        made: dict[str, Step] = {f"{name}_moves": moves}
        made |= {} if (method := Move(kind).method) == name else {method: play}
        return made | ({"follow_suit": follow_suit} if self.follow else {})

    def add(self, s: State) -> None:
        """Make the zones, in `setup`, and the hands if they are missing."""
        add_hands(self.game, s, self.hand)
        s.table.add(self.name, seen_by=EVERYONE, drawn="row")
        for seat in range(self.game.players):
            s.table.add(f"won {seat}", seen_by=EVERYONE, drawn="pile")
        self._keep(s, TrickPlay(0, None, [0] * self.game.players), TrickPlay)

    def start(
        self,
        s: State,
        leader: int,
        then: Step | None = None,
        *args: Any,
        trump: Any = None,
        seats: Iterable[int] | None = None,
        after_trick: Step | None = None,
    ) -> None:
        """Queue tricks until the leader's hand is empty, and then `then(s, *args)`.

        `after_trick(s, winner, cards)` runs after each. The tricks won count from 0 again.
        """
        self._made(s, self.name)
        if self._seat(leader) not in (playing := self._seats(seats)):
            raise ValueError("The leader must be one of the seats that play.")
        s.then(self._start, leader, trump)
        s.then(self._lead, playing, after_trick and self._step(after_trick))
        if then:
            s.then(self._step(then), *args)

    # What rules ask

    def won(self, s: State) -> list[int]:
        """How many tricks each seat has won since `start`."""
        return self._field(s, TrickPlay, "add(s)").won

    def cards(self, s: State) -> Sequence[Card]:
        """The present trick, from the lead on."""
        return s.table[self._made(s, self.name)]

    def led(self, s: State) -> Any:
        """The suit that was led, or None before the lead."""
        return self.suit(cards[0]) if (cards := self.cards(s)) else None

    def suit(self, card: Card) -> Any:
        return self._read(self._suit, card)

    def rank(self, card: Card) -> Any:
        return self._pack[card] if self._rank is None else self._read(self._rank, card)

    def _read(self, how: Callable[[Card], Any] | str, card: Card) -> Any:
        return how(card) if callable(how) else column(self.game, card, how)

    def best(self, cards: Sequence[Card], trump: Any = None) -> int:
        """The place of the card that wins. Of equal cards, the first does."""
        led = self.suit(cards[0])

        def strength(at: int) -> tuple[Any, ...]:
            suit = self.suit(cards[at])
            if suit != led and (trump is None or suit != trump):
                return (0,)
            return 1 if suit == led else 2, self.rank(cards[at])

        return max(range(len(cards)), key=strength)

    @cached_property
    def _pack(self) -> dict[Card, int]:
        return {card: place for place, card in enumerate(self.game.setup().table.pack)}

    @cached_property
    def _suits(self) -> dict[Any, frozenset[Card]]:
        suits: dict[Any, set[Card]] = {}
        for card in self._pack:
            with suppress(LookupError, ValueError):  # a card of another kind, such as a role
                suits.setdefault(self.suit(card), set()).add(card)
        return {suit: frozenset(cards) for suit, cards in suits.items()}

    def duty(self, s: State, seat: int) -> Must | None:
        if not self.follow or not s.table[self.name]:
            return None
        led = self.led(s)
        return Must(f"{self.hand} {seat}", self._suits[led], f"You must follow suit: {led}.")

    # The steps

    def __call__(self, s: State, seat: int, card: Card) -> None:
        """The move's effect."""
        verb = "plays" if s.table[self.name] else "leads"
        played = take(s, f"{self.hand} {seat}", card, self.name)
        s.say(self.rule, "{seat} {verb} {card}.", seat=seat, verb=verb, card=played)

    def _start(self, s: State, leader: int, trump: Any) -> None:
        if trump is not None and trump not in self._suits:
            raise unknown("trump suit", trump, self._suits)
        setattr(s, self.name, TrickPlay(leader, trump, [0] * self.game.players))
        if trump is not None:
            s.say(self.rule, "The trump suit is {trump}.", trump=trump)

    def _lead(self, s: State, seats: tuple[int, ...], after: Step | None) -> None:
        first = seats.index(getattr(s, self.name).leader)
        if s.table[f"{self.hand} {seats[first]}"]:
            ring = (*seats[first:], *seats[:first])
            ring = tuple(seat for seat in ring if s.table[f"{self.hand} {seat}"])
            for seat in ring:
                s.ask(seat, getattr(self.game, f"{self.name}_moves"))
            s.then(self._collect, ring, after)
            s.then(self._lead, seats, after)

    def _collect(self, s: State, ring: tuple[int, ...], after: Step | None) -> None:
        s.frame()
        play, cards = getattr(s, self.name), tuple(s.table[self.name])
        at = self.best(cards, play.trump)
        play.leader = winner = ring[at]
        play.won[winner] += 1
        s.table.move_all(self.name, f"won {winner}")
        s.say(self.rule, "{seat} wins the trick with {card}.", seat=winner, card=cards[at])
        if after:
            after(s, winner, cards)
