"""Choices made at the same time and in secret, and votes."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from explorer.components.component import Component, Step
from explorer.engine import Move, State, decision, seat_name
from explorer.engine.rules.ranking import highest
from explorer.text.wording import listed, quoted, unknown

Offer = Iterable[Hashable] | Callable[[Any, int], Iterable[Hashable]]
TOLD = {
    "all": "Then all are shown.",
    "counts": "Then the totals are told, but not who chose what.",
    "nothing": "The choices are never shown.",
}


def seat_moves(kind: str, seats: Iterable[int], *more: Any, secret: bool = False) -> list[Move]:
    """A move for each seat, which reads "accuse Blue". A click on that seat's mat makes it."""
    rest = "".join(f" {part}" for part in more)
    return [
        Move(kind, seat, *more, text=f"{kind} {seat_name(seat)}{rest}", secret=secret)
        for seat in seats
    ]


@dataclass
class Choices:
    """Who has sealed a choice, and each seat's last choice that was shown."""

    sealed: list[bool]
    last: list[Any]
    asking: bool = False
    of_seats: bool = False

    def drawn(self, name: str) -> dict[str, object]:
        was = "last time " * self.asking
        notes = [
            "sealed" if sealed else "" if last is None else was + _read(last, self.of_seats)
            for sealed, last in zip(self.sealed, self.last, strict=True)
        ]
        return {name: notes} if self.asking or any(notes) else {}


def _read(choice: object, of_seats: bool) -> str:
    return seat_name(choice) if of_seats and type(choice) is int else str(choice)


class SecretChoice(Component):
    """`bid = SecretChoice("seal a bid")` asks everyone for a move such as "bid 5", unseen.

    `told` is what everyone learns afterwards: "all", the "counts" or "nothing". With `of_seats`,
    the numbers among the choices are seats, and read as their colours.
    """

    secret = True

    def __init__(
        self, prompt: str = "", *, told: str = "all", of_seats: bool = False, text: str = ""
    ) -> None:
        super().__init__(text)
        if told not in TOLD:
            raise unknown("told", told, TOLD)
        self.prompt, self.told, self.of_seats = prompt, told, of_seats

    def rule_text(self) -> str:
        what = self.prompt or f"choose a {self.words}"
        return f"At the same time and in secret, the players each {what}. {TOLD[self.told]}"

    def methods(self, owner: type) -> dict[str, Step]:
        name = self.name

        @decision(self.prompt or f"choose a {self.words}", self.rule)
        def moves(game: Any, s: State, seat: int, choices: Offer) -> Any:
            return getattr(game, name).moves(s, seat, choices)

        return {f"{name}_moves": moves}

    def ask(
        self,
        s: State,
        choices: Offer,
        then: Step,
        *args: Any,
        seats: Iterable[int] | None = None,
        heed: Iterable[int] | None = None,
    ) -> None:
        """Queue a choice by everyone, or by `seats`, and then `then(s, *args, {seat: choice})`.

        `choices` is a list or a range, or a method `(s, seat)` that gives a seat its own. With
        `heed`, only those seats' choices are kept: the others are asked so as to give nothing away.
        """
        if isinstance(choices, str | Mapping) or not (
            callable(choices) or isinstance(choices, Iterable)
        ):
            raise TypeError(
                f"The choices are a list, a range or a method (s, seat), not {quoted(choices)}."
            )
        if not isinstance(getattr(s, self.name, None), Choices):
            players = self.game.players
            made = Choices([False] * players, [None] * players, of_seats=self.of_seats)
            self._keep(s, made, Choices)
        offer = choices if callable(choices) or isinstance(choices, range) else tuple(choices)
        if heed is not None and self.told != "nothing":
            raise ValueError(f'To heed only some seats, declare {self.name} with told="nothing".')
        asked = self._seats(seats)
        heeded = asked if heed is None else self._seats(heed)
        s.then(self._open, self.name, *(seat for seat in asked if seat in heeded))
        for seat in asked:
            s.ask(seat, getattr(self.game, f"{self.name}_moves"), offer)
        s.then(self._close, self.name, self._step(then), args)

    def moves(self, s: State, seat: int, choices: Offer) -> list[Move]:
        kind, secret = self.words, self.secret
        return [
            seat_moves(kind, [choice], secret=secret)[0]
            if self.of_seats and type(choice) is int
            else Move(kind, choice, secret=secret)
            for choice in (choices(s, seat) if callable(choices) else choices)
        ]

    def _open(self, s: State, name: str, *heeded: int) -> None:
        getattr(s, name).asking = True
        setattr(s, f"_chosen_{name}", dict.fromkeys(heeded))

    def __call__(self, s: State, seat: int, choice: Hashable) -> None:
        """The move's effect."""
        if seat in (chosen := getattr(s, f"_chosen_{self.name}")):
            chosen[seat] = choice
        shown, words = getattr(s, self.name), _read(choice, self.of_seats)
        if self.secret:
            shown.sealed[seat] = True
            s.say(self.rule, "{seat} has chosen.", seat=seat)
            if self.told != "all":
                s.whisper(seat, self.rule, "{seat} chose {it}.", seat=seat, it=words)
        else:
            shown.last[seat], shown.asking = choice, False
            self._say(s, seat, choice)

    def _say(self, s: State, seat: int, choice: object) -> None:
        words = _read(choice, self.of_seats)
        s.say(self.rule, "{seat}: {what} {it}.", seat=seat, what=self.words, it=words)

    def _close(self, s: State, name: str, then: Step, args: tuple[Any, ...]) -> None:
        chosen, shown = getattr(s, f"_chosen_{name}"), getattr(s, name)
        setattr(s, f"_chosen_{name}", {})
        shown.asking, shown.sealed = False, [False] * self.game.players
        if self.told == "all":
            shown.last = [chosen.get(seat) for seat in range(self.game.players)]
            for seat, choice in chosen.items() if self.secret else ():
                self._say(s, seat, choice)
                s.disclose(seat)
        then(s, *args, self._result(s, chosen))

    def _result(self, s: State, chosen: dict[int, Any]) -> Any:
        if self.told == "counts":
            self._say_counts(s, _counted(chosen))
        return chosen

    def _say_counts(self, s: State, counts: Counter[Any]) -> None:
        totals = listed(f"{n} for {_read(each, self.of_seats)}" for each, n in counts.items())
        s.say(self.rule, "The count: {totals}.", totals=totals or "none")


def _counted(chosen: Mapping[int, Any]) -> Counter[Any]:
    """The commonest first, in an order that tells nothing of who chose what."""
    counts = Counter(chosen.values())
    return Counter(dict(sorted(counts.items(), key=lambda pair: (-pair[1], str(pair[0])))))


@dataclass
class Tally:
    """A vote's result. `counts[choice]` is 0 for a choice that got no votes."""

    votes: dict[int, Any]
    counts: Counter[Any]

    @property
    def leaders(self) -> list[Any]:
        """The choices with the most votes."""
        return highest(self.counts)

    @property
    def winner(self) -> Any:
        """The choice with the most votes, or None on a tie."""
        return self.leaders[0] if len(self.leaders) == 1 else None

    @property
    def majority(self) -> Any:
        """The choice with more than half of the votes, or None."""
        return self.winner if 2 * self.counts[self.winner] > len(self.votes) else None

    @property
    def passed(self) -> bool:
        """Whether more than half voted "yes"."""
        return bool(self.majority == "yes")


class Vote(SecretChoice):
    """As `SecretChoice`, but `then` gets a `Tally`. Unless `secret`, the seats vote aloud."""

    def __init__(
        self,
        prompt: str = "vote",
        *,
        secret: bool = True,
        told: str = "all",
        of_seats: bool = False,
        text: str = "",
    ) -> None:
        super().__init__(prompt, told=told, of_seats=of_seats, text=text)
        if not secret and told != "all":
            raise ValueError('Everyone hears a vote that is made aloud, so its told is "all".')
        self.secret = secret

    def rule_text(self) -> str:
        if self.secret:
            return f"The players vote at the same time, in secret. {TOLD[self.told]}"
        return "The players vote aloud, one after another."

    def _result(self, s: State, chosen: dict[int, Any]) -> Tally:
        tally = Tally(chosen, _counted(chosen))
        if self.told != "nothing":
            self._say_counts(s, tally.counts)
        return tally
