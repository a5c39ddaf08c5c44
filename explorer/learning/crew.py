"""Handing the learner's games to the simulation's workers."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, NamedTuple

from explorer.analysis.simulation import SimulationError
from explorer.analysis.simulation.cluster import Cluster
from explorer.analysis.simulation.playing import Fault, Lineup, Played, game_seed, play
from explorer.analysis.simulation.workers import Play, Workers


class Cancelled(Exception):
    """The user has stopped the learning."""


class Failure(NamedTuple):
    """A fault in one game of a unit that holds several."""

    fault: Fault
    seed: int
    number: int


def play_at_most(
    lineup: Lineup, seed: int, decisions: int, stopped: Callable[[], bool] = bool
) -> Played | Fault | None:
    """A game, or None if it is stopped or runs past so many decisions."""
    made = count()
    return play(lineup, seed, stopped=lambda: next(made) >= decisions or stopped())


class Crew:
    """Plays one lot of units after another. Any thread may cancel."""

    def __init__(self, jobs: int | None = 1, cluster: Cluster = None) -> None:
        self.jobs, self.cluster, self.cancelled = jobs, cluster, False
        self._workers: Workers | None = None

    def cancel(self) -> None:
        self.cancelled = True
        if workers := self._workers:
            workers.cancel()

    def stop_if_cancelled(self) -> None:
        if self.cancelled:
            raise Cancelled

    def run(self, lineups: Sequence[Lineup], seed: int, units: int, how: Play) -> list[Any]:
        """What each unit gave, in order. Units count through the lineups, seed by seed."""
        kept: dict[int, Any] = {}
        workers = self._workers = Workers(lineups, seed, units, kept.__setitem__, how)
        if not self.cancelled:
            workers.run(self.jobs, lambda: None, self.cluster)
        self.stop_if_cancelled()
        if workers.fault:
            unit, fault = workers.fault
            number, which = divmod(unit, len(lineups))
            raise SimulationError(lineups[which], number, game_seed(seed, number), fault, None)
        results = [kept[unit] for unit in range(units)]
        for each in results:
            if isinstance(each, Failure):
                raise SimulationError(lineups[0], each.number, each.seed, each.fault, None)
        return results
