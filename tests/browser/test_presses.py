"""One press of a hand is one action: double clicks, held keys, Enter and Ctrl+S."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import LEGAL

pytestmark = pytest.mark.browser

# Two taps as a touch screen sends them: neither is counted as the second.
TWO_TAPS = """(target) => {
  window.steadyHand = true;
  const tap = { bubbles: true, cancelable: true, clientX: 5, clientY: 5, detail: 1 };
  const types = ["pointerdown", "click", "pointerdown", "click"];
  const events = types.map((t) => new PointerEvent(t, tap));
  for (const event of events) target.dispatchEvent(event);
  window.steadyHand = false;
}"""


def test_one_press_is_one_action(lab):
    lab.open('import explorer\nexplorer.explore("tic-tac-toe")')
    place, first = lab.panel.locator(".rx-place"), lab.panel.locator(LEGAL).first
    lab.double_click(first, lambda: expect(place).to_have_text("Step 1/1"))
    field = lab.panel.get_by_placeholder("Type a move")
    field.press_sequentially("c3")
    field.press("Enter")
    expect(lab.log).to_contain_text("Blue marks c3")
    expect(field).to_have_value("")

    lab.panel.get_by_role("button", name="Bot move").evaluate(TWO_TAPS)
    expect(place).to_have_text("Step 3/3")
    first.focus()
    lab.page.keyboard.down("Enter")
    expect(place).to_have_text("Step 4/4")
    first.focus()
    lab.page.keyboard.down("Enter")  # it is still held
    lab.page.keyboard.up("Enter")
    lab.double_click(lab.panel.locator('button[title="Back (←)"]'))  # a stepper counts each
    expect(place).to_have_text("Step 2/4")

    lab.page.keyboard.type("dd")
    name = lab.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    with lab.page.expect_response(
        lambda r: r.request.method == "PUT" and f"contents/{name}" in r.url
    ):
        lab.page.keyboard.press("Control+s")
    assert "tic-tac-toe" in nbformat.read(lab.server.folder / name, 4).cells[0].source
