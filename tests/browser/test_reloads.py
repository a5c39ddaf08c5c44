"""A reload brings back the panel that was on screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_rough_use import cell, run_cell

pytestmark = pytest.mark.browser


def is_save(response):
    return response.request.method == "PUT" and "/contents/boss.ipynb" in response.url


def test_a_reload_of_a_partly_run_course_notebook_shows_its_newest_panel(fresh_lab):
    lab = fresh_lab
    lab._go_to("boss.ipynb")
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
