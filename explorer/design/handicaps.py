"""Bots made from other bots: restricted to some moves, careless, or with other whims."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, islice
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.simulation.playing import Lineup
from explorer.engine import Bot, Move, View
from explorer.engine.rules.moves import Refusal

FEW_MOVES = 9  # a kind with no more moves than this can be tried move by move
NO_WAYS = "No decision offers two kinds of move, or a few moves of one kind."


class Way(NamedTuple):
    """A kind of move, or one move of it."""

    kind: str
    move: str = ""

    def fits(self, move: Move) -> bool:
        return move.kind == self.kind and self.move in ("", move)

    def is_choice(self, legal: Sequence[Move]) -> bool:
        """Whether a player may both take it and leave it."""
        return len({self.fits(move) for move in legal}) == 2

    def __str__(self) -> str:
        return self.move or self.kind


class Narrowed:
    """A view in which only some of the moves are on offer."""

    def __init__(self, view: View[Any], allowed: list[Move]) -> None:
        self._view, self._allowed = view, allowed

    def __getattr__(self, name: str) -> Any:
        return getattr(self._view, name)

    def legal(self) -> list[Move]:
        return self._allowed[:]

    candidates = legal

    def random_move(self, rng: Random) -> Move:
        return rng.choice(self._allowed)

    def why_not(self, move: object) -> list[Refusal]:
        return [] if move in self._allowed else [Refusal("restricted", "Not in this trial.")]


class Restriction(NamedTuple):
    """Always take a way, or never. A `stand_in` replaces the bot's own second choice: it is a way
    to prefer, or another bot to ask."""

    way: Way
    always: bool
    stand_in: Way | Bot | None = None

    def __str__(self) -> str:
        return f"{'always' if self.always else 'never'} “{self.way}”"


@dataclass(eq=False)
class Restricted:
    """A bot under a `Restriction`, wherever it has the choice. It notes how it had to choose."""

    bot: Bot
    way: Way
    always: bool
    stand_in: Way | Bot | None = None
    left: set[Way] = field(default_factory=set)  # some of each kind's moves that it chose among
    guessed: bool = False

    def __call__(self, view: View[Any], rng: Random) -> str:
        choice, legal = self.bot(view, rng), view.legal()
        allowed = [move for move in legal if self.way.fits(move) == self.always]
        if not allowed or len(allowed) == len(legal) or _meant(view, choice, legal) in allowed:
            return choice
        if len(allowed) > 1:
            for _, moves in groupby(allowed, lambda move: move.kind):
                self.left.update(Way(m.kind, str(m)) for m in islice(moves, FEW_MOVES + 1))
        if isinstance(self.stand_in, Way):
            allowed = [move for move in allowed if self.stand_in.fits(move)] or allowed
        return allowed[0] if len(allowed) == 1 else self._second_choice(view, allowed, rng)

    def _second_choice(self, view: View[Any], allowed: list[Move], rng: Random) -> str:
        bot = self.stand_in if callable(self.stand_in) else self.bot
        if choice := choice_among(bot, view, allowed, rng):
            return choice
        self.guessed = True
        return rng.choice(allowed)


def choice_among(bot: Bot, view: View[Any], allowed: list[Move], rng: Random) -> Move | None:
    """A bot's choice if only these moves were on offer. None if it makes none of them."""
    narrowed: Any = Narrowed(view, allowed)
    with suppress(Exception):  # a rule of thumb may count on the move that it has lost
        choice = bot(narrowed, rng)
        meant = choice if choice in allowed else _meant(view, choice, view.legal())
        return allowed[allowed.index(meant)]  # type: ignore[arg-type]
    return None


def _meant(view: View[Any], choice: str, legal: Sequence[Move]) -> str | None:
    """The move that a bot's text names, which may be spelt in another way."""
    if choice in legal or view.why_not(choice):
        return choice
    world = view.belief().sample(Random(0)) if view.has_secrets else {}
    return view.imagine(world).judge(choice)[0]


@dataclass(frozen=True)
class Careless:
    """A bot that moves at random a share of the time. Each `whim` has a generator of its own."""

    bot: Bot
    share: float
    whim: int = 0

    def __call__(self, view: View[Any], rng: Random) -> str:
        own = Random(rng.getrandbits(64) + self.whim)
        return view.random_move(own) if own.random() < self.share else self.bot(view, own)


@dataclass(frozen=True)
class RandomStart:
    """A bot that moves at random in a game's first `decisions`."""

    bot: Bot
    decisions: int

    def __call__(self, view: View[Any], rng: Random) -> str:
        return view.random_move(rng) if view._decisions < self.decisions else self.bot(view, rng)


def seated(lineup: Lineup, side: Sequence[int], bot: Bot, name: str) -> Lineup:
    """The lineup with another bot for one side."""
    seats = range(lineup.game.players)
    bots = tuple(bot if seat in side else lineup.bots[seat] for seat in seats)
    return Lineup(lineup.game, bots, tuple(name if s in side else lineup.names[s] for s in seats))
