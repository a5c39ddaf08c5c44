"""The three small games, clicked through in JupyterLab."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_tic_tac_toe_is_played_on_its_grid(lab):
    lab.open('import explorer\nexplorer.explore("tic-tac-toe")')
    lab.play("b2")
    lab.attempt("b2")
    expect(lab.notice).to_contain_text("b2 already has an X.")
    for square in ("a1", "a2", "b1", "c2"):
        lab.play(square)
    expect(lab.status).to_contain_text("Red wins.")
    lab.shot("tic-tac-toe")


def test_kuhn_covers_hands_between_people_and_shows_its_whole_tree(lab):
    lab.open('import explorer\nexplorer.explore("kuhn", deal={"hand 0": ["K"], "hand 1": ["J"]})')
    board = lab.panel.locator(".rx-board text")
    expect(board.get_by_text("K", exact=True)).to_have_count(0)
    lab.press("I am Red: show what I see")
    expect(board.get_by_text("K", exact=True)).to_have_count(1)
    lab.play("bet")
    expect(board.get_by_text("K", exact=True)).to_have_count(0)
    lab.press("Tree")
    lab.choose("The whole game")
    lab.drawn("12", "labels", "text")
    assert all(lab.plotted().count(str(number)) == 2 for number in range(1, 13))
    lab.shot("kuhn-tree")


def test_a_roll_of_pig_can_be_chosen(lab):
    lab.open('import explorer\nexplorer.explore("pig", goal=6, chance="manual")')
    lab.play("roll")
    expect(lab.panel.locator(".rx-moves")).to_contain_text("1/6")
    lab.shot("pig")
    lab.play("6")
    expect(lab.status).to_contain_text("Red wins.")
