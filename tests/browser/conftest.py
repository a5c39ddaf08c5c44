import os

import pytest

from tests.browser.lab import Lab, Server, chromium, find_chromium


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        reason = "no Chromium on PATH: install it, or name a browser in $CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("home"))
    yield server
    server.stop()


@pytest.fixture
def lab(browser, server):
    """A page on JupyterLab. A console error fails the test."""
    lab = Lab(browser, server)
    yield lab
    errors = list(lab.errors)
    lab.close()
    assert errors == []
