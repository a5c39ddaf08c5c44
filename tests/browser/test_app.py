"""`rule-explorer app`, in a real browser that reports any request that leaves the server."""

import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

import explorer
from tests.browser.lab import Lab, Server

pytestmark = pytest.mark.browser


@pytest.fixture
def app(browser, tmp_path):
    server = Server(tmp_path, (sys.executable, "-m", "explorer", "app", "boss"))
    server.address = server.url.partition("/?")[0]
    lab = Lab(browser, server)
    lab.page.set_default_navigation_timeout(120_000)  # the page waits for its kernel to start
    yield lab
    lab.context.close()
    server.stop()
    assert lab.errors == []


def test_the_app_plays_saves_opens_and_exports_with_no_cells_and_no_network(app):
    page, folder = app.page, app.server.folder
    assert app.server.url.startswith("http://127.0.0.1:")
    app.visit(app.server.url)
    assert "explorer.explore" not in page.content()
    with app.moving():
        app.type("skip")
    expect(app.log).to_contain_text("Red places nobody.")
    app.shot("app")
    with page.expect_request("**/api/shutdown/*") as leaving:
        app.visit()
    app.press("Resume it")
    expect(app.log).to_contain_text("Red places nobody.")

    app.press("Files")
    app.press("Save")
    expect(app.notice).to_contain_text("Saved as game.json")
    assert explorer.read(folder / "game.json").history == ["skip"]
    app.press("Files")
    app.press("Open")
    expect(app.notice).to_contain_text("Record opened")
    app.press("Files")
    with page.expect_file_chooser() as chooser, app.moving():
        app.panel.get_by_role("button", name="Upload").click()
        chooser.value.set_files(folder / "game.json")

    app.press("Export")
    expect(app.panel.locator(".rx-drawer:visible")).to_contain_text("Seen by Red")
    app.shot("app-export")
    with page.expect_download() as download:
        app.press("Download")
    explorer.export(explorer.read(folder / "game.json"), folder / "same.html", "red")
    assert download.value.suggested_filename == "boss-red.html"
    assert download.value.path().read_bytes() == (folder / "same.html").read_bytes()
    app.press("Export")
    app.choose("This board (.svg)")
    app.press("Save")
    expect(app.notice).to_contain_text("Saved as boss-red.svg")
    assert (folder / "boss-red.svg").read_text(encoding="utf-8").startswith("<?xml")

    kernel = f"kernels/{leaving.value.url.rpartition('/')[2]}"
    with pytest.raises(HTTPError, match="404"):  # the reload ended the old page's kernel
        for _ in range(100):
            app.server.call(kernel)
            page.wait_for_timeout(200)

    fetch = build_opener(ProxyHandler({})).open
    with fetch(app.server.address, timeout=30) as reply:
        assert "/login" in reply.url  # no token, no game
    with pytest.raises(HTTPError, match="403"):  # nor under another site's name
        fetch(Request(app.server.url, headers={"Host": "elsewhere.test"}), timeout=30)
