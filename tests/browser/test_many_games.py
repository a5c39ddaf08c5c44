"""The Many games stage, clicked through in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.aims import small_games

pytestmark = pytest.mark.browser

# Red's first roll must not be a 1, or the sleepy bot would play on the kernel's own thread.
SLEEPY = """import time, explorer
def sleepy(view, rng):
    time.sleep(600)
explorer.explore("pig", goal=20, seed=1, bots=sleepy)"""


def field(lab, name):
    row = lab.panel.locator(".rx-many .rx-field").filter(has=lab.page.get_by_text(name, exact=True))
    return row.locator("input, select")


def enter(lab, name, text):
    field(lab, name).fill(text)
    field(lab, name).press("Tab")


def run(lab):
    lab.press("Run")
    head = lab.panel.locator(".rx-many-head")
    expect(head).to_contain_text("bots:")
    expect(lab.panel.get_by_role("button", name="Run", exact=True)).to_be_visible()
    return head


def test_a_rule_is_changed_and_a_simulated_game_opens_at_the_table(lab):
    lab.open(SLEEPY)
    lab.press("Many games")
    lab.choose("sleepy (yours)")
    lab.press("Run")
    lab.press("Play")
    lab.play("roll")  # the panel is live while the workers are busy
    lab.press("Many games")
    lab.press("Cancel")
    expect(lab.panel.locator(".rx-many-head")).to_contain_text("0 of 1,000 games")

    lab.choose("hold-at-20")
    enter(lab, "Goal", "2")
    expect(lab.panel.locator(".rx-many").get_by_text("Points that win.")).to_be_visible()
    enter(lab, "Games", "400")
    head = run(lab)
    # With a goal of 2, Red wins at once five times in six.
    expect(head).to_contain_text("Win rates differ: Red +")
    expect(head).to_contain_text("goal 20 → 2. 400 pairs of games, seed 1, bots: hold-at-20.")
    lab.shot("many-games")
    with lab.page.expect_download() as download:
        lab.press("Download CSV")
    assert len(download.value.path().read_text().splitlines()) == 401
    lab.press("Distribution")
    bar = lab.spot("such as", "cells")
    lab.shot("many-games-lengths")
    lab.page.mouse.click(*bar)
    expect(lab.status).to_contain_text("Red to roll or hold.")
    lab.press("To the end")
    expect(lab.status).to_contain_text("Red wins.")  # the shortest games are won at once


@pytest.mark.slow
def test_roles_and_a_game_s_own_measures_are_reported(lab):
    lab.open(f"import explorer\nexplorer.explore({small_games.__file__ + ':Village'!r})")
    lab.press("Many games")
    enter(lab, "Games", "200")
    expect(run(lab)).to_contain_text("By role: farmer")
    expect(lab.panel.locator(".rx-many-table")).to_contain_text("Victim: wolf")
    lab.shot("many-games-roles")
