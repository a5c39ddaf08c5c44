import os

import pytest

from tests.browser.lab import Lab, Server, chromium, find_chromium


@pytest.fixture(scope="package")
def browser():
    """Closed after this folder's tests, since its event loop would stop any other from running."""
    if not find_chromium():
        reason = "no Chromium on PATH: install it, or name a browser in $CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("home"))
    yield server
    server.stop()


@pytest.fixture(scope="package")
def spare():
    """The page that the last test left, if it is fit for another."""
    return []


@pytest.fixture
def lab(browser, server, spare, request):
    """A page on JupyterLab. A console error fails the test.

    Starting a page and a kernel takes longer than most tests, so one that passes hands them on.
    """
    lab, failed = spare.pop() if spare else Lab(browser, server), request.session.testsfailed
    yield lab
    try:
        if request.session.testsfailed == failed:
            lab.clear()
            assert lab.errors == []
            spare.append(lab)
        else:
            assert lab.errors == []
    finally:
        if not spare:
            lab.close()


@pytest.fixture
def fresh_lab(browser, server):
    """A page and a kernel of its own, for a test that needs them new or leaves them unfit."""
    lab = Lab(browser, server)
    yield lab
    errors = list(lab.errors)
    lab.close()
    assert errors == []
