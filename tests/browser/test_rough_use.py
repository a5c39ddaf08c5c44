"""What a class does to a panel: quick clicks, restarts, two at once, and changes of mind."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# Clicks whatever is there, without waiting for the kernel's answer.
CLICKS = """async (panel, count) => {
  let state = 1;
  const any = (list) => list[(state = (state * 48271) % 2147483647) % list.length];
  for (let i = 0; i < count; i++) {
    const moves = [...panel.querySelectorAll(".rx-moves button:not([data-act=stage])")];
    const steps = [...panel.querySelectorAll('button[title*="→"], button[title*="←"]')];
    const tabs = [...panel.querySelectorAll("button")].filter((b) =>
      /^(Odds|Scores|Tree|Rules)$/.test(b.textContent.trim()));
    any(any([moves, moves, steps, steps, tabs].filter((list) => list.length))).click();
    await new Promise((done) => setTimeout(done, 5));
  }
}"""


def cell(lab, number):
    return lab.page.locator(".jp-Notebook:visible .jp-CodeCell").nth(number)


def run_cell(lab, number):
    cell(lab, number).locator(".cm-content").click()
    lab.page.keyboard.press("Control+Enter")


@pytest.mark.slow
def test_after_150_quick_clicks_the_page_shows_what_the_kernel_has(lab):
    lab.open(
        "import explorer\nasked = 0",
        "if asked:\n    print(p.timeline.view(explorer.REFEREE).status, flush=True)\nasked = 1",
        'p = explorer.explore("boss", players=2, seed=1, seen_by=explorer.REFEREE)\np',
    )
    lab.panel.evaluate(CLICKS, 150)
    lab.press("Scores")
    lab.press("To the start")
    run_cell(lab, 1)  # it runs after all the clicks
    expect(cell(lab, 1).locator(".jp-OutputArea")).to_contain_text("Red to place", timeout=120_000)
    expect(lab.status).to_contain_text("Red to place")
    lab.drawn("Red: 0")
    lab.play("skip")
    expect(lab.log).to_contain_text("Red places nobody.")
    assert lab.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0


@pytest.mark.slow
def test_two_panels_keep_apart_and_one_shown_twice_keeps_together(lab):
    lab.open(
        'import explorer\np = explorer.explore("tic-tac-toe")\n'
        'display(p, p, explorer.explore("tic-tac-toe"))'
    )
    first, again, other = (lab.page.locator(".rx-panel").nth(n) for n in range(3))
    for lab.panel, move in ((first, "b2"), (again, "a1"), (other, "c3")):
        lab.play(move)
    for lab.panel in (first, again):
        expect(lab.log).to_contain_text("Blue marks a1.")
        expect(lab.log).not_to_contain_text("c3")
    expect(other.locator(".rx-log")).not_to_contain_text("b2")
    lab.press("Scores")
    for lab.panel in (first, again):
        lab.drawn("Step 2", "cells")


def test_after_a_kernel_restart_the_panel_says_so_and_its_cell_offers_the_game_back(lab):
    lab.open('import explorer\nexplorer.explore("pig", seed=1)')
    lab.play("roll")
    lab.menu("Kernel", "Restart Kernel…")
    lab.page.get_by_role("button", name="Confirm Kernel Restart").click()
    said = "el => getComputedStyle(el, '::before').content.includes('Run the cell again')"
    lab.page.wait_for_function(said, arg=lab.panel.element_handle())
    lab.shot("restarted")
    expect(lab.panel.locator(".rx-moves button").first).to_have_css("pointer-events", "none")
    expect(lab.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    run_cell(lab, 0)
    expect(lab.log).not_to_contain_text("Red rolls")
    lab.wait()
    lab.shot("offered-back")
    lab.press("Resume it")
    expect(lab.log).to_contain_text("Red rolls")
    lab.press("Scores")
    lab.drawn("Red: 0")


@pytest.mark.slow
def test_the_game_is_changed_during_a_simulation(lab):
    lab.open(
        "import time, explorer\ndef sleepy(view, rng):\n    time.sleep(600)\n"
        'explorer.explore("pig", goal=20, bots=sleepy)'
    )
    lab.press("Many games")
    lab.choose("sleepy (yours)")
    lab.press("Run")
    lab.press("Set up")
    lab.choose("Tic-tac-toe")
    lab.press("Start a new game")
    lab.play("b2")
    lab.press("Many games")
    head = lab.panel.locator(".rx-many-head")
    expect(head).to_contain_text("This run is of Pig")
    lab.shot("changed-while-running")
    lab.press("Cancel")
    expect(head).to_contain_text("Stopped early")
    lab.press("Run")
    expect(head).to_contain_text("1,000 games, seed 1, bots: random")
    expect(head).not_to_contain_text("Pig")
