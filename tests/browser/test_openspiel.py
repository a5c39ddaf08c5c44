"""One of OpenSpiel's games, clicked through in JupyterLab."""

import pytest
from playwright.sync_api import expect

pytest.importorskip("pyspiel")
pytestmark = pytest.mark.browser


@pytest.mark.slow
def test_leduc_poker_shows_a_seat_its_own_card_and_the_odds_of_the_other(lab):
    lab.open(
        "import explorer\n"
        't = explorer.load("openspiel:leduc_poker").start(1, chance="manual")\n'
        't.play("Chance outcome:4"), t.play("Chance outcome:1")\n'
        'explorer.explore(t, bots=lambda view, rng: "Call")'
    )
    board = lab.panel.locator(".rx-board")
    expect(board).to_contain_text("Private: 4")
    lab.drawn("Chance outcome:1 in draw 2: 1/5", "cells", "tip")
    lab.play("Raise")
    expect(lab.log).to_contain_text("Blue: Call")
    lab.press("Leave it to the seed")
    expect(lab.log).to_contain_text("Public:")
    expect(lab.panel).not_to_contain_text("Private: 1")
    lab.shot("openspiel")
    lab.choose("Referee")
    expect(lab.log).to_contain_text("Chance: Chance outcome:1")
