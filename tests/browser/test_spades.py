"""Spades in the panel, played by clicking."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# One hand of three tricks. Blue has no hearts, so it trumps Red's ace.
GAME = """import explorer
hands = ["AH QC QS", "KS AS KD", "AC KC QH", "AD QD KH"]
deal = {f"hand {seat}": hand.split() for seat, hand in enumerate(hands)}
explorer.explore("spades", ranks=3, hands=1, seed=1, deal=deal, bots="never-nil")"""


@pytest.mark.slow
def test_a_hand_by_clicking(lab):
    lab.open(GAME)
    expect(lab.status).to_contain_text("Red to look at the hand")
    expect(lab.panel.locator('.rx-board [data-move^="play"]')).to_have_count(0)
    lab.drawn("Red holds A♥: 1/4", "cells")

    lab.play("look")
    expect(lab.status).to_contain_text("Red to bid")
    lab.drawn("Blue holds K♥: 1/3", "cells")
    lab.play("bid 1")
    expect(lab.status).to_contain_text("Red to play a card")

    lab.attempt("play QS")
    expect(lab.notice).to_contain_text("Spades are not broken")
    lab.play("play AH")
    expect(lab.log).to_contain_text("Blue has no hearts, and plays K♠.")
    expect(lab.log).to_contain_text("Blue takes the trick with K♠.")
    expect(lab.status).to_contain_text("Red to play a card")

    lab.play_out()
    expect(lab.log).to_contain_text("After hand 1: Red and Yellow -")
    expect(lab.status).to_contain_text("Blue and Green win")
