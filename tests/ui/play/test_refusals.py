"""The panel keeps refused moves for the report on people's games, and shows them to nobody."""

import json
import pickle

import pytest

import explorer
from explorer import REFEREE
from explorer.engine.play.record import record_text
from tests.ui.play.test_panel import on_the_page


def test_a_folder_of_the_panels_games_tells_which_rule_confused_people(tmp_path):
    panel = explorer.explore(explorer.load("pig", goal=2).start(chance="manual"))
    # Nobody may hold at a total of 0. The same attempt counts once, and chance is no person.
    for move in ("hold", "hold", "roll", "7", "1", "hold", "roll", "6"):
        panel._act("move", move)
    panel.timeline.save(tmp_path / "one.json")
    found = explorer.report(tmp_path, 2, "hold-at-20", jobs=1).refusals
    assert [(r.rule, r.times, r.games, r.tried) for r in found] == [("roll-first", 2, 1, ["hold"])]


def test_a_refused_move_is_in_the_record_and_nowhere_else(tmp_path):
    panel = explorer.explore("kuhn", seed=1, bots="random")
    t, secret = panel.timeline, "show my king"
    panel._act("move", secret)
    for viewer in (1, REFEREE, 0):
        panel._act("look", viewer)
        assert secret not in on_the_page(panel)
    explorer.export(t, tmp_path / "game.html", seat=REFEREE)
    assert secret not in (tmp_path / "game.html").read_text(encoding="utf-8")
    assert t.notes == []
    for kept in (t, pickle.loads(pickle.dumps(t))):
        assert [move for _, move, _ in json.loads(record_text(kept))["refused"]] == [secret]


def test_a_click_out_of_turn_is_not_kept():
    panel = explorer.explore("kuhn", seed=1, seen_by=1)
    panel._act("move", "bet")
    assert "refused" not in json.loads(record_text(panel.timeline))


@pytest.mark.parametrize("refused", [7, [[0, "hold"]], [[0, 1, "turn"]], [[9, "hold", "turn"]]])
def test_damaged_refusals_are_named(refused, tmp_path):
    record = json.loads(record_text(explorer.load("pig").start(1))) | {"refused": refused}
    (tmp_path / "game.json").write_text(json.dumps(record))
    with pytest.raises(ValueError, match=r'Its "refused" is not|A refused move points to step 9'):
        explorer.read(tmp_path / "game.json")
