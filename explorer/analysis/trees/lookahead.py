"""Looking ahead from a view, over the worlds that its viewer thinks possible."""

from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property
from typing import Any

from explorer.engine import CHANCE, REFEREE, Move, View
from explorer.engine.narration.redaction import concealed, hidden_from
from explorer.engine.play.position import NotOffered, Position, after, events_since, observed
from explorer.engine.rules.streams import stream

SAMPLES = 12
SEED = 0
Worlds = list[tuple[Position, Fraction]]


class Prospect:
    """Positions that a viewer can't tell apart, with their weights, and what may follow."""

    def __init__(self, worlds: Worlds, viewer: int, exact: bool = True) -> None:
        self.worlds, self.viewer, self.exact = worlds, viewer, exact
        self.position = worlds[0][0]

    @classmethod
    def of(cls, view: View[Any]) -> "Prospect":
        """Every world that fits a view, or a seeded sample of them. The truth plays no part."""
        if view.seat is REFEREE or not view.has_secrets:
            return cls([(view.imagine({}), Fraction(1))], view.seat)
        try:
            belief, rng = view.belief(), stream(SEED, "look ahead")
        except NotOffered:
            return Blind(view)
        every = belief.worlds(2 * SAMPLES)
        worlds = every or [(belief.sample(rng), Fraction(1)) for _ in range(SAMPLES)]
        return cls([(view.imagine(w), p) for w, p in worlds], view.seat, every is not None)

    @cached_property
    def moves(self) -> dict[Move, list[tuple[Position, Fraction, Move]]]:
        """Each move as the viewer would see it, with the worlds that allow it."""
        found: dict[Move, list[tuple[Position, Fraction, Move]]] = {}
        actor = self.position.actor
        own = self.viewer in (actor, REFEREE)
        for position, weight in self.worlds:
            # A seat's own moves are the same in all its worlds.
            legal = self.position.legal() if own else position.legal()
            secret, odds = sum(move.secret for move in legal), position.chances()
            for move in legal:
                if not hidden_from(move, actor, self.viewer):
                    found.setdefault(move, []).append((position, weight * odds.get(move, 1), move))
                elif actor is not CHANCE:
                    found.setdefault(concealed(move), []).append((position, weight / secret, move))
        return found

    @cached_property
    def chances(self) -> dict[Move, Fraction]:
        """At a chance step, each outcome's chance over all the worlds."""
        moves = self.moves if self.position.actor is CHANCE else {}
        total = sum(weight for _, weight in self.worlds)
        return {m: sum((w for _, w, _ in ways), Fraction(0)) / total for m, ways in moves.items()}

    def after(self, move: Move) -> list[tuple[str, Fraction, "Prospect"]]:
        """What the viewer may see after a move: each result's words, share and prospect."""
        results: dict[Hashable, Worlds] = {}
        events: dict[Hashable, list[str]] = {}
        for position, weight, real in self.moves[move][: 4 * SAMPLES]:
            later = after(position, real)
            key = observed(later, self.viewer, position)
            results.setdefault(key, []).append((later, weight))
            if key not in events:
                events[key] = list(map(str, events_since(later, self.viewer, position)))
        shared = set.intersection(*map(set, events.values())) if len(events) > 1 else set()
        total = sum(weight for worlds in results.values() for _, weight in worlds)
        exact = self.exact and len(self.moves[move]) <= 4 * SAMPLES
        return [
            (
                " ".join(text for text in events[key] if text not in shared),
                sum((weight for _, weight in worlds), Fraction(0)) / total,
                Prospect(worlds, self.viewer, exact),
            )
            for key, worlds in results.items()
        ]


class Blind(Prospect):
    """A view with no worlds to look ahead in: its own moves, and nothing of what follows."""

    def __init__(self, view: View[Any]) -> None:
        super().__init__([(view.imagine({}), Fraction(1))], view.seat, exact=False)
        self.moves = {move: [] for move in view.legal()}
        odds = self.position.chances()
        self.chances = {move: odds[move] for move in self.moves if move in odds}

    def after(self, move: Move) -> list[tuple[str, Fraction, Prospect]]:
        return []
