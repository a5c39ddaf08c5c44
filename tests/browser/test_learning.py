"""The learning curve, which is drawn while its cell is still running."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

CELL = """import explorer
from explorer.games.pig import Pig
bot = explorer.learn(Pig(goal=40), games=300, jobs=1)"""


def test_the_curve_grows_and_ends(lab):
    lab.open(CELL)
    expect(lab.panel).to_contain_text("a trial against hold-at-20", timeout=60_000)
    lab.shot("learning")
    expect(lab.panel).to_contain_text("Finished, after 300 games.", timeout=60_000)
    lab.shot("learned")
