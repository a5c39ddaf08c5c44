"""Running a study's tasks on a Dask cluster.

joblib's Dask back end is not used: it leaves cancelled tasks running, and waits for ever once
the scheduler is lost.
"""

import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from itertools import islice
from pathlib import Path
from pickle import PicklingError
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, TypeVar
from urllib.parse import urlsplit
from uuid import uuid4

from explorer.system.optional_packages import require
from explorer.text.wording import quoted

T = TypeVar("T")
Cluster = Any  # a distributed.Client, one of Dask's cluster objects, or a scheduler's address
CONNECT_SECONDS = 5
PATIENCE = 10  # seconds without a worker, after which the user is told


class ClusterLost(ConnectionError):
    """The scheduler went away. `results` has the games that were played."""

    results: Any = None


def _address(text: str) -> str:
    """Dask would fill in a missing host by itself, and start a new cluster for no address."""
    text = text.strip()
    with suppress(ValueError):
        parts = urlsplit(text if "://" in text else f"tcp://{text}")
        if parts.hostname and parts.port and parts.scheme not in ("http", "https"):
            return text
    raise ValueError(
        f"A scheduler's address is such as 'tcp://127.0.0.1:8786', not {quoted(text)}."
    )


@contextmanager
def connected(cluster: Cluster) -> Iterator[Any]:
    """A client. The user's own is left open, and one made here is closed afterwards."""
    distributed = require("distributed", "dask", "Playing on a cluster")
    if isinstance(cluster, distributed.Client):
        if cluster.asynchronous or cluster.status != "running":
            state = "asynchronous" if cluster.asynchronous else cluster.status
            raise ValueError(f"The Dask client is {state}. Pass an open, blocking one.")
        yield cluster
        return
    if isinstance(cluster, str):
        cluster = _address(cluster)
    elif not hasattr(cluster, "scheduler_address"):
        raise ValueError(f"cluster is a Dask client or an address, not {quoted(cluster)}.")
    try:
        client = distributed.Client(cluster, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        raise ConnectionError(
            f"No Dask scheduler answered at {getattr(cluster, 'scheduler_address', cluster)} "
            f"within {CONNECT_SECONDS} seconds. Check the address, and that it is running."
        ) from error
    try:
        yield client
    finally:
        with suppress(OSError, RuntimeError):  # as when its scheduler is lost; keep the run's error
            client.close()


@cache
def fingerprint() -> str:
    """Of the package's source. Two clones may share a version number and yet play differently."""
    root = Path(__file__).parents[2]
    files = (path for path in root.rglob("*.py") if ".ipynb_checkpoints" not in path.parts)
    texts = sorted(path.read_bytes().replace(b"\r\n", b"\n") for path in files)
    return sha256(b"".join(texts)).hexdigest()


def _remote() -> Callable[[bytes, str, range], Any]:
    def play(pickled: bytes, source: str, task: range) -> Any:
        # Sent by value, so that a worker that lacks a package can still say which.
        import pickle

        from explorer.analysis.simulation import cluster

        if cluster.fingerprint() != source:
            raise ImportError("its copy of Rule Explorer is not the same as this one")
        return pickle.loads(pickled)(task)

    return play


class ClusterWorkers:
    """A client's workers, which may come and go. `most` caps the tasks that run at once."""

    def __init__(self, client: Any, most: int | None) -> None:
        self._client, self._most = client, most
        self._threads, self._counted, self._last_seen = 0, float("-inf"), monotonic()

    def size(self) -> int:
        """How many tasks can run at once. It is at least 1, so that an empty cluster can grow."""
        now = monotonic()
        if now > self._counted + 1:
            with self._watching():
                self._threads, self._counted = sum(self._client.nthreads().values()), now
            if self._threads:
                self._last_seen = now
            elif now > self._last_seen + PATIENCE:
                self._last_seen = float("inf")
                warnings.warn("The Dask cluster has no workers. Waiting for one.", stacklevel=1)
        return max(1, min(self._threads, self._most or self._threads))

    @contextmanager
    def _watching(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            raise BrokenExecutor(str(error)) from None
        except ImportError as error:
            raise ValueError(
                f"A Dask worker can't load the game or its bots: {error}. "
                "Give every worker the same packages as this machine, and restart it."
            ) from error
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise ClusterLost("The Dask scheduler was lost, or it cancelled the run.") from error

    def share(
        self, play: Callable[[range], T], tasks: Iterator[range], stopped: Callable[[], bool]
    ) -> Generator[T, None, None]:
        """Each task's result, in any order. Dask itself replays the tasks of a lost worker."""
        import cloudpickle

        try:
            pickled = cloudpickle.dumps(play)
        except Exception as error:
            raise PicklingError(str(error)) from error
        client, remote, source = self._client, _remote(), fingerprint()
        running: set[Any] = set()
        finished: SimpleQueue[Any] = SimpleQueue()
        try:
            while not stopped():
                size = self.size()
                room = (size if size == self._most else 2 * size) - len(running)
                with self._watching():
                    for task in islice(tasks, max(0, room)):
                        key = f"games-{uuid4().hex}"
                        future = client.submit(remote, pickled, source, task, key=key)
                        future.add_done_callback(finished.put)
                        running.add(future)
                if not running:
                    return
                try:
                    ready = [finished.get(timeout=0.1)]
                except Empty:
                    continue
                ready += [finished.get() for _ in range(finished.qsize())]
                running.difference_update(ready)
                with self._watching():
                    results = client.gather(ready)
                yield from results
        finally:
            if running and client.status == "running":
                with suppress(OSError):
                    client.cancel(list(running))
