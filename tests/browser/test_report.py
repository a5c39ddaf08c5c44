"""The design report: its panel in JupyterLab, and the file that it downloads."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# At a goal of 12 Red has a large edge. Only the later parts ever hold, which is slow here.
CELL = """import time, explorer
from explorer.games.pig.rules import Pig
class Slow(Pig):
    def hold(self, s, seat):
        time.sleep(0.02)
        super().hold(s, seat)
explorer.report(Slow(goal=12), full=True, games=300, jobs=1)"""


def test_parts_appear_a_finding_opens_at_the_table_and_the_file_stands_alone(lab, tmp_path):
    lab.open(CELL)
    detail, nav = lab.panel.locator(".rx-design-detail"), lab.panel.locator(".rx-design-nav")
    expect(detail).to_contain_text("Red has an edge")
    lab.shot("report-running")
    lab.press("Cancel")
    expect(detail).to_contain_text("It was stopped after")
    nav.get_by_text("Seat balance").click()
    lab.drawn("Red: ")
    expect(detail).to_contain_text("300 games, seed 0, bots: hold-at-20.")
    lab.shot("report")
    lab.press("Show me a game")
    expect(lab.status).to_contain_text("Red wins.")
    lab.shot("report-game")
    lab.page.get_by_role("button", name="Back to the report").click()
    with lab.page.expect_download() as download:
        lab.press("Download")
    download.value.save_as(tmp_path / "report.html")

    page = lab.context.new_page()
    page.on("pageerror", lambda error: lab.errors.append(str(error)))
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("#seats canvas").first).to_be_attached()
    page.get_by_role("link", name="Game 1 shows it").first.click()
    board = page.locator("#game-1 .rx-design-board")
    expect(board).to_be_in_viewport()
    expect(board).to_contain_text("Red wins.")
    page.locator("#game-1 li").first.click()
    expect(board).to_contain_text("After step 0. Red to roll or hold.")

    page.set_viewport_size({"width": 320, "height": 640})
    page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
