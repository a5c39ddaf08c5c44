"""A study: the games to play, and their results so far."""

import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from explorer.analysis.simulation.cluster import Cluster, ClusterLost
from explorer.analysis.simulation.comparison import Comparison
from explorer.analysis.simulation.ledger import Ledger
from explorer.analysis.simulation.own_measures import Measures
from explorer.analysis.simulation.playing import (
    Bots,
    Fault,
    Lineup,
    Played,
    game_seed,
    play_unit,
    replayed,
)
from explorer.analysis.simulation.results import Results, Simulation
from explorer.analysis.simulation.sweeps import Grid, Sweep
from explorer.analysis.simulation.workers import Play, Workers
from explorer.analysis.statistics.verdicts import MARGIN
from explorer.engine import Game, Timeline
from explorer.text.arguments import whole_number, worker_count
from explorer.text.wording import quoted

R = TypeVar("R", bound=Results)
MAX_GAMES = 10**8


class SimulationError(RuntimeError):
    """A bot, a rule or a measure failed. `seed` and `step` reproduce it.

    `results` has the games played. `step` counts the decisions made before the fault, and is None
    if the game killed its worker.
    """

    def __init__(self, lineup: Lineup, number: int, seed: int, fault: Fault, results: Any) -> None:
        self.game, self.number, self.seed, self.results = lineup.game, number, seed, results
        self.lineup, self._moves = lineup, fault.moves or []
        self.step = None if fault.moves is None else len(fault.moves)
        step = "" if self.step is None else f", step {self.step}"
        line = f"\n{fault.culprit.traced(lineup)}" if fault.culprit else ""
        super().__init__(f"Game {number} of {self.game!r}, seed {seed}{step}: {fault.what}{line}")
        self.add_note(
            "This error's .timeline() is the game up to there, and its .results has the games "
            f"that were played.\n\n{fault.traceback}".rstrip()
        )

    def timeline(self) -> Timeline:
        """The game, stopped just before the step that failed."""
        return replayed(self.game, self.seed, self._moves)


def _request() -> dict[str, Any]:
    """The message that the kernel is answering, if this is a kernel."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell.kernel.get_parent() if hasattr(shell, "kernel") and shell else {}


def _in_watched_cell() -> bool:
    return bool(_request().get("content", {}).get("allow_stdin"))


def in_live_notebook() -> bool:
    """Whether a person is watching this cell run, or has clicked, as nobody does in a batch run."""
    clicked = _request().get("msg_type") == "comm_msg"
    return clicked or _in_watched_cell()


def _bar(total: int) -> Any:
    """A progress bar in a terminal or a live notebook, but not in a log or a batch run."""
    from tqdm import tqdm

    where = {"file": sys.stdout} if _in_watched_cell() else {}
    return tqdm(
        total=total, unit=" games", leave=False, delay=0.5, disable=not where and None, **where
    )


class Study(Generic[R]):
    """Plays each lineup on the same seeds. `results` and `cancel` may be used from any thread."""

    def __init__(
        self,
        lineups: Sequence[Lineup],
        report: Callable[[list[Simulation]], R],
        games: int,
        seed: int,
        margin: float = MARGIN,
        play: Play = play_unit,
    ) -> None:
        self._games = whole_number("games", games, 1, MAX_GAMES)
        self._seed = whole_number("seed", seed)
        if not isinstance(margin, float) or not 0 < margin < 1:
            raise ValueError(f"margin is a share such as 0.02, for 2 points, not {quoted(margin)}.")
        self._report: Callable[[list[Simulation]], R] = report
        self._margin = margin
        self._ledgers = [Ledger(lineup) for lineup in lineups]
        self.done, self.total = 0, self._games * len(lineups)
        self._workers = Workers(lineups, self._seed, self.total, self._keep, play)

    def _keep(self, unit: int, game: Played) -> None:
        number, which = divmod(unit, len(self._ledgers))
        self._ledgers[which].add(number, game)
        self.done += 1

    def results(self) -> R:
        """The games played so far."""
        with self._workers.lock:
            played = [sorted(ledger.entries) for ledger in self._ledgers]
        return self._report(
            [
                Simulation(ledger, numbers, self._seed, self._games, self._margin)
                for ledger, numbers in zip(self._ledgers, played, strict=True)
            ]
        )

    def cancel(self) -> None:
        self._workers.cancel()

    def play(
        self,
        jobs: int | None = None,
        progress: Callable[[], None] = lambda: None,
        cluster: Cluster = None,
    ) -> R:
        """Play until all is done or `cancel` is called."""
        jobs = worker_count(jobs)
        try:
            self._workers.run(jobs, progress, cluster)
        except ClusterLost as error:
            error.results = self.results()
            error.add_note(f"This error's .results has the {self.done:,} games that were played.")
            raise
        if self._workers.fault:
            unit, fault = self._workers.fault
            number, which = divmod(unit, len(self._ledgers))
            lineup, seed = self._ledgers[which].lineup, game_seed(self._seed, number)
            raise SimulationError(lineup, number, seed, fault, self.results())
        return self.results()

    def run(self, jobs: int | None = None, cluster: Cluster = None) -> R:
        """Play with a progress bar. An interrupt ends the run, and keeps the games played."""
        try:
            with _bar(self.total) as bar:
                return self.play(jobs, lambda: bar.update(self.done - bar.n), cluster)
        except KeyboardInterrupt:
            self.cancel()
            if not self.done:
                raise
        warnings.warn(f"Interrupted after {self.done:,} of {self.total:,} games.", stacklevel=4)
        return self.results()


def simulation(
    game: Game[Any],
    bots: Bots,
    games: int,
    seed: int,
    margin: float = MARGIN,
    measures: Measures | None = None,
) -> Study[Simulation]:
    lineup = Lineup.of(game, bots).measuring(measures)
    return Study([lineup], lambda runs: runs[0], games, seed, margin)


def comparison(
    a: Lineup,
    b: Lineup,
    games: int,
    seed: int,
    margin: float = MARGIN,
    measures: Measures | None = None,
) -> Study[Comparison]:
    lineups = [a.measuring(measures), b.measuring(measures)]
    return Study(lineups, lambda runs: Comparison(*runs), games, seed, margin)


def sweeping(
    game: Game[Any],
    over: Mapping[str, Iterable[Any]],
    bots: Bots,
    games: int,
    seed: int,
    margin: float = MARGIN,
    measures: Measures | None = None,
    lineup: Callable[[Game[Any], Bots], Lineup] = Lineup.of,
) -> Study[Sweep]:
    grid = Grid(game, over)
    lineups = [lineup(variant, bots).measuring(measures) for variant in grid.games.values()]
    return Study(lineups, lambda runs: Sweep(grid, runs), games, seed, margin)
