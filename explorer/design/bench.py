"""The bench on which a report's games are played: its workers, and how many games to afford."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from explorer.analysis.simulation.cluster import Cluster
from explorer.analysis.simulation.playing import Fault, Lineup, Played, game_seed, play
from explorer.analysis.simulation.workers import Workers
from explorer.analysis.statistics.estimates import Estimate, Z
from explorer.engine import Game, Move
from explorer.engine.play.play_out import play_out, scripted, seeded
from explorer.engine.play.position import Position
from explorer.engine.rules.state import Outcome

T = TypeVar("T")
Stopped = Callable[[], bool]

MARGIN = 0.05  # rates this close count as the same
# A seat 5 points from its fair share is then found 9 times in 10, at 2 to 8 seats.
GAMES = 1250
# The report's 5% chance of a false alarm, shared among the parts whose tests can raise one.
ALPHA = {"seats": 0.025, "moves": 0.02, "styles": 0.005}
LOT = 150_000  # decisions that are played before anything is looked at
SURE = 3.5  # standard errors that end a test early: so strict a look adds hardly a false alarm
BROKEN = Outcome(frozenset(), "error", False)


class Cancelled(Exception):
    """The report was told to stop."""


class Failed(Exception):
    """A part can't be measured, since a rule or a bot raised an error."""


def _unit(
    task: Callable[..., Any], first: int, _: object, seed: int, unit: int, stopped: Stopped
) -> Any:
    unit += first
    try:
        return task(game_seed(seed, unit), unit, stopped)
    except Cancelled:
        return None
    except Failed as error:
        return Fault(str(error))
    except Exception as error:
        return Fault(f"{type(error).__name__}: {error}")


class Bench:
    """Sizes come from counted decisions, never from a clock, so that a report repeats exactly."""

    def __init__(self, seed: int, games: int | None, progress: Callable[[], None]) -> None:
        self.seed, self.games, self._progress = seed, games, progress
        self.effort = 1.0 if games is None else games / GAMES
        self.jobs: int | None = None
        self.cluster: Cluster = None
        self.done, self.total, self.cancelled = 0, 1, False
        self._workers: Workers | None = None

    def size(self, cost: float, work: float, least: int, most: int) -> int:
        """How many trials of `cost` decisions fit into `work`."""
        return max(least, round(self.effort * min(most, work / max(cost, 1))))

    def run(self, task: Callable[[int, int, Stopped], T], units: int, first: int = 0) -> list[T]:
        """`task(the game's seed, unit, stopped)` for so many units from `first`, on the workers."""
        results: dict[int, T] = {}
        self.done, self.total = 0, max(units, 1)

        def keep(unit: int, result: T) -> None:
            results[unit] = result
            self.done += 1

        workers = self._workers = Workers((), self.seed, units, keep, partial(_unit, task, first))
        if units and not self.cancelled:
            workers.run(self.jobs, self._progress, self.cluster)
        if self.cancelled:
            raise Cancelled
        if workers.fault:
            unit, fault = workers.fault
            raise Failed(
                f"{fault.what.rstrip('.')} (in a game of seed {game_seed(self.seed, first + unit)})"
            )
        return [results[unit] for unit in range(units)]

    def in_lots(
        self,
        task: Callable[[int, int, Stopped], T],
        units: int,
        cost: float,
        fewest: int,
        turn: int = 1,
    ) -> Iterator[list[T]]:
        """The results so far, after each of some doubling lots. Leave once the answer is clear.

        A unit costs `cost` decisions, and each lot is a multiple of `turn` units.
        """
        results: list[T] = []
        size = round(max(1, self.effort) * max(fewest, LOT / max(cost, 1)))
        while len(results) < units:
            size = -(-size // turn) * turn
            left = units - len(results)
            results += self.run(task, left if left < 1.5 * size else size, len(results))
            size = len(results)
            yield results

    def cancel(self) -> None:
        self.cancelled = True
        if self._workers:
            self._workers.cancel()

    def basis(self, games: str, bots: str, unfinished: int) -> str:
        return f"{games}, seed {self.seed}, bots: {bots}. Unfinished: {unfinished:,}."


def stretched(estimate: Estimate) -> Estimate:
    """The wider interval that an early look must go by."""
    value = estimate.value
    low, high = (value + (end - value) * SURE / Z for end in (estimate.low, estimate.high))
    return Estimate(value, low, high, estimate.games)


def attempt(lineup: Lineup, seed: int, stopped: Stopped) -> tuple[Played, str]:
    """A game, and what broke it, if anything did. A broken game counts as unfinished."""
    game = play(lineup, seed, False, stopped)
    if game is None:
        raise Cancelled
    if isinstance(game, Fault):
        return Played(BROKEN, (0,) * lineup.game.players, None, game.moves or [], []), game.what
    return game, ""


def played(lineup: Lineup, seed: int, stopped: Stopped) -> Played:
    game, fault = attempt(lineup, seed, stopped)
    if fault:
        raise Failed(fault)
    return game


def walk(
    game: Game[Any], seed: int, moves: Sequence[str]
) -> Iterator[tuple[Position, Move | None]]:
    """One position, changed in place: before each move, and then after the last."""
    position = game.opening()
    yield from play_out(position, scripted(moves), seeded(seed))
    yield position, None
