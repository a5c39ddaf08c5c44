"""What a viewer is told when looking back over a line."""

from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from explorer.coach.hindsight import Guess, Swing, guesses, swings
from explorer.engine import REFEREE, Timeline, View
from explorer.engine.narration.events import Event
from explorer.engine.play.node import Note
from explorer.match.notes import notes_aside

_guesses = lru_cache(maxsize=2)(guesses)


class Debrief(NamedTuple):
    status: str
    ending: str | None  # the id of the rule that ended the game
    verdict: list[Event]  # what that rule said
    swings: list[Swing]
    notes: list[tuple[int, Note]]  # with their steps
    notes_aside: list[tuple[int, Note]]  # on other lines
    has_cards: bool
    guesses: list[Guess] | None  # they name hidden cards, so only the referee has them

    def spans(self) -> list[tuple[Guess, Guess]]:
        """For each secret, the guess when it was new, and one three quarters through its life."""
        lives: dict[object, list[Guess]] = {}
        for guess in self.guesses or ():
            secret = guess.round, guess.zone, len(guess.truth) > 1 or guess.truth
            lives.setdefault(secret, []).append(guess)
        return [
            (life[0], life[len(life) * 3 // 4] if len(life[0].truth) == 1 else life[0])
            for life in lives.values()
        ]


def debrief(timeline: Timeline, viewer: int) -> Debrief:
    line = timeline.line()
    end: View[Any] = View(line[-1].position, viewer)
    rule = end.outcome.rule if end.outcome else None
    return Debrief(
        end.status,
        rule,
        list(takewhile(lambda event: event.rule == rule, end.recent(8)[::-1]))[::-1],
        swings(line),
        [(i, note) for i, node in enumerate(line) for note in node.notes if note.heard_by(viewer)],
        [(timeline.line(node).index(node), note) for node, note in notes_aside(timeline, viewer)],
        bool(end.zones),
        _guesses(tuple(line)) if viewer is REFEREE else None,
    )
