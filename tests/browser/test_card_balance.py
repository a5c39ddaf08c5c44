"""Card balance in JupyterLab: find the cheap card, see it in a game, reprice it and save."""

import pytest
from playwright.sync_api import expect

from tests.design.shops import SHEET, stall_file

pytestmark = pytest.mark.browser


def test_a_cheap_card_is_found_shown_and_repriced_in_its_sheet(lab, tmp_path):
    game, sheet = stall_file(tmp_path, SHEET.replace("Drum,6", "Drum,3"))
    lab.open(f"import explorer\nexplorer.balance({str(game)!r}, games=60, bots='value', jobs=1)")
    cards, detail = lab.panel.locator(".rx-balance-sheet"), lab.panel.locator(".rx-balance-detail")
    expect(cards).to_contain_text("No pair was shown")
    expect(cards).to_contain_text("“Drum” is too cheap.")
    lab.tap("Drum: price 3")
    expect(detail).to_contain_text("Drum costs 3, and its fair price is 6.0")
    lab.shot("balance")
    lab.press("Show me a game")
    expect(lab.page.locator(".rx-design-back")).to_contain_text("takes Drum at 3, though")
    lab.page.get_by_role("button", name="Back to the cards").click()
    lab.press("Suggest prices")
    lab.press("Save them in the sheet")
    expect(lab.notice).to_contain_text("Saved 1 price in cards.csv.")
    lab.shot("balance-suggested")
    assert sheet.read_text() == SHEET
