"""Seeded random games for the checks to look at."""

from collections.abc import Container, Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

from explorer.analysis.what_if.replay import way_to
from explorer.authoring.checks.faults import crash
from explorer.bots.aimless import wandering
from explorer.engine import CHANCE, SPECTATOR, Game, Timeline, View
from explorer.engine.play.node import Node
from explorer.engine.play.play_out import finish, until
from explorer.engine.play.timeline import play_out_on
from explorer.engine.rules.streams import stream

MAX_DECISIONS = 5_000
SAMPLED_GAMES, SAMPLED_DECISIONS = 2, 8


def viewers(game: Game[Any]) -> list[int]:
    return [*range(game.players), SPECTATOR]


def playout(
    game: Game[Any],
    seed: int,
    limit: int = MAX_DECISIONS,
    script: Sequence[str] | None = None,
    attempt: int = 0,
) -> Timeline:
    """A game of random moves, or of those of a script that are legal. An error is a Fault."""
    timeline, rng = None, stream(seed, "check", *[attempt] * bool(attempt))
    try:
        timeline = game.start(seed)
        for move in script or ():
            if not timeline.why_not(move):
                timeline.play(move)
        if script is None:
            finish(play_out_on(timeline, until(limit, wandering(rng))))
        timeline.legal()
    except Exception as error:
        raise crash(error, game, seed, timeline.node if timeline else None) from None
    return timeline


def nodes_of(timeline: Timeline) -> list[Node]:
    """Every node from the root to the cursor, chance steps included."""
    return way_to(timeline.node)


def some_decisions(timeline: Timeline, count: int) -> Iterator[Node]:
    nodes = [node for node in nodes_of(timeline) if node.position.actor not in (None, CHANCE)]
    yield from stream(timeline.seed, "some").sample(nodes, min(count, len(nodes)))


class Reach(NamedTuple):
    """How far the checks ask for odds. Sampled ones are slow, so they get a few early positions."""

    seeds: Container[int] | None = None
    decisions: float = inf

    @classmethod
    def of(cls, played: Sequence[Timeline]) -> "Reach":
        for node in played[0].line() if played[0].game._odds != "told" else ():
            if not View[Any](node.position, SPECTATOR).belief().exact:
                seeds = [timeline.seed for timeline in played[:SAMPLED_GAMES]]
                return cls(seeds, node.position.decisions + SAMPLED_DECISIONS)
        return cls()

    def covers(self, timeline: Timeline, node: Node) -> bool:
        mine = self.seeds is None or timeline.seed in self.seeds
        return mine and node.position.decisions <= self.decisions


EVERYWHERE = Reach()
