"""Seeded random games for the checks to look at."""

from collections.abc import Iterator
from typing import Any

from explorer.analysis.bots import any_move
from explorer.engine import CHANCE, SPECTATOR, Game, Timeline
from explorer.engine.chance import stream
from explorer.engine.node import Node

MAX_DECISIONS = 5_000


class Fault(Exception):
    """A game failed a check."""


def viewers(game: Game[Any]) -> list[int]:
    return [*range(game.players), SPECTATOR]


def playout(game: Game[Any], seed: int) -> Timeline:
    timeline, rng = game.start(seed), stream(seed, "check")
    while timeline.actor is not None and timeline.node.position.decisions < MAX_DECISIONS:
        timeline.play(any_move(timeline.node.position, rng))
    return timeline


def nodes_of(timeline: Timeline) -> list[Node]:
    """Every node from the root to the cursor, chance steps included."""
    return list(timeline.node.upward())[::-1]


def some_decisions(timeline: Timeline, count: int) -> Iterator[Node]:
    nodes = [node for node in nodes_of(timeline) if node.position.actor not in (None, CHANCE)]
    yield from stream(timeline.seed, "some").sample(nodes, min(count, len(nodes)))


def where(timeline: Timeline, node: Node) -> str:
    """How to get to a node again."""
    moves = [
        str(n.move) for n in node.upward() if n.parent and n.parent.position.actor is not CHANCE
    ]
    shown = f"{'..., ' * (len(moves) > 6)}{', '.join(moves[5::-1])}"
    return f"(seed {timeline.seed}, after {len(moves)} moves{': ' * bool(moves)}{shown})"
