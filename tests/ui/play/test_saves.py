"""Work is never lost: games save themselves, and come back whole."""

import json
import os
import signal
import subprocess
import sys

import pytest

import explorer
from explorer import REFEREE, SPECTATOR
from explorer.engine.play.record import record_text
from explorer.system.autosave import saves
from explorer.ui.kit.uploads import Upload
from tests.ui.play.test_panel import boss, notice, tick


def seated(panel):
    return panel._layout.screen.match.seats


def test_a_killed_script_is_offered_back_with_branches_notes_and_seats():
    code = """
import explorer, os, signal
panel = explorer.explore("boss", players=3, seed=5, bots=[None, "search:7", None])
t = panel.timeline
t.play("skip"); t.back(); t.play("place Boston 1"); t.note("なぜ?", audience=0)
os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
"""
    assert abs(subprocess.run([sys.executable, "-c", code]).returncode) in (9, signal.SIGTERM)
    (save,) = saves("games", "boss")
    assert explorer.read(save.path).history == ["place Boston 1"]
    panel = explorer.explore("boss", bots="sensible")
    assert "You were playing The Boss, 2 moves, today" in notice(panel)
    panel._act("resume_saved", "")
    t = panel.timeline
    assert (t.seed, t.notes[0].text, seated(panel)) == (5, "なぜ?", (None, "search:7", None))
    assert panel._layout.screen.viewer is SPECTATOR  # neither person's hand is shown
    t.back()
    assert t.branches() == ["skip", "place Boston 1"]


def test_every_change_is_saved_and_two_panels_keep_apart():
    one = explorer.explore("tic-tac-toe")
    assert saves("games", "tic-tac-toe") == [] and notice(one) == ""
    one._act("move", "b2")
    other = explorer.explore("tic-tac-toe")
    other._act("resume_saved", "")
    for action, value in (("move", "a1"), ("step", -1), ("move", "c3"), ("undo", None)):
        other._act(action, value)
        stored = {save.text() for save in saves("games", "tic-tac-toe")}
        assert stored == {record_text(one.timeline), record_text(other.timeline)}


def test_that_a_cells_moves_are_not_saved_is_said_until_the_next_click(data_folder):
    data_folder.parent.mkdir(exist_ok=True)
    data_folder.write_text("in the way")
    panel = explorer.explore("tic-tac-toe")
    for move in ("b2", "a1"):
        panel.timeline.play(move)
    assert notice(panel).count("not saving itself") == 1
    panel._act("move", "c3")
    assert notice(panel) == "" and len(panel.timeline.history) == 3


def test_a_bots_opening_move_does_not_displace_the_last_game():
    explorer.explore("tic-tac-toe")._act("move", "b2")
    panel = explorer.explore("tic-tac-toe", bots=["random", None])
    tick(panel)
    assert len(panel.timeline.history) == len(saves("games", "tic-tac-toe")) == 1
    assert "Resume it" in notice(panel)


def test_files_lists_the_saves_of_every_game_but_no_damaged_one():
    explorer.explore("pig", seed=1)._act("move", "roll")
    panel = explorer.explore("kuhn")
    panel._act("stage", "Set up")
    panel._layout.setup.game.value = "tic-tac-toe"
    panel._act("start")
    panel._act("move", "b2")
    saves("games", "kuhn")[0].path.with_name("cut.json").write_text('{"steps": [')
    again = explorer.explore("kuhn")
    assert "You were playing Tic-tac-toe" in notice(again)
    again._act("drawer", "Files")
    listed = again._layout.files.saves
    assert [label.split(",")[0] for label, _ in listed.options[1:]] == ["Tic-tac-toe", "Pig"]
    listed.value = 1
    assert again.timeline.history == ["roll"]


def test_a_record_keeps_its_seats_in_any_panel(tmp_path):
    def mine(view, rng):
        return view.legal()[0]

    path, against = tmp_path / "x.json", boss(bots="sensible")
    boss().timeline.save(path)
    against._act("upload", Upload("x.json", path.read_bytes()))
    assert seated(against) == (None, None) and "Detroit gun" not in against._layout.table.html

    own = boss(bots=[mine, None])
    own.timeline.save(path)
    own._act("upload", Upload("x.json", path.read_bytes()))
    assert own._layout.screen.match.bots == [mine, None]
    against._act("upload", Upload("x.json", path.read_bytes()))
    assert "mine (yours) is not here, so sensible plays" in notice(against)
    assert seated(explorer.explore(explorer.read(path))) == ("sensible", None)


def test_a_record_without_seats_shows_no_hand_until_bots_are_asked_for():
    record = json.loads(record_text(boss().timeline))
    del record["seats"]
    panel = boss(bots="sensible")
    panel._act("upload", Upload("old.json", json.dumps(record).encode()))
    assert "Detroit gun" not in panel._layout.table.html and "Play against bots" in notice(panel)
    panel._act("seat_bots")
    assert seated(panel) == (None, "sensible") and "Detroit gun" in panel._layout.table.html


@pytest.mark.parametrize("drawer", ["files", "exports"])
def test_replace_it_replaces_only_the_file_that_it_asked_about(drawer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    action, suffix = ("save", ".json") if drawer == "files" else ("export", ".svg")
    asked, other = (tmp_path / f"{name}{suffix}" for name in "ab")
    earlier = explorer.load("kuhn").start(1)
    for file in (asked, other):
        earlier.save(file) if drawer == "files" else explorer.export(earlier, file)
    precious = other.read_text()
    panel = explorer.explore("pig")
    name = getattr(panel._layout, drawer).name
    name.value = asked.name
    name._handle_string_msg(None, {"event": "submit"}, [])  # Enter
    assert f'data-value="{asked.name}">Replace it' in notice(panel)
    name.value = other.name
    panel._act(action, asked.name)
    assert other.read_text() == precious and f"{other.name} is already there" in notice(panel)
    name.value = "x" * 300
    panel._act(action)
    assert "Errno" not in notice(panel) and "long" in notice(panel)


def test_saving_asks_if_another_panel_has_written_the_file_since(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = explorer.explore("pig")
    for _ in range(2):
        panel._act("save")
        assert "Saved as" in notice(panel)
    os.utime("game.json", (1, 1))
    panel._act("save")
    assert "already there" in notice(panel)


def test_a_note_is_edited_deleted_and_put_back_without_touching_those_it_cannot_read():
    panel = boss(seen_by=0)
    t, drawer = panel.timeline, panel._layout.notes
    t.note("Blue's", audience=1)
    t.note("two\nlines", voice=1, audience=[0, 1])
    t.note("last")
    panel._act("edit_note", "0")
    assert drawer.lines.value == "two\nlines"
    drawer.lines.value += "!"
    panel._act("note")
    assert [(n.text, n.voice, n.audience) for n in t.notes[1:2]] == [("two\nlines!", 1, (0, 1))]
    panel._act("delete_note", "1")
    kept = explorer.read(saves("games", "boss")[0].path).notes
    assert [note.text for note in kept] == ["Blue's", "two\nlines!"]
    panel._act("restore_note")
    assert [note.text for note in t.notes] == ["Blue's", "two\nlines!", "last"]


def test_the_debrief_and_the_tree_have_other_lines_notes_unless_they_spoil():
    t = explorer.load("kuhn").start(deal={"hand 0": ["Q"], "hand 1": ["K"]})
    for moves, words in ((("check", "bet", "fold"), "timid"), (("bet", "call"), "the king")):
        for move in moves:
            t.play(move)
            t.note(f"{words} {len(t.history)}")
        t.jump(t.line()[0])
    t.play("bet")
    t.play("fold")
    for viewer, told in ((0, False), (REFEREE, True)):
        panel = explorer.explore(t, seen_by=viewer)
        panel._layout.side.tabs.value = "Tree"
        tips = " ".join(dot.tip for dot in panel._layout.side.chart.dots)
        panel._act("stage", "Debrief")
        for shown in (tips, panel._layout.debrief.html):
            assert all(f"timid {step}" in shown for step in (1, 2, 3))
            assert ("the king 2" in shown) is told
    panel._act("visit_note", "1")
    assert t.history == ["check", "bet"]
