"""A designer edits a card in Set up, saves it, and prints; and the printed pages are measured."""

import pytest
from playwright.sync_api import expect

import explorer
from explorer.system.pdf import pdf_of
from tests.cards.market import SHEET, edit, write_market

pytestmark = pytest.mark.browser
MM = 96 / 25.4
# Each card of a sheet as its left and top on the paper, its width and its height.
PLACES = """(sheet) => [...sheet.querySelectorAll(".card")].map((card) => {
  const box = card.getBoundingClientRect(), paper = sheet.getBoundingClientRect();
  return [box.x - paper.x, box.y - paper.y, box.width, box.height];
})"""
SPILLING = """(boxes) => boxes.filter((box) =>
  box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth).length"""


def test_a_cell_is_edited_saved_replayed_and_printed(lab, tmp_path):
    game, sheet = write_market(tmp_path), tmp_path / "cards.csv"
    edit(sheet, "Worth a coin.", "場に出たとき、カードを１枚引く。" * 25)
    before = sheet.read_text(encoding="utf-8")
    lab.open(f"import explorer\nexplorer.explore({str(game)!r}, seed=0, seen_by='referee')")
    lab.type("buy Crown")
    lab.press("Set up")
    cost = lab.panel.get_by_label("Crown: cost")
    cost.fill("4")
    lab.press("Save to the sheet")  # leaving the cell sends its edit first
    expect(lab.panel.locator(".rx-card-table")).to_contain_text("Saved 1 cell in cards.csv.")
    assert sheet.read_text(encoding="utf-8") == before.replace("Crown,6", "Crown,4")

    edit(sheet, "Crown,4", "Crown,3")
    lab.press("Play")
    expect(lab.notice).to_contain_text("cards.csv has been edited.")
    lab.press("Replay on the edited rules")
    expect(lab.log).to_contain_text("Red pays 3.")
    lab.press("Set up")
    expect(cost).to_have_value("3")
    lab.panel.get_by_label("Hut: cost").fill("1")
    lab.page.keyboard.press("Enter")
    expect(lab.panel.locator(".rx-changed")).to_have_count(1)
    lab.shot("card-table")
    lab.press("Tools ▾")
    lab.press("Print")
    expect(lab.page.frame_locator(".rx-preview iframe").locator(".card")).to_have_count(16)
    lab.shot("card-printing")

    page = lab.context.new_page()
    page.set_content(explorer.print_and_play(game, paper="Letter").html)
    page.emulate_media(media="print")
    fronts, backs = (page.locator(side).evaluate(PLACES) for side in (".fronts", ".backs"))
    assert len(fronts) == len(backs) == 8
    for (x, y, width, height), back in zip(fronts, backs, strict=True):
        assert (width, height) == pytest.approx((63.5 * MM, 88.9 * MM), abs=0.1)
        assert back == pytest.approx([215.9 * MM - x - width, y, width, height], abs=0.1)
    assert page.locator(".fit").evaluate_all(SPILLING) == 0
    page.close()


@pytest.mark.slow
def test_the_pdf_has_a_page_for_each_side_of_each_sheet(browser, tmp_path):
    game = write_market(tmp_path)
    (tmp_path / "cards.csv").write_text(SHEET.replace("Penny,0,3", "Penny,0,14"))
    for paper in ("A4", "Letter"):
        made = explorer.print_and_play(game, paper=paper, rulebook=False)
        assert made.cards == 19 and pdf_of(made.html).count(b"/Type /Page\n") == 6
