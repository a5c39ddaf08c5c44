"""A hint, a review, Try it and a puzzle, clicked through in JupyterLab."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

FOLDED_KING = """import explorer
t = explorer.load("kuhn").start(1, deal={"hand 0": ["K"], "hand 1": ["J"]})
t.play("check")
t.play("bet")
explorer.explore(t, seen_by=0)"""


def test_a_folded_king_is_reviewed_tried_again_and_kept_as_a_puzzle(lab):
    lab.open(FOLDED_KING)
    page = lab.page
    lab.press("Hint")
    expect(page.locator(".rx-hint")).to_contain_text("Play call")
    lab.play("fold")
    lab.press("Debrief")
    lab.press("Review my game")
    expect(page.locator(".rx-mistake")).to_contain_text("call was better than fold")
    lab.shot("review")
    lab.press("Keep as a puzzle")
    lab.press("My puzzles")
    page.locator('.rx-coach-words [data-value="call"]').click()
    expect(page.locator(".rx-right")).to_contain_text("It cost 3 chips")
    lab.press("← Review")
    lab.press("Try it")
    expect(lab.status).to_contain_text("Red wins.")
