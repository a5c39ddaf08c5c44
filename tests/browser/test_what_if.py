"""The What if tab, the chances of winning and best play, clicked through in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

BOSS = """import explorer
explorer.explore("boss", "tiny", big_gangsters=4, small_gangsters=2, seed=7, seen_by=0)"""
PIG = """import explorer
t = explorer.load("pig", goal=12).start(1, chance="manual")
for move in "roll 3 roll 4 hold roll 5 hold roll 2 roll 1 roll 6 roll 6".split():
    t.play(move)
t.chance = "auto"
explorer.explore(t)"""


def test_move_values_sharpen_while_the_panel_stays_live_and_a_click_plays(lab):
    lab.open(BOSS)
    reading = lab.panel.locator(".rx-reading")
    lab.press("What if")
    lab.drawn("final money", "labels", "text")
    expect(reading).to_contain_text("chosen on other games")
    lab.pick("Detroit")
    lab.plotted("cells", "target", once=lambda moves: all("place Detroit" in m for m in moves))
    expect(reading).to_contain_text(re.compile(r"from ([3-9]|\d\d+) games a move"))
    lab.press("Pause")
    expect(lab.panel.locator(".rx-pager")).to_contain_text("Sharpen")
    lab.shot("what-if-move")
    move = lab.plotted("cells", "target")[0].removeprefix("move ")
    assert move.startswith("place Detroit")
    with lab.moving():
        lab.tap(f"{move}:", "cells")
    expect(lab.status).to_contain_text("play a card")


def test_the_reasons_for_a_chance_of_winning_leave_its_curve_in_sight(lab):
    lab.open(PIG)
    lab.choose("With chance of winning")
    lab.tap("Blue wins 100%")
    card = lab.panel.locator(".rx-tool-cards .rx-tool")
    expect(card).to_contain_text("The chance of a win for Blue")
    lab.shot("why-wins")
    plot = lab.panel.locator(".rx-plot").bounding_box()
    assert plot["height"] > 250 and plot["y"] + plot["height"] <= card.bounding_box()["y"]
    lab.press("Close")
    expect(lab.panel.locator(".rx-reading")).to_be_visible()


@pytest.mark.slow
def test_a_game_of_pig_is_debriefed_and_given_another_rule_and_another_roll(lab):
    lab.open(PIG)
    lab.press("Debrief")
    expect(lab.panel.locator(".rx-turn").first).to_contain_text(re.compile("rises|falls"))
    lab.drawn("Blue wins 100%")
    lab.shot("what-if-debrief")

    lab.press("Play")
    lab.press("What if")
    lab.choose("Another rule")
    goal = lab.panel.locator(".rx-rule-form input")
    goal.fill("7")
    goal.press("Enter")
    expect(lab.panel.locator(".rx-first")).to_contain_text("Red reaches 7 and wins.")
    expect(lab.panel.locator(".rx-refused")).to_contain_text("hold is illegal")
    lab.shot("what-if-rule")

    lab.choose("Another roll or deal")
    # The first roll was a 3, and 6 + 4 + 2 reaches the goal.
    lab.panel.locator('[data-act="another_roll"][data-value="0 6"]').click()
    expect(lab.status).to_contain_text("Red wins.")
    lab.shot("what-if-roll")

    lab.press("To the start")
    lab.press("Tree")
    lab.choose("Best play from here")
    lab.drawn("% ★", "labels", "text")
