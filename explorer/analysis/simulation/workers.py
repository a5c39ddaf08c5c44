"""Sharing games among joblib's or Dask's workers, and getting over the death of one."""

import os
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from heapq import heappop, heappush
from pickle import PicklingError
from threading import RLock
from time import perf_counter
from typing import Any, NamedTuple

from explorer.analysis.simulation.cluster import Cluster, ClusterWorkers, connected
from explorer.analysis.simulation.playing import Fault, Lineup, play_unit
from explorer.analysis.simulation.processes import kill_processes, safe_start, start_worker

# (lineups, seed, unit, stopped) -> what to keep of that game, a Fault, or None if it was stopped
Play = Callable[[Sequence[Lineup], int, int, Callable[[], bool]], Any]
TASK_SECONDS = 0.2
PROGRESS_SECONDS = 0.002
SLICE = 0.4  # seconds after which a worker hands in what it has
PIECES = 8  # into which a task is cut when it kills a worker by itself
DEATHS = 2  # that one game must cause alone before it is blamed


class Batch(NamedTuple):
    """The answer to a task. It may hold fewer games than were asked for."""

    task: range
    games: list[Any]
    seconds: float


def play_batch(play: Play, lineups: Sequence[Lineup], seed: int, task: range) -> Batch:
    """Play the units of a task for about SLICE seconds."""
    start, games = perf_counter(), []
    for unit in task:
        games.append(play(lineups, seed, unit, bool))
        if isinstance(games[-1], Fault) or perf_counter() - start > SLICE:
            break
    return Batch(task, games, perf_counter() - start)


Share = Callable[[Iterator[range]], Generator[Batch, None, None]]


class Workers:
    """Plays units 0 to `units`, and hands each game to `keep`, in any order.

    Without a cluster it uses only `joblib.Parallel`, whose `parallel_config` chooses the back end.
    """

    def __init__(
        self,
        lineups: Sequence[Lineup],
        seed: int,
        units: int,
        keep: Callable[[int, Any], None],
        play: Play = play_unit,
    ) -> None:
        self._lineups, self._seed, self._keep, self._play = lineups, seed, keep, play
        self._batch = partial(play_batch, play, lineups, seed)
        self.lock = RLock()  # joblib asks for tasks from its own threads
        self._waiting = [(0, units)]  # a heap of (start, stop)
        self._out: set[range] = set()
        self._suspects: list[tuple[range, int]] = []  # lost tasks, with the deaths they caused
        self._size = 1
        self._end = units  # a fault lowers it, so that the earliest fault is always the one found
        self._processes = False  # whether joblib's own processes are at work
        self.fault: tuple[int, Fault] | None = None
        self.cancelled = False

    def cancel(self) -> None:
        """Keep no more games, and stop the workers. Any thread may call this."""
        with self.lock:
            self.cancelled = True
            if self._processes:  # a bot may be in the middle of a very long move
                kill_processes()

    def run(self, jobs: int | None, progress: Callable[[], None], cluster: Cluster = None) -> None:
        if cluster is not None:
            with connected(cluster) as client:
                pool = ClusterWorkers(client, jobs if jobs and jobs > 0 else None)
                share = partial(pool.share, self._batch, stopped=lambda: self.cancelled)
                self._play_all(share, pool.size(), progress)
            return
        import joblib

        if jobs is None:
            jobs = joblib.parallel.get_active_backend()[1] or -1
        count = joblib.effective_n_jobs(jobs)
        if count == 1:
            self._play_here(progress)
        else:
            self._play_all(partial(self._by_joblib, jobs), count, progress)

    def _play_all(self, share: Share, count: int, progress: Callable[[], None]) -> None:
        while not self.cancelled and self._unplayed():
            # What was lost with a worker is played again a task at a time, to find the culprit.
            alone, deaths = self._suspects.pop(0) if self._suspects else (None, 0)
            if alone is not None and alone.start >= self._end:
                continue
            if alone:
                self._out.add(alone)
            try:
                self._collect(share(iter([alone]) if alone else self._tasks(count)), progress)
            except PicklingError as error:
                raise ValueError(
                    "The game or a bot can't be sent to the workers: it holds something such as "
                    "a widget, a lock or an open file. Leave that out, or play here with jobs=1."
                ) from error
            except BrokenExecutor as error:
                self._mourn(alone, deaths, error)
            else:
                self._out.clear()  # anything still out lies past a fault

    def _play_here(self, progress: Callable[[], None]) -> None:
        play, lineups, seed, keep = self._play, self._lineups, self._seed, self._keep
        stopped, due = partial(getattr, self, "cancelled"), 0.0
        for unit in range(self._end):
            game = play(lineups, seed, unit, stopped)
            with self.lock:
                if game is None or self.cancelled:
                    return
                if type(game) is Fault:
                    self._blame(unit, game)
                    return
                keep(unit, game)
            if perf_counter() > due:
                progress()
                due = perf_counter() + PROGRESS_SECONDS
        progress()

    def _unplayed(self) -> bool:
        with self.lock:
            starts = [start for start, _ in self._waiting] + [task.start for task in self._out]
            return any(s < self._end for s in starts + [task.start for task, _ in self._suspects])

    def _tasks(self, workers: int) -> Iterator[range]:
        while True:
            with self.lock:
                if self.cancelled or not self._waiting or self._waiting[0][0] >= self._end:
                    return
                start, stop = heappop(self._waiting)
                # Tasks shrink near the end, so that the workers finish together.
                size = max(1, min(self._size, (self._end - start) // (2 * workers)))
                task = range(start, min(stop, start + size))
                if task.stop < stop:
                    heappush(self._waiting, (task.stop, stop))
                self._out.add(task)
            yield task

    def _by_joblib(self, jobs: int, tasks: Iterator[range]) -> Generator[Batch, None, None]:
        from joblib import Parallel, delayed
        from joblib.externals.loky.process_executor import ShutdownExecutorError
        from joblib.parallel import LokyBackend, get_active_backend

        loky = isinstance(get_active_backend()[0], LokyBackend)
        start = {"initializer": start_worker, "initargs": (os.getpid(),)} if loky else {}
        parallel = Parallel(jobs, return_as="generator_unordered", batch_size=1, **start)
        try:
            with safe_start():
                batches = parallel(delayed(self._batch)(task) for task in tasks)
            with self.lock:
                self._processes = loky
                if self.cancelled:
                    self.cancel()
            yield from batches
        except RuntimeError as error:  # stopping any run shuts down the pool that all share
            if any(isinstance(each, ShutdownExecutorError) for each in (error, error.__context__)):
                raise BrokenExecutor(str(error)) from None
            raise
        finally:
            self._processes = False

    def _collect(self, batches: Generator[Batch, None, None], progress: Callable[[], None]) -> None:
        try:
            for batch in batches:
                self._take(batch)
                progress()
                if self.cancelled or (self.fault and not self._unplayed()):
                    break
        finally:
            with warnings.catch_warnings():  # leaving early is how a run is stopped
                warnings.filterwarnings("ignore", ".*adjusting the input task iterator")
                batches.close()

    def _take(self, batch: Batch) -> None:
        task, games, seconds = batch
        with self.lock:
            if self.cancelled:
                return
            self._out.discard(task)
            if rest := task[len(games) :]:
                heappush(self._waiting, (rest.start, rest.stop))
            fitting = int(TASK_SECONDS * len(games) / max(seconds, 1e-6))
            self._size = max(1, min(fitting, 4 * self._size))
            for unit, game in zip(task, games, strict=False):
                if isinstance(game, Fault):
                    self._blame(unit, game)
                else:
                    self._keep(unit, game)

    def _blame(self, unit: int, fault: Fault) -> None:
        if unit < self._end:
            self._end, self.fault = unit, (unit, fault)

    def _mourn(self, alone: range | None, deaths: int, error: Exception) -> None:
        with self.lock:
            lost, self._out = sorted(self._out, key=lambda task: task.start), set()
            self._suspects += [(task, 0) for task in lost if task != alone]
            if alone is None or alone not in lost:
                return
            if len(alone) > 1:
                size = -(-len(alone) // PIECES)
                self._suspects[:0] = [(alone[i : i + size], 0) for i in range(0, len(alone), size)]
            elif deaths + 1 < DEATHS:
                self._suspects.insert(0, (alone, deaths + 1))
            else:
                what = "The worker died each time that it was given this game."
                self._blame(alone.start, Fault(what, None, str(error.__cause__ or error)))
