"""The learning curve, which is drawn while its cell is still running."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

CELL = """import explorer
from explorer.games.pig import Pig
bot = explorer.learn(Pig(goal=40), games=30, jobs=1)"""


def test_the_curve_grows_and_ends(lab):
    lab.open(CELL)
    expect(lab.panel).to_contain_text("a trial against hold-at-20", timeout=60_000)
    lab.shot("learning")
    expect(lab.panel).to_contain_text("Finished, after 30 games.", timeout=60_000)
    lab.shot("learned")


def test_a_seat_is_learned_while_the_panel_stays_live(lab):
    lab.open('import explorer\nexplorer.explore("kuhn", bots="random")')
    lab.press("Set up")
    offer = lab.page.locator('option:text-is("learned")')
    seat = lab.panel.locator("select:visible").filter(has=offer).last
    seat.select_option(label="learned")
    lab.press("Start a new game")
    expect(lab.notice).to_contain_text("The bot is learning Kuhn poker")
    expect(lab.panel).to_contain_text("The learned bot is ready.", timeout=60_000)
    lab.shot("learned-seat")
    lab.press("Start a new game")
    expect(lab.status).to_contain_text("Red to")
