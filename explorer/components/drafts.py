"""Cards played face down at the same time, and a draft that passes the hands on."""

from collections.abc import Iterable
from typing import Any

from explorer.components.component import Component, Step, zone_of
from explorer.components.hands import add_hands, pass_on, take
from explorer.engine import EVERYONE, Card, Move, State, decision


class SecretPlay(Component):
    """`play = SecretPlay()` has everyone lay a card face down, in "play 0", "play 1"...

    All are turned up together. Those that your rules leave there go on to the zone `to`.
    """

    def __init__(
        self, prompt: str = "", *, hand: str = "hand", to: str = "discard", text: str = ""
    ) -> None:
        super().__init__(text)
        self.prompt, self.hand, self.to = prompt or "lay a card face down", hand, to

    def rule_text(self) -> str:
        return "The players each lay a card from their hand face down. Then all are turned up."

    def methods(self, owner: type) -> dict[str, Step]:
        name, kind, hand = self.name, self.words, self.hand

        @decision(self.prompt, self.rule)
        def moves(game: Any, s: State, seat: int) -> list[Move]:
            return [Move(kind, card, secret=True) for card in s.table[f"{hand} {seat}"]]

        return {f"{name}_moves": moves}

    def add(self, s: State) -> None:
        """Make the zones, in `setup`, with the hands and the zone `to` if they are missing."""
        add_hands(self.game, s, self.hand)
        for seat in range(self.game.players):
            s.table.add(f"{self.name} {seat}", seen_by=seat, drawn="row")
        if self.to not in s.table.zones and f"{self.to} 0" not in s.table.zones:
            self._add_target(s)

    def _add_target(self, s: State) -> None:
        s.table.add(self.to, seen_by=EVERYONE, drawn="pile")

    def ask(self, s: State, then: Step, *args: Any, seats: Iterable[int] | None = None) -> None:
        """Queue a card from each seat that has one, and then `then(s, *args, {seat: card})`."""
        self._made(s, f"{self.name} 0")
        s.then(self._ask, self.name, self._seats(seats), self._step(then), args)

    def _ask(
        self, s: State, name: str, seats: tuple[int, ...], then: Step | None, args: tuple[Any, ...]
    ) -> None:
        # The last round's `then` may have queued this one, ahead of its clearing.
        shown = (seat for seat in self._seats(None) if s.table.is_revealed(f"{name} {seat}"))
        self._clear(s, name, tuple(shown))
        seats = tuple(seat for seat in seats if s.table[f"{self.hand} {seat}"])
        for seat in seats:
            s.ask(seat, getattr(self.game, f"{name}_moves"))
        s.then(self._turn_up, name, seats, then, args)
        s.then(self._clear, name, seats)

    def __call__(self, s: State, seat: int, card: Card) -> None:
        """The move's effect."""
        laid = take(s, f"{self.hand} {seat}", card, f"{self.name} {seat}")
        s.say(self.rule, "{seat} lays {card}.", seat=seat, card=laid)

    def _turn_up(
        self, s: State, name: str, seats: tuple[int, ...], then: Step | None, args: tuple[Any, ...]
    ) -> None:
        shown = {seat: s.table.reveal(f"{name} {seat}") for seat in seats}
        for seat, card in shown.items():
            s.say(self.rule, "{seat} turns up {card}.", seat=seat, card=card)
        s.frame()
        if then:
            then(s, *args, {seat: sight.card for seat, sight in shown.items()})

    def _clear(self, s: State, name: str, seats: tuple[int, ...]) -> None:
        for seat in seats:
            if s.table[zone := f"{name} {seat}"]:
                s.table.move_all(zone, zone_of(s, self.to, seat))
            s.table.cover(zone)


class Draft(SecretPlay):
    """`draft = Draft()` has everyone keep a card, in "kept 0", "kept 1"..., and pass the rest on.

    The kept cards lie face up, unless they are `hidden`.
    """

    def __init__(
        self,
        prompt: str = "",
        *,
        hand: str = "hand",
        to: str = "kept",
        hidden: bool = False,
        text: str = "",
    ) -> None:
        super().__init__(prompt or "keep a card", hand=hand, to=to, text=text)
        self.hidden = hidden

    def rule_text(self) -> str:
        how = "face down" if self.hidden is True else "and show it"
        return f"At the same time, the players each keep a card {how}, and pass the rest on."

    def _add_target(self, s: State) -> None:
        for seat in range(self.game.players):
            seen_by = seat if self.hidden else EVERYONE
            s.table.add(f"{self.to} {seat}", seen_by=seen_by, held=self.hidden, drawn="row")

    def start(
        self,
        s: State,
        then: Step | None = None,
        *args: Any,
        direction: int = 1,
        picks: int | None = None,
        after_pick: Step | None = None,
    ) -> None:
        """Queue picks until the hands are empty, or `picks` of them, and then `then(s, *args)`.

        `after_pick(s, {seat: card})` runs as each set of cards is turned up.
        """
        self._made(s, f"{self.name} 0")
        if after_pick and self.hidden:
            raise ValueError("A hidden draft turns up no cards, so it takes no after_pick.")
        s.then(self._pick, self.name, direction, picks, after_pick and self._step(after_pick))
        if then:
            s.then(self._step(then), *args)

    def _cards_left(self, s: State) -> bool:
        return any(s.table[f"{self.hand} {seat}"] for seat in range(self.game.players))

    def _pick(
        self, s: State, name: str, direction: int, picks: int | None, after: Step | None
    ) -> None:
        if picks != 0 and self._cards_left(s):
            self._ask(s, name, self._seats(None), after, ())
            s.then(self._pass, name, direction, picks and picks - 1, after)

    def _pass(self, s: State, name: str, direction: int, picks: int | None, *after: Any) -> None:
        if picks != 0 and self._cards_left(s):
            pass_on(s, self.rule, self.hand, self._seats(None), direction)
            self._pick(s, name, direction, picks, *after)

    def _turn_up(self, s: State, *how: Any) -> None:
        if not self.hidden:
            super()._turn_up(s, *how)
