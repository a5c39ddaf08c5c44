"""A page so busy that widgets' modules load after anywidget has stopped waiting for them."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

NO_PATIENCE = """
const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms);
"""


def test_a_panel_whose_modules_load_late_still_plays(fresh_lab):
    lab = fresh_lab
    lab.page.add_init_script(NO_PATIENCE)
    lab.open('import explorer\nexplorer.explore("pig", chance="manual")')
    lab.play("roll")
    lab.play("4")
    lab.play("hold")
    expect(lab.log).to_contain_text("Red banks 4")
    lab.spot("Red: 4")
    assert any("Failed to initialize model" in error for error in lab.errors)
    lab.errors[:] = [error for error in lab.errors if "Failed to initialize model" not in error]
