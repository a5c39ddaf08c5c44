"""How the suite is run: its order, and its share-out among workers."""

import gc
import os

import pytest
from xdist.scheduler import LoadFileScheduling

BROWSER = "tests/browser/"
# These go first, so that the short files fill the end and the workers finish together.
LONG = (
    f"{BROWSER}test_boss.py",  # the launcher's own page then serves the other browser tests
    BROWSER,
    "notebooks/",
    "tests/ui/",
    "tests/games/test_every_game.py",
    "tests/design/",
)


class ByFile(LoadFileScheduling):
    """A file to a worker, but all the browser tests to one, which starts JupyterLab once."""

    def _split_scope(self, nodeid):
        return BROWSER if nodeid.startswith(BROWSER) else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return ByFile(config, log) if config.getvalue("dist") == "loadfile" else None


def pytest_configure():
    # A timeline is many small objects that all stay alive. At Python's usual thresholds, looking
    # for garbage among them takes half of the time of a long game.
    gc.set_threshold(50_000, 20, 100)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def rank(item):
        return next((n for n, long in enumerate(LONG) if item.nodeid.startswith(long)), len(LONG))

    items.sort(key=rank)
    for item in items:
        if item.get_closest_marker("slow") and not os.environ.get("SLOW"):
            item.add_marker(pytest.mark.skip(reason="slow: set SLOW=1"))
    gc.freeze()  # the imported modules need not be searched again
