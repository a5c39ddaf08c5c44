"""Sail Boat, clicked through in JupyterLab."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# Red has 3 goods on offer, and Blue 3 in its city. The game stops one turn after the voyage.
HARBOUR = """import explorer
game = explorer.load("sail-boat", max_turns=14, time_up_scores=True)
t = game.start(1, deal={"hand 0": ["hostile (red)"]}, chance="manual")
for move in [
    *["lay pink goods", "lay black goods", "explore", "explore"],
    *["produce", *["take pink to city"] * 3, "produce", *["take black to city"] * 3],
    *["explore", "explore", "produce", *["take pink to dock"] * 3],
]:
    t.play(move)
explorer.explore(t, seen_by=explorer.REFEREE)"""


def test_goods_take_few_clicks_and_a_voyage_shows_its_dilemma(lab):
    lab.open(HARBOUR)
    board = lab.panel.locator(".rx-board")
    lab.attempt("acquire 1")
    expect(lab.notice).to_contain_text("Card 1 is not behind Blue's pawn")
    lab.play("produce")
    for _ in range(3):
        with lab.moving():
            lab.pick("dock")
    lab.play("explore")
    lab.play("explore")

    with lab.moving():
        lab.pick("hostile")
    expect(board).to_contain_text("A prisoner's dilemma")
    lab.shot("sail-boat-voyage")
    for move in ("wait", "visit Blue", "declare cooperate"):
        lab.play(move)
    for die in ("6", "1"):
        step_through_frames(lab)
        lab.play(die)
    expect(board).to_contain_text("Red wins by 5")
    step_through_frames(lab)
    with lab.moving():
        lab.press("Defaults for the rest")
    expect(lab.log).to_contain_text("Red takes 1 black good from Blue's city.")

    step_through_frames(lab)
    lab.play("consume")
    lab.play("2")
    step_through_frames(lab)
    expect(lab.status).to_contain_text("win")
    expect(board).to_contain_text("reset ×1")
    lab.shot("sail-boat-end")


def step_through_frames(lab):
    """Frames pass by themselves."""
    expect(lab.panel.get_by_role("button", name="Next", exact=True)).to_have_count(0)
