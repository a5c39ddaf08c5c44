"""The payoff lab, dragged, slid and typed into in JupyterLab."""

import pytest
from playwright.sync_api import expect

import explorer

pytestmark = pytest.mark.browser


def drag(lab, *spots):
    """Press, move through these parts of the triangle's box, and let go."""
    box = lab.panel.locator('[data-drag="triangle"]').evaluate(
        """el => { const b = el.getBBox(), m = el.getScreenCTM();
          return [m.e + m.a * b.x, m.f + m.d * b.y, m.a * b.width, m.d * b.height]; }"""
    )
    for number, (x, y) in enumerate(spots):
        lab.page.mouse.move(box[0] + x * box[2], box[1] + y * box[3], steps=5)
        if not number:
            lab.page.mouse.down()
        yield
    lab.page.mouse.up()


def test_a_mix_is_dragged_a_cost_slid_and_a_table_uploaded_and_exported(lab, tmp_path):
    lab.open("import explorer\nexplorer.payoff_lab()")
    sheet, board = lab.panel.locator(".rx-sheet"), lab.panel.locator(".rx-board")
    expect(sheet.locator(".rx-share")).to_have_text(["30%", "26%", "45%"])
    # The reply follows while the button is down, and past the triangle's edge.
    replies = ["Cavalry pays", "Infantry pays", "Archers pays best: 0.575"]
    moves = drag(lab, (0.5, 0.2), (0.8, 0.9), (-0.1, 1.1))
    for _, reply in zip(moves, replies, strict=True):
        expect(lab.status).to_contain_text(reply)
    expect(board).to_contain_text("Cavalry 100%")
    lab.shot("payoffs")

    cost = lab.panel.get_by_role("spinbutton", name="Cost of Cavalry")
    slider = lab.panel.get_by_role("slider", name="Cost of Cavalry")
    slider.press("End")
    expect(cost).to_have_value("500")
    expect(sheet).to_contain_text("Cavalry is strictly dominated by Infantry")
    lab.press("Reset")
    expect(slider).to_have_value("200")
    lab.press("Prices")
    lab.drawn("85 to 400", "labels", "text")
    lab.choose("Weapons")
    speed = lab.panel.get_by_role("spinbutton", name="Light weapons' speed")
    expect(speed).to_have_value("1.25")
    speed.fill("1")
    speed.press("Enter")
    lab.press("Dominance")
    lab.press("Remove it")
    expect(sheet).to_contain_text("dominated by a mix of 50% Battle axe and 50% Crossbow")
    lab.shot("payoffs-dominance")

    lab.press("Edit")
    lab.panel.locator("textarea").fill("\tA\tB\nA\t1,234\t0\nB\t0\t1")
    lab.press("Use this table")
    expect(lab.notice).to_contain_text("Row 2 (A), column A")
    text = "じゃんけん\n;=グー;チョキ;パー\n=グー;0;２;-1\nチョキ;-2;0;1\nパー;1;-1;0\n"
    (tmp_path / "mine.csv").write_bytes(text.encode("cp932"))
    with lab.page.expect_file_chooser() as chooser:
        lab.panel.get_by_role("button", name="Upload").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    expect(sheet.locator(".rx-share")).to_have_text(["25%", "25%", "50%"])
    with lab.page.expect_download() as download:
        lab.press("Excel")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert explorer.payoffs(path).mix == pytest.approx({"=グー": 0.25, "チョキ": 0.25, "パー": 0.5})
