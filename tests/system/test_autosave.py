"""The store of autosaves."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from platformdirs import user_data_path

from explorer.system import autosave
from explorer.system.autosave import KEPT, Autosave, saves


def test_each_piece_of_work_has_its_own_file_and_an_untouched_one_has_none():
    first, second, idle = (Autosave("notes", "a", start="blank") for _ in range(3))
    for file, text in ((first, "one"), (second, "二"), (first, "three"), (idle, "blank")):
        file.write(text)
    assert sorted(save.text() for save in saves("notes", "a")) == ["three", "二"]
    assert saves("notes", "b") == saves("notes") == []


@pytest.mark.skipif(os.name == "nt", reason="the profile's folder is private already")
def test_saves_are_private(data_folder):
    file = Autosave("notes", "a")
    for text in ("one", "two"):
        file.write(text)
        modes = [stat.S_IMODE(p.stat().st_mode) for p in (data_folder, *data_folder.rglob("*"))]
        assert sorted(modes) == [0o600, 0o700, 0o700, 0o700]


def test_any_topic_stays_in_the_folder_and_apart_from_the_others(data_folder):
    topics = ["../../x", "a/b", "a:b", "A", "a", "..", "長" * 300, "\ud800"]
    for number, topic in enumerate(topics):
        Autosave("notes", topic).write(str(number))
    for number, topic in enumerate(topics):
        (save,) = saves("notes", topic)
        assert save.text() == str(number)
        assert save.path.resolve().parents[1] == data_folder / "notes"


def test_the_oldest_saves_of_a_topic_go_and_a_live_one_comes_back():
    Autosave("notes", "other").write("kept")
    files = [Autosave("notes", "a") for _ in range(KEPT + 2)]
    for number, file in enumerate(files):
        file.write(str(number))
        os.utime(file.path, (number, number))
    assert [int(save.text()) for save in saves("notes", "a")] == list(range(KEPT + 1, 1, -1))
    files[0].write("changed")
    assert saves("notes", "a")[0].text() == "changed" and len(saves("notes", "other")) == 1


def test_a_write_cut_short_leaves_the_last_save():
    file = Autosave("notes")
    file.write("whole")
    code = (
        "import os, sys, pathlib; from explorer.system.autosave import Autosave\n"
        "file = Autosave('notes'); file.path = pathlib.Path(sys.argv[1])\n"
        "os.fsync = lambda _: os._exit(9); file.write('half')"
    )
    assert subprocess.run([sys.executable, "-c", code, file.path]).returncode == 9
    assert [save.text() for save in saves("notes")] == ["whole"]


def test_the_folder_is_the_platforms_but_not_for_benchmarks(monkeypatch):
    monkeypatch.delenv(autosave.FOLDER_VARIABLE)
    real = user_data_path("rule-explorer", appauthor=False)
    assert autosave.data_folder() == real
    code = "import tests.benchmarks, explorer.system.autosave as a; print(a.data_folder())"
    root = Path(__file__).parents[2]
    used = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)
    assert "rule-explorer-tests-" in used
