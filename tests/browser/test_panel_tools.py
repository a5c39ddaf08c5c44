"""A newcomer's way round the panel: the aim, a reason, a refusal, a hint and the tour."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.mark.slow
def test_tools_open_over_the_game_and_leave_with_their_viewer(lab):
    lab.open('import explorer\nexplorer.explore("kuhn", seed=1, deal={"hand 0": ["Q"]})')
    card = lab.panel.locator(".rx-tool-cards .rx-tool")
    expect(lab.panel.locator(".rx-aim")).to_contain_text("How to win: Take the pot")
    lab.press("I am Red: show what I see")
    lab.tap("K in Blue's hand: 1/2", "cells")
    expect(card).to_contain_text("2 cards are unseen, and 1 is K")
    expect(lab.panel).to_be_in_viewport(ratio=0.99)
    lab.shot("why")
    lab.press("Hint")
    expect(card).to_contain_text("check")
    lab.play("check")
    expect(card).to_have_count(0)

    # The arrow keys are the tour's while it is open.
    lab.press("Teach me")
    tour = lab.panel.locator(".rx-touring")
    tour.locator("svg").first.wait_for()
    tour.locator(".rx-headline").click()
    lab.page.keyboard.press("ArrowLeft")
    lab.shot("teach-me")
    lab.press("Play")
    expect(lab.status).to_contain_text("Blue to")
