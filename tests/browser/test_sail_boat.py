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


@pytest.mark.slow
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


REPAIRED = """import explorer
t = explorer.load("sail-boat", "repaired", players=7).start(2)
bots = ["trader", "trader", "trader", "raider", "trader", "trader", "trader"]
while not ((view := t.view(0)).state.turn > 50 and "consume" in view.legal()):
    t.play(explorer.bot_move(t, bots[t.actor]))
explorer.explore(t, seen_by=0)"""


def test_the_repaired_rules_show_on_the_board_and_in_the_rulebook(lab):
    lab.open(REPAIRED)
    board = lab.panel.locator(".rx-board")
    for words in ("Round 8 of 20", "B sells them: 2 a good"):
        expect(board).to_contain_text(words)
    expect(board).not_to_contain_text("Empty stocks")
    lab.shot("sail-boat-repaired")
    lab.press("Rules")
    rules = lab.panel.locator(".rx-rules")
    expect(rules).to_contain_text("Group B are merchants")
    expect(rules).not_to_contain_text("The game ends at once")
    lab.theme("Dark")
    rules.get_by_text("Group B are merchants").scroll_into_view_if_needed()
    lab.shot("sail-boat-repaired-rules")
