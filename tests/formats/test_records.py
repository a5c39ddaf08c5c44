"""Saving and opening records."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer
from explorer.engine.play.record import MAX_BYTES, MAX_STEPS, record_text
from explorer.formats.records import open_record
from explorer.games import game_class
from explorer.games.pig.rules import Pig

NOTE = '=1+1 <b>"なぜ?"</b>\n\udc80'


def branched():
    t = explorer.load("boss", preset="published", players=2, prison_term=4).start(seed=7)
    for _ in range(24):
        t.play(t.legal()[0])
    t.reroll()
    t.play("skip")
    t.back()
    t.play("place Boston 1")
    t.back()
    t.play("skip")
    t.note(NOTE, voice=1, audience=[1])
    t.back()
    return t


def reopened(path, data):
    path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return explorer.read(path)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_a_record_keeps_the_tree_the_notes_the_options_and_the_cursor(path):
    t = branched()
    t.save(path)
    back = explorer.read(path)
    assert (back.game.options, back.seed, back.history) == (t.game.options, 7, t.history)
    assert repr(back.view(explorer.REFEREE)) == repr(t.view(explorer.REFEREE))
    assert back.branches() == ["skip", "place Boston 1"]
    back.forward()
    assert [(n.text, n.voice, n.audience) for n in back.notes] == [(NOTE, 1, (1,))]


def test_replay_uses_the_stored_outcomes_not_the_seed(path):
    t = branched()
    back = reopened(path, json.loads(record_text(t)) | {"seed": 8})
    assert repr(back.view(explorer.REFEREE)) == repr(t.view(explorer.REFEREE))


def test_a_game_saved_in_the_middle_of_a_manual_shuffle_opens_there(path):
    t = explorer.load("kuhn").start(chance="manual")
    t.play("K")
    t.save(path)
    assert list(explorer.read(path).chances()) == ["J", "Q"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_opens_as_windows_saves_it(path, encoding):
    text = record_text(branched())
    assert record_text(reopened(path, text.replace("\n", "\r\n").encode(encoding))) == text


@pytest.mark.parametrize(
    "fixture", sorted((Path(__file__).parent / "format-1").glob("*.json")), ids=lambda p: p.stem
)
def test_a_stored_format_1_record_opens_whole(fixture):
    stored = json.loads(fixture.read_text(encoding="utf-8"))
    t = explorer.read(fixture)
    again = json.loads(record_text(t))
    assert (again["steps"], again["notes"]) == (stored["steps"], stored["notes"])
    assert f"Scores: {t.scores}" == t.notes[0].text


def test_every_game_has_a_stored_record():
    stored = {path.stem for path in (Path(__file__).parent / "format-1").glob("*.json")}
    assert stored == set(explorer.catalogue())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "format 2, newer"),
        ({"format": "1"}, "not a game record"),
        ({"game": "os.system"}, "Unknown game"),
        ({"options": {"players": 9}}, "players must be"),
        ({"cursor": -1}, "cursor points to step -1"),
        ({"steps": [[0, "skip"]]}, r"Step 1.*Chance is to shuffle"),
        ({"steps": [[5, "skip"]]}, "Step 1 points to step 5"),
        ({"steps": [[0, 0]] * (MAX_STEPS + 1)}, "past the limit"),
        ({"results": [[1, [7], None]]}, '"results" are not a list'),
        ({"notes": None}, '"notes" is missing'),
    ],
)
def test_a_bad_record_names_the_cause(path, change, words):
    with pytest.raises(ValueError, match=words):
        reopened(path, json.loads(record_text(branched())) | change)


def test_a_move_that_is_no_longer_legal_names_the_step_and_the_rule(path):
    t = explorer.load("boss", players=2).start(1)
    t.play("place Detroit 6")
    record = json.loads(record_text(t))
    record["options"]["big_gangsters"], record["version"] = 5, 0
    with pytest.raises(ValueError, match=r"Step 6, 'place Detroit 6'.*\[supply\].*version 0"):
        reopened(path, record)


def test_a_record_cut_anywhere_is_called_truncated(path):
    data = record_text(branched()).encode().rstrip()
    for end in range(1, len(data), 7):
        with pytest.raises(ValueError, match=r"truncated|cut short"):
            reopened(path, data[:end])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"[" * 10**6, "nested too deeply"),
        (b"hello", "not valid JSON.*line 1"),
        (b"%PDF-1.4\n\0", "not a text file"),
        (b" " * (MAX_BYTES + 1), "larger than the limit of 32 MB"),
    ],
    ids=["empty", "nested", "text", "bytes", "large"],
)
def test_other_files_are_refused(path, data, words):
    with pytest.raises(ValueError, match=words):
        reopened(path, data)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 40)
    | st.floats()
    | st.sampled_from(["K", "bet", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["step", "text", "players"]), inner)
    ),
    max_leaves=5,
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_any_damage_gives_a_timeline_or_our_own_error(data):
    t = explorer.load("kuhn").start(1)
    t.play("bet")
    t.note("hm", voice=0, audience=[0])
    holder = record = json.loads(record_text(t))
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(JSON)
    try:
        result = record_text(open_record(json.dumps(record), "x.json", game_class))
    except ValueError as error:
        result = str(error)
    assert result.startswith(('{\n "format": 1', "Could not open x.json."))


@pytest.mark.slow
def test_a_line_100_000_moves_deep_saves_and_opens(path):
    t = explorer.load("pig", goal=10**9).start(1)
    for _ in range(100_000):
        t.play(t.legal()[-1])
    t.save(path)
    back = explorer.read(path)
    assert (len(back.history), back.scores) == (100_000, t.scores)


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch, failing):
    def fail(*args):
        raise OSError(28, "No space left on device")

    path.write_text(old := record_text(explorer.load("kuhn").start(1)))
    monkeypatch.setattr(os, failing, fail)
    with pytest.raises(OSError, match=r"Could not save.*No space left"):
        branched().save(path)
    assert (path.read_text(), list(path.parent.iterdir())) == (old, [path])


def test_a_game_of_ones_own_opens_only_when_it_is_named(path):
    class Mine(Pig):
        pass

    Mine(goal=30).start(1).save(path)
    assert explorer.read(path, game=Mine).game.options.goal == 30
    with pytest.raises(ValueError, match="Unknown game 'mine'"):
        explorer.read(path)
    with pytest.raises(ValueError, match="record of 'mine', not of 'pig'"):
        explorer.read(path, game="pig")


@pytest.mark.parametrize("seats", [[None], ["random", 3], "ab", {}])
def test_damaged_seats_are_named(path, seats):
    with pytest.raises(ValueError, match='"seats" are not a list of 2'):
        reopened(path, json.loads(record_text(branched())) | {"seats": seats})


@pytest.mark.parametrize("name", ["boss", "soul-tokens"])
def test_a_record_with_branches_from_the_first_release_opens_whole_in_a_panel(name):
    """Release 316aecd wrote each file, and its referee's status and scores in the last note."""
    file = Path(__file__).parent / "format-1-branches" / f"{name}.json"
    t = explorer.explore(explorer.read(file)).timeline
    stored, again = json.loads(file.read_text(encoding="utf-8")), json.loads(record_text(t))
    assert again.pop("seats") == [None] * t.game.players
    assert again.pop("results")
    assert again.pop("options").items() >= stored.pop("options").items()
    assert again == stored and stored["forward"]
    assert t.notes[-1].text == f"{t.view(explorer.REFEREE).status} {t.scores}"
