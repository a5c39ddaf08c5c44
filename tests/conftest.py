"""How the suite is run: its order, its share-out among workers, and its luck."""

import gc
import os
import runpy
import secrets
import signal
from pathlib import Path
from random import Random

import pytest
from xdist.scheduler import LoadFileScheduling

STARTUP = Path(__file__).parent / "startup"
BROWSER, NOTEBOOKS = "tests/browser/", "notebooks/"
# These go first, so that the short files fill the end and the workers finish together.
LONG = (
    f"{BROWSER}test_boss.py",  # the launcher's own page then serves the other browser tests
    BROWSER,
    NOTEBOOKS,
    "tests/ui/",
    "tests/games/test_every_game.py",
    "tests/design/",
)


class ByFile(LoadFileScheduling):
    """A file to a worker, but all the tests that share a JupyterLab or a kernel to one."""

    def _split_scope(self, nodeid):
        shared = (folder for folder in (BROWSER, NOTEBOOKS) if nodeid.startswith(folder))
        return next(shared, None) or super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return ByFile(config, log) if config.getvalue("dist") == "loadfile" else None


def pytest_configure():
    runpy.run_path(STARTUP / "sitecustomize.py")
    paths = filter(None, (os.environ.get("PYTHONPATH"), str(STARTUP)))
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    # A shell's background job ignores Ctrl+C, and so would the commands that tests interrupt.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """Games that are given no seed draw the same seeds in each run. A kernel's do not."""
    rng = Random(0)
    monkeypatch.setattr(secrets, "randbelow", rng.randrange)
    monkeypatch.setattr(secrets, "randbits", rng.getrandbits)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def rank(item):
        return next((n for n, long in enumerate(LONG) if item.nodeid.startswith(long)), len(LONG))

    items.sort(key=rank)
    for item in items:
        if item.get_closest_marker("slow") and not os.environ.get("SLOW"):
            item.add_marker(pytest.mark.skip(reason="slow: set SLOW=1"))
    gc.freeze()  # the imported modules need not be searched again
