"""A student's game in a cell: it crashes, is mended, and goes on from the same moves."""

import pytest
from playwright.sync_api import expect

from explorer.cli.authoring import starter

pytestmark = pytest.mark.browser

GOOD = starter("Pile up", None)
BROKEN = GOOD.replace("s.passes[seat] = 0", "s.passes[player] = 0")
PLAY = """import explorer
explorer.explore(PileUp, seed=1, deal={"hand 0": ["4"]}, seen_by=explorer.REFEREE)"""


def test_a_crash_shows_the_cells_line_and_the_moves_replay_once_it_is_mended(lab):
    lab.open(BROKEN, PLAY)
    with lab.moving():
        lab.pick("4")
    lab.attempt("pass")
    line = BROKEN.split("\n").index("        s.passes[player] = 0") + 1
    expect(lab.notice).to_contain_text(f"Cell [1], line {line}, in pass_")
    expect(lab.notice).to_contain_text("s.passes[player] = 0")
    lab.shot("authoring-error")

    editor = lab.page.locator(".jp-Notebook:visible .jp-Cell .cm-content").first
    editor.click()
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.insert_text(GOOD)
    lab.page.keyboard.press("Control+Enter")
    expect(lab.page.locator(".jp-Notebook:visible .jp-InputPrompt").first).to_have_text("[3]:")
    lab.wait()
    lab.press("Replay on the edited rules")
    expect(lab.notice).to_contain_text("Nothing goes differently in 1 move")
    lab.play("pass")
    expect(lab.log).to_contain_text("Red plays 4")
    expect(lab.log).to_contain_text("Blue passes.")
    lab.shot("authoring-mended")
