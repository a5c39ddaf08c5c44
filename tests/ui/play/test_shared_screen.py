"""Nothing that one viewer typed, chose or saw outlives the change of viewer."""

import pytest

import explorer
from explorer import EVERYONE, REFEREE, SPECTATOR
from tests.ui.play.test_panel import boss, notice, on_the_page, tick


def viewer(panel):
    return panel._layout.screen.viewer


@pytest.mark.parametrize("by_cell", [False, True])
def test_the_page_is_the_same_whatever_the_last_viewer_tried(by_cell):
    plain, fussy = panels = boss(), boss()
    for panel in panels:
        panel._act("uncover")
        panel._act("move", "skip")
        panel._layout.side.tabs.value = "What if"
        panel._layout.side.variant.value = "Another rule"
    layout = fussy._layout
    layout.notes.text.value, layout.exports.name.value = "I hold the gun", "gun"
    layout.notes.audience.value = layout.notes.voice.value = 0
    layout.setup.seed.value, layout.typed.value = "77", "play Detroit gnu"
    fussy._act("change_rule", ("prison_term", 4))
    layout.side.wanted_rule = "gun"
    fussy._act("tap", "focus Boston")
    fussy._act("typed", layout.typed.value)
    assert "gnu" in on_the_page(fussy)
    for panel in panels:
        (panel.timeline.play if by_cell else lambda m, p=panel: p._act("move", m))("play Boston 1")
    assert layout.notes.audience.value == EVERYONE and layout.screen.focus is None
    assert on_the_page(fussy) == on_the_page(plain) and layout.side.wanted_rule == ""


def test_a_refusal_goes_when_a_bot_hands_the_turn_to_another_person():
    panel = explorer.explore("boss", players=3, seed=1, bots=[None, "sensible", None])
    panel._act("look", 0)
    for _ in range(2):
        panel._act("bot_move")
    panel._act("typed", "play Detroit gun")
    assert viewer(panel) == 0 and notice(panel)
    while panel._page.alarm:
        tick(panel)
    assert (panel.timeline.actor, viewer(panel), notice(panel)) == (2, SPECTATOR, "")


def test_a_chosen_seat_is_covered_when_play_passes_but_not_while_looking_back():
    panel = boss()
    panel._act("look", 0)
    for move in ("skip", "play Boston 1"):
        assert viewer(panel) == 0
        panel._act("move", move)
    assert viewer(panel) is SPECTATOR and "Detroit gun" not in panel._layout.table.html
    panel._act("look", 1)
    for steps in (-2, 2):
        panel._act("step", steps)
        assert viewer(panel) == 1
    panel._act("undo")
    assert viewer(panel) is SPECTATOR


def test_a_viewer_that_was_fixed_and_the_referee_stay():
    fixed, refereed = boss(seen_by=0), boss()
    refereed._act("look", REFEREE)
    for panel, stays in ((fixed, 0), (refereed, REFEREE)):
        for move in ("skip", "play Boston 1"):
            panel._act("move", move)
        assert viewer(panel) == stays


def test_a_game_that_is_returned_to_is_covered():
    panel = boss()
    panel._act("uncover")
    panel._act("stage", "Set up")
    panel._act("start")
    panel._act("return_to", 0)
    assert "Detroit gun" not in panel._layout.table.html


@pytest.mark.parametrize("ticks", [0, 1, 2])
def test_resuming_leaves_the_person_their_seat_however_late_the_pause_came(ticks):
    panel = boss(bots="sensible")
    for move in ("skip", "play Boston 1"):
        panel._act("move", move)
    for _ in range(ticks):
        tick(panel)
    panel._layout.hold.click()
    assert panel._page.alarm == [] and panel._layout.run.tooltip == "Resume"
    panel._layout.run.click()
    while panel._page.alarm:
        tick(panel)
    assert (len(panel.timeline.history), panel.timeline.actor) == (4, 0)
