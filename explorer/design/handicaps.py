"""Bots made from other bots: restricted to some moves, careless, or with other whims."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.simulation.playing import Lineup
from explorer.engine import Bot, Move, View
from explorer.engine.rules.moves import Refusal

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


@dataclass(frozen=True)
class Restricted:
    """A bot that must always take a way, or may never, wherever it has the choice."""

    bot: Bot
    way: Way
    always: bool

    def __call__(self, view: View[Any], rng: Random) -> str:
        choice, legal = self.bot(view, rng), view.legal()
        allowed = [move for move in legal if self.way.fits(move) == self.always]
        if not allowed or len(allowed) == len(legal) or choice in allowed:
            return choice
        narrowed: Any = Narrowed(view, allowed)
        try:
            choice = self.bot(narrowed, rng)
        except Exception:  # a rule of thumb may count on the move that it has lost
            return rng.choice(allowed)
        return choice if choice in allowed else rng.choice(allowed)


@dataclass(frozen=True)
class Careless:
    """A bot that moves at random a share of the time. Each `whim` has a generator of its own."""

    bot: Bot
    share: float
    whim: int = 0

    def __call__(self, view: View[Any], rng: Random) -> str:
        own = Random(rng.getrandbits(64) + self.whim)
        return view.random_move(own) if own.random() < self.share else self.bot(view, own)


def seated(lineup: Lineup, side: Sequence[int], bot: Bot, name: str) -> Lineup:
    """The lineup with another bot for one side."""
    seats = range(lineup.game.players)
    bots = tuple(bot if seat in side else lineup.bots[seat] for seat in seats)
    return Lineup(lineup.game, bots, tuple(name if s in side else lineup.names[s] for s in seats))
