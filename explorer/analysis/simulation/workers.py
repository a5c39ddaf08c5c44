"""Sharing games among joblib's workers, and getting over the death of one."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from heapq import heappop, heappush
from multiprocessing import TimeoutError as TimedOut
from pickle import PicklingError
from threading import RLock
from typing import Any

from explorer.analysis.simulation.playing import Batch, Fault, Lineup, Played, play_batch, play_unit

TASK_SECONDS = 0.2
PIECES = 8  # into which a task is cut when it kills a worker by itself
DEATHS = 2  # that one game must cause alone before it is blamed


class Workers:
    """Plays units 0 to `units`, and hands each game to `keep`, in any order.

    It uses only `joblib.Parallel`, so `joblib.parallel_config` chooses the back end.
    """

    def __init__(
        self,
        lineups: Sequence[Lineup],
        seed: int,
        units: int,
        keep: Callable[[int, Played], None],
    ) -> None:
        self._lineups, self._seed, self._keep = lineups, seed, keep
        self.lock = RLock()  # joblib asks for tasks from its own threads
        self._waiting = [(0, units)]  # a heap of (start, stop)
        self._out: set[range] = set()
        self._suspects: list[tuple[range, int]] = []  # lost tasks, with the deaths they caused
        self._size = 1
        self._end = units  # a fault lowers it, so that the earliest fault is always the one found
        self._parallel: Any = None
        self.fault: tuple[int, Fault] | None = None
        self.cancelled = False

    def cancel(self) -> None:
        """Keep no more games, and stop the workers. Any thread may call this."""
        with self.lock:
            self.cancelled = True
            if self._parallel is not None:
                self._parallel.timeout = 0  # joblib then gives up waiting, and kills its workers

    def run(self, jobs: int | None, progress: Callable[[], None]) -> None:
        import joblib

        if jobs is None:
            jobs = joblib.parallel.get_active_backend()[1] or -1
        count = joblib.effective_n_jobs(jobs)
        if count == 1:
            self._play_here(progress)
            return
        while not self.cancelled and self._unplayed():
            # What was lost with a worker is played again a task at a time, to find the culprit.
            alone, deaths = self._suspects.pop(0) if self._suspects else (None, 0)
            if alone is not None and alone.start >= self._end:
                continue
            if alone:
                self._out.add(alone)
            try:
                self._share(iter([alone]) if alone else self._tasks(count), jobs, progress)
            except TimedOut:
                if not self.cancelled:
                    raise
            except PicklingError as error:
                raise ValueError(
                    "The game or a bot can't be sent to the workers: it holds something such as "
                    "a widget, a lock or an open file. Leave that out, or pass jobs=1."
                ) from error
            except RuntimeError as error:
                # Cancelling another run shuts down the pool that both share.
                if not isinstance(error, BrokenExecutor) and "shutdown" not in str(error).lower():
                    raise
                self._mourn(alone, deaths, error)
            else:
                self._out.clear()  # anything still out lies past a fault

    def _play_here(self, progress: Callable[[], None]) -> None:
        for unit in range(self._end):
            game = play_unit(self._lineups, self._seed, unit, lambda: self.cancelled)
            with self.lock:
                if game is None or self.cancelled:
                    return
                if isinstance(game, Fault):
                    self._blame(unit, game)
                    return
                self._keep(unit, game)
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

    def _share(self, tasks: Iterator[range], jobs: int, progress: Callable[[], None]) -> None:
        from joblib import Parallel, delayed

        with self.lock:
            self._parallel = Parallel(
                jobs,
                return_as="generator_unordered",
                batch_size=1,
                timeout=0 if self.cancelled else None,
            )
        batches = self._parallel(delayed(play_batch)(self._lineups, self._seed, t) for t in tasks)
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
