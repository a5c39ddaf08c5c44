"""Reading a bid in the Odds tab."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

CELL = """
import explorer
red = ["Detroit gun", "Detroit 1", "New York 0", "Memphis 1", "Boston 1"]
blue = ["Kansas City 2", "New York 1", "Memphis 2", "Cincinnati 1", "Boston 3"]
t = explorer.load("boss", players=4).start(seed=3, deal={"hand 0": red, "hand 1": blue})
for _ in range(2):
    t.play(explorer.bot_move(t, "sensible"))
explorer.explore(t, seen_by=1)
"""


def test_the_odds_say_what_they_assume(lab):
    lab.open(CELL)
    reading = lab.panel.locator(".rx-reading").first
    expect(reading).to_contain_text("from the rules alone")
    counted = lab.plotted()
    lab.choose("Assuming sensible play")
    expect(reading).to_contain_text("assuming sensible play (effective sample", timeout=30_000)
    lab.drawn("from the rules alone:", "cells")
    lab.plotted(once=lambda labels: labels != counted)
    lab.shot("assuming-rewards")
    lab.choose("One city, step by step")
    lab.drawn("from the rules alone:")
    lab.shot("assuming-one-city")
