"""The one way to work in the background."""

from collections.abc import Callable
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")


class Job(Generic[T]):
    """Starts `work(job)` on a thread of its own, and keeps its `result` or its `error`.

    The work looks at `cancelled`, or is ended by `stop`. On the job's thread, `watch(job)` is
    called at each `report`, and once more when the job is no longer `running`.
    """

    def __init__(
        self,
        work: "Callable[[Job[T]], T]",
        stop: Callable[[], None] = lambda: None,
        watch: "Callable[[Job[T]], None]" = lambda _: None,
    ) -> None:
        self.progress, self.running, self.cancelled = 0.0, True, False
        self.result: T | None = None
        self.error: Exception | None = None
        self._stop, self._watch = stop, watch
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: "Callable[[Job[T]], T]") -> None:
        try:
            self.result = work(self)
        except KeyboardInterrupt:  # interrupting the kernel reaches its workers
            self.cancel()
        except Exception as error:
            self.error = error
        finally:
            self.running = False
            self._watch(self)

    def report(self, progress: float) -> None:
        """For the work to say what share of it is done."""
        self.progress = progress
        self._watch(self)

    def cancel(self) -> None:
        self.cancelled = True
        self._stop()

    def ends_within(self, seconds: float) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def wait(self) -> T | None:
        """Wait for the result, or raise the work's error. An interrupt cancels the job."""
        try:
            while not self.ends_within(0.1):  # an endless wait can't be interrupted on Windows
                pass
        except KeyboardInterrupt:
            self.cancel()
            raise
        if self.error:
            raise self.error
        return self.result
