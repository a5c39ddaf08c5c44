"""The components' default drawings can be clicked in JupyterLab."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

OPEN = """import explorer
from explorer.examples.{0} import {1}
explorer.explore({1}, seed=1, seen_by=0)"""


def test_a_click_on_a_hexagon_places_a_stone(lab):
    lab.open(OPEN.format("hex", "Hex"))
    with lab.moving():
        lab.pick("d4")
    expect(lab.log).to_contain_text("Red takes d4.")
    lab.shot("components-hex")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "part", "told"),
    [("homestead", "Penny", "Red takes Penny."), ("wildfire", "Ford", "Red walks to the Ford.")],
)
def test_a_click_on_a_pile_or_a_place_makes_its_move(lab, name, part, told):
    lab.open(OPEN.format(name, name.capitalize()))
    with lab.moving():
        lab.pick(part)
    expect(lab.log).to_contain_text(told)
    lab.shot(f"components-{name}")
