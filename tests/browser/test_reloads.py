"""A reload brings back the panel that was on screen."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.test_rough_use import cell, run_cell

pytestmark = pytest.mark.browser


def is_save(response):
    return response.request.method == "PUT" and "/contents/partly.ipynb" in response.url


@pytest.mark.slow
def test_a_reload_of_a_partly_run_notebook_shows_its_newest_panel(fresh_lab, server):
    lab, notebook = fresh_lab, nbformat.read(server.folder / "boss.ipynb", 4)
    sources = [each.source for each in notebook.cells if each.cell_type == "code"]
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources[:3]]
    nbformat.write(notebook, server.folder / "partly.ipynb")
    lab._go_to("partly.ipynb")
    run_cell(lab, 0)
    for move in ("skip", "place Detroit 2"):  # the second time is a re-run
        with lab.page.expect_response(is_save):
            run_cell(lab, 1)
        lab.wait()
        expect(lab.panel.locator(".rx-place")).to_have_text("Step 0/0")
        with lab.moving():
            lab.type(move)
    expect(cell(lab, 1).locator(".jp-InputPrompt")).to_have_text("[3]:")
    lab.press("Present")
    expect(lab.panel).to_contain_class("rx-present")
    lab.visit()
    expect(lab.status).to_contain_text("Red to play a card")
    expect(lab.panel).to_have_css("width", "1366px")
    lab.shot("present-after-reload")
    lab.press("Leave")
    expect(lab.log).to_contain_text("Red places 2 big gangsters in Detroit.")
    expect(lab.panel).not_to_have_css("width", "1366px")
