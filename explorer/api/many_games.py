"""Simulations of a game given by id, class or object."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from explorer.analysis.simulation import Comparison, Simulation, Sweep, study
from explorer.analysis.simulation.cluster import Cluster
from explorer.analysis.simulation.own_measures import Measures
from explorer.analysis.simulation.playing import Bots, Lineup
from explorer.analysis.statistics.verdicts import MARGIN
from explorer.api.finding import GameLike
from explorer.api.games import load
from explorer.engine import Game
from explorer.playtester import with_learned
from explorer.text.arguments import without_options


def _lineup(jobs: int | None, cluster: Cluster, game: Game[Any], bots: Bots) -> Lineup:
    """The name "learned" gives each set of rules a bot of its own, since players adapt."""
    return Lineup.of(game, with_learned(game, bots, jobs, cluster))


@without_options
def simulate(
    game: GameLike,
    games: int = 1000,
    bots: Bots = "random",
    seed: int = 0,
    jobs: int | None = None,
    *,
    margin: float = MARGIN,
    measures: Measures | None = None,
    cluster: Cluster = None,
) -> Simulation:
    """Let bots play many games. Game i depends on `seed` and i alone.

    `bots` is one, or one a seat: a name, or a function (view, rng) -> move. `jobs` is the number
    of workers, by default one a core. A verdict calls rates within `margin` no different.
    `measures` names functions of the referee's view of a game's end, to report with the rest.
    `cluster` is a Dask client or a scheduler's address to play on, with the same results.
    An interrupt ends the run, and returns the games that were played.
    """
    game = load(game)
    bots = with_learned(game, bots, jobs, cluster)
    return study.simulation(game, bots, games, seed, margin, measures).run(jobs, cluster)


@without_options
def compare(
    game_a: GameLike,
    game_b: GameLike,
    games: int = 1000,
    bots: Bots = "random",
    seed: int = 0,
    jobs: int | None = None,
    *,
    bots_b: Bots | None = None,
    margin: float = MARGIN,
    measures: Measures | None = None,
    cluster: Cluster = None,
) -> Comparison:
    """Simulate two games on the same seeds, and measure b minus a. `bots_b` changes b's bots."""
    a = _lineup(jobs, cluster, load(game_a), bots)
    b = _lineup(jobs, cluster, load(game_b), bots if bots_b is None else bots_b)
    return study.comparison(a, b, games, seed, margin, measures).run(jobs, cluster)


@without_options
def sweep(
    game: GameLike,
    over: Mapping[str, Iterable[Any]],
    games: int = 1000,
    bots: Bots = "random",
    seed: int = 0,
    jobs: int | None = None,
    *,
    margin: float = MARGIN,
    measures: Measures | None = None,
    cluster: Cluster = None,
) -> Sweep:
    """Simulate each value of one or two options on the same seeds: `{"goal": [20, 50, 100]}`."""
    each = partial(_lineup, jobs, cluster)
    sweeping = study.sweeping(load(game), over, bots, games, seed, margin, measures, each)
    return sweeping.run(jobs, cluster)
