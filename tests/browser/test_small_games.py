"""Unit Duel, Mill Town and Battle Chase, clicked through in JupyterLab."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from explorer.games.battle_chase.thread import LIMIT

pytestmark = pytest.mark.browser
SAMPLES = Path(__file__).parents[1] / "games" / "battle-chase"


def start(lab, *cells):
    """Open a panel a cell, all in one kernel, and return their places on the page."""
    lab.open("import explorer", *cells)
    panels = lab.page.locator(".rx-panel")
    expect(panels).to_have_count(len(cells))
    return [panels.nth(i) for i in range(len(cells))]


def go_to(lab, panel):
    lab.panel = panel
    panel.evaluate("el => el.scrollIntoView({block: 'end'})")


@pytest.mark.slow
def test_unit_duel_and_mill_town(lab):
    race_lab, duel, town = start(
        lab,
        "from explorer.games.mill_town.lab import RaceLab\nRaceLab(rounds=4, players=2)",
        'explorer.explore("unit-duel", "table", battles=1, bots="cavalry", seed=1)',
        'explorer.explore("mill-town", players=2, rounds=2, windfall=0, bots="miser")',
    )
    go_to(lab, race_lab)
    flat = lab.plotted("dots", "tip")
    lab.press("Runaway")
    expect(race_lab.locator(".rx-races-figures")).to_contain_text("it was")
    expect(race_lab.locator(".widget-readout").first).to_have_text("40")
    lab.plotted("dots", "tip", once=lambda tips: tips != flat)
    lab.shot("race-lab")

    go_to(lab, duel)
    lab.play("order 4 archers")
    expect(lab.log).to_contain_text("Red deals 150.")
    expect(lab.status).to_contain_text("Red wins.")
    lab.shot("unit-duel")

    go_to(lab, town)
    lab.play("build flour")
    expect(lab.log).to_contain_text("Red collects 36.")
    lab.shot("mill-town")


@pytest.mark.slow
def test_battle_chase_and_its_organiser(lab):
    chase, desk = start(
        lab,
        'explorer.explore("battle-chase", goal=2, players=2, bots="fastest", seed=1)',
        "from explorer.games.battle_chase.organiser import Organiser\nOrganiser()",
    )
    go_to(lab, chase)
    lab.drawn("Tuna 1st: 100.00%", "cells")  # it moves first, and rolls 2 at the least
    lab.play("pick Eel")
    lab.attempt("pick Eel")
    expect(lab.notice).to_contain_text("Eel is already 1st")
    for name in ("Tuna", "Carp", "Puffer"):
        lab.play(f"pick {name}")
    expect(lab.status).to_contain_text("roll for the characters")
    lab.play("roll")
    expect(lab.status).to_contain_text("Blue wins.")
    lab.shot("battle-chase")

    go_to(lab, desk)
    saved = (SAMPLES / "thread.txt").read_text(encoding="utf-8").encode("cp932")
    with lab.page.expect_file_chooser() as chooser:
        desk.locator(".widget-upload").click()
    chooser.value.set_files({"name": "thread.txt", "mimeType": "text/plain", "buffer": saved})
    desk.locator("textarea").last.fill((SAMPLES / "positions.txt").read_text(encoding="utf-8"))
    expect(desk).to_contain_text("さくら wins the Gambler's Die with 10 DP.")
    expect(desk).to_contain_text("Line 27, かもめ: 'サメ' is not a character")
    with lab.page.expect_download() as download:
        lab.press("Download CSV")
    assert "2,たろう,7," in Path(download.value.path()).read_text(encoding="utf-8-sig")
    lab.shot("organiser")


def test_two_panels_keep_their_own_style_sheets_and_a_bad_upload_is_a_notice(lab):
    _, desk = start(
        lab,
        "from explorer.games.mill_town import RaceLab\nRaceLab(rounds=2, players=2)",
        "from explorer.games.battle_chase import Organiser\nOrganiser('Kept')",
    )
    go_to(lab, desk)
    with lab.page.expect_file_chooser() as chooser:
        desk.locator(".widget-upload").click()
    too_long = b"x" * (LIMIT + 1)
    chooser.value.set_files({"name": "x.txt", "mimeType": "text/plain", "buffer": too_long})
    expect(lab.notice).to_contain_text("x.txt")
    expect(desk.locator("textarea").first).to_have_value("Kept")
    lab.shot("organiser-notice")
    sheets = "".join(lab.page.locator("style").all_text_contents())
    assert ".rx-races-figure" in sheets and ".rx-organiser-places" in sheets
