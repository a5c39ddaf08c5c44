"""Looking back over a line: what the seats believed, and when the scores moved."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from explorer.engine import CHANCE, REFEREE, View
from explorer.engine.play.aims import aim_of
from explorer.engine.play.node import Node

MAX_STEPS = 45


class Guess(NamedTuple):
    """What a zone held at a step, and the mean chance that each seat gave to those faces."""

    step: int
    round: int | None
    zone: str
    truth: tuple[str, ...]
    chances: tuple[Fraction | float, ...]


def guesses(line: Sequence[Node]) -> list[Guess]:
    """The referee's comparison of beliefs with the truth, at steps spread along a line."""
    found = []
    steps = [i for i, node in enumerate(line) if node.position.actor not in (None, CHANCE)]
    for step in steps[:: -(-len(steps) // MAX_STEPS) or 1]:
        position = line[step].position
        truth: View[Any] = View(position, REFEREE)
        for zone in position.game.secrets(truth):
            if faces := tuple(dict.fromkeys(card.face or "" for card in truth.zones[zone])):
                found.append((step, position, zone, faces))
    beliefs = {
        step: [position.known_to(seat).belief() for seat in range(position.game.players)]
        for step, position in {step: position for step, position, *_ in found}.items()
    }
    return [
        Guess(
            step,
            position.round(),
            zone,
            faces,
            tuple(sum(b.odds(zone)[face] for face in faces) / len(faces) for b in beliefs[step]),
        )
        for step, position, zone, faces in found
    ]


class Swing(NamedTuple):
    """A step at which the scores changed."""

    step: int
    round: int | None
    scores: tuple[float, ...]
    gains: tuple[float, ...]
    new_leader: Sequence[int]  # a side that took the lead alone here, or empty


def swings(line: Sequence[Node]) -> list[Swing]:
    found, before, game = [], line[0].position.scores(), line[0].position.game
    aim = aim_of(game)
    leader: Sequence[int] = ()
    for step, node in enumerate(line):
        scores = node.position.scores()
        if scores != before:
            ahead = aim.leader(scores) if len(game.contests) == 1 and not aim.dealt else None
            new = ahead if ahead and ahead != leader else ()
            leader = new or leader
            gains = tuple(now - then for now, then in zip(scores, before, strict=True))
            found.append(Swing(step, line[step - 1].position.round(), scores, gains, new))
        before = scores
    return found
