"""joblib's worker processes: how they start, and that they end."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import active_children
from threading import Lock, Thread

SAFE_PATH = "PYTHONSAFEPATH"
SELDOM = 50_000, 20, 100  # looking for garbage as often as usual takes up to a fifth of the time
_starting = Lock()


@contextmanager
def safe_start() -> Iterator[None]:
    """Keep a file such as random.py in the working folder from stopping a Python started here.

    Once it is up, a worker takes its parent's path, and so still finds the user's modules.
    """
    with _starting:
        before = os.environ.get(SAFE_PATH)
        os.environ[SAFE_PATH] = "1"
        try:
            yield
        finally:
            if before is None:
                del os.environ[SAFE_PATH]
            else:
                os.environ[SAFE_PATH] = before


def start_worker(parent: int) -> None:
    """In a worker: end when that process does, however it is stopped."""
    import psutil

    gc.set_threshold(SELDOM[0], 1, 1)  # the caches of a bot that has left are old garbage

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def kill_processes() -> None:
    """To joblib this is the death of its workers, on which it stops waiting for them."""
    from joblib.externals.loky.backend.process import LokyProcess

    for child in active_children():
        if isinstance(child, LokyProcess):
            child.terminate()
