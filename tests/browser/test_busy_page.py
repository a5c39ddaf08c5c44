"""A kernel too busy to answer, and a page so busy that anywidget stops waiting for modules."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

NO_PATIENCE = """() => {
  const timeout = AbortSignal.timeout;
  AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms === 2000 ? 0 : ms);
  window.mend = () => void (AbortSignal.timeout = timeout);
  delete globalThis.ruleExplorerBokeh; // so BokehJS has to reach a late widget too
}"""


FIRST_PANEL = """import explorer, pathlib, time
from explorer.ui.kit.host import BokehHost
BokehHost._library_sent = False  # as in a new kernel
p = explorer.explore("pig", chance="manual")
p"""
BUSY = """for move in ("roll", "4", "hold"):
    p.timeline.play(move)
while not pathlib.Path({go!r}).exists():
    time.sleep(0.02)"""


def test_a_plot_is_drawn_while_later_cells_still_run(lab, tmp_path):
    lab.load()
    lab.page.evaluate("delete globalThis.ruleExplorerBokeh")  # as on a new page
    try:
        lab.open(FIRST_PANEL, BUSY.format(go=str(tmp_path / "go")))
        lab.drawn("Red: 4")
        expect(lab.page.locator("#jp-main-statusbar")).to_contain_text("Busy")
    finally:
        (tmp_path / "go").touch()


SLOW_CHART = """
import explorer, pathlib, time
from explorer.games.pig.rules import Pig
from explorer.charts.chart import Chart

def slow(story):
    while not pathlib.Path({go!r}).exists():
        time.sleep(0.02)
    return Chart.message("Slow", "At last.")

class Patient(Pig):
    def charts(self):
        return dict(Quick=lambda story: Chart.message("Quick", "At once."), Slow=slow)

explorer.explore(Patient())
"""


def test_an_old_plot_gives_way_while_a_slow_one_is_worked_out(lab, tmp_path):
    lab.open(SLOW_CHART.format(go=str(tmp_path / "go")))
    figure = lab.panel.locator(".rx-plot > div").first
    lab.choose("Slow")
    try:
        expect(figure).to_have_css("opacity", "0")
        lab.shot("slow-chart")
    finally:
        (tmp_path / "go").touch()
    lab.drawn("Slow", "labels", "text")
    expect(figure).to_have_css("opacity", "1")


def test_a_panel_whose_modules_load_late_still_plays(lab):
    lab.load()
    lab.page.evaluate(NO_PATIENCE)
    lab.open('import explorer\nexplorer.explore("pig", chance="manual")')
    lab.play("roll")
    lab.play("4")
    lab.play("hold")
    expect(lab.log).to_contain_text("Red banks 4")
    lab.drawn("Red: 4")
    lab.page.evaluate("mend()")
    assert any("Failed to initialize model" in error for error in lab.errors)
    lab.errors[:] = [error for error in lab.errors if "Failed to initialize model" not in error]
