"""The command line, and the launcher's care for the user's notebooks."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import explorer
from explorer.api.catalogue import Shelf
from explorer.cli import main
from explorer.launcher import notebooks


def run(*words):
    return CliRunner().invoke(main, words)


def test_games_lists_the_catalogue_with_designers():
    output = run("games").output
    assert [line.split()[0] for line in output.splitlines()] == list(explorer.catalogue())
    assert "Alain Ollier" in output


def test_rules_prints_every_rule_and_says_what_is_ours():
    output = " ".join(run("rules", "boss").output.split())
    assert all(rule.text in output for rule in explorer.load("boss").rules)
    assert "House ruling: The amounts of money in Boston, Cincinnati and Philadelphia" in output


def test_a_wrong_game_is_an_error_that_lists_the_right_ones():
    result = run("rules", "bos")
    assert (result.exit_code, "Choose from: boss" in result.output) == (1, True)


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("--port", str(port), "--no-browser", "--dir", str(tmp_path))
    assert (result.exit_code, f"Port {port} is not free" in result.output) == (1, True)


def test_edited_notebooks_are_kept_and_untouched_ones_are_renewed(tmp_path, monkeypatch):
    def notebook(text):
        return json.dumps({"cells": [{"cell_type": "code", "source": text, "metadata": {}}]})

    shipped, own = tmp_path / "shipped", tmp_path / "own"
    shipped.mkdir()
    monkeypatch.setattr(notebooks, "shipped", lambda name: shipped)
    names = ("edited.ipynb", "untouched.ipynb", "deleted.ipynb", "damaged.ipynb", "a.md", "b.md")
    for name in names:
        (shipped / name).write_text(notebook("old"))
    notebooks.copy_notebooks(own)
    (own / "edited.ipynb").write_text(notebook("mine"))
    (own / "deleted.ipynb").unlink()
    (own / "a.md").write_text("mine")
    (own / "damaged.ipynb").write_text("{half")
    for name in names:
        (shipped / name).write_text(notebook("new"))
    notebooks.copy_notebooks(own)
    found = [(own / name).read_text() for name in names]
    assert found == [
        notebook("mine"),
        notebook("new"),
        notebook("new"),
        "{half",
        "mine",
        notebook("new"),
    ]


def test_a_rulebook_is_printed_with_the_options_that_are_set():
    result = run("rules", "pig", "--set", "goal=37")
    assert result.exit_code == 0 and "goal = 37" in result.output


@pytest.mark.parametrize("command", ["app", "check", "gambit", "report", "rules", "simulate"])
def test_each_command_on_a_game_refuses_a_bad_option_in_one_line(command):
    result = run(command, "pig", "--set", "gaol=37")
    assert result.exit_code == 1
    assert result.output.startswith("Error: Unknown option 'gaol'.")


def test_the_manual_is_copied_where_every_link_reaches_it(tmp_path):
    notebooks.copy_notebooks(tmp_path)
    links = {
        (page, link)
        for page in [*tmp_path.rglob("*.md"), *tmp_path.glob("*.ipynb")]
        for link in re.findall(r"\]\(([\w./-]+\.\w+)(?:#[^)]*)?\)", page.read_text("utf-8"))
    }
    assert (tmp_path / "teachers.md", "docs/classroom.md") in links
    targets = {(page.parent / link).resolve() for page, link in links}
    assert [t for t in targets if not (t.is_file() and t.is_relative_to(tmp_path.resolve()))] == []
    manual = notebooks.shipped("docs")
    for original in filter(Path.is_file, manual.rglob("*")):
        assert (tmp_path / "docs" / original.relative_to(manual)).is_file()
    assert (tmp_path / "docs/panel.png").read_bytes() == (manual / "panel.png").read_bytes()


def test_an_edited_page_of_the_manual_is_kept(tmp_path):
    notebooks.copy_notebooks(tmp_path)
    (tmp_path / "docs/bots.md").write_text("mine")
    (tmp_path / "docs/api.md").unlink()
    notebooks.copy_notebooks(tmp_path)
    assert (tmp_path / "docs/bots.md").read_text() == "mine"
    assert (tmp_path / "docs/api.md").is_file()


def test_a_read_only_course_is_left_as_it_is(tmp_path):
    notebooks.copy_notebooks(tmp_path)
    for name in ("start.ipynb", ".rule-explorer.json"):
        (tmp_path / name).chmod(0o444)
    before = (tmp_path / "start.ipynb").stat().st_ino
    notebooks.copy_notebooks(tmp_path)
    assert (tmp_path / "start.ipynb").stat().st_ino == before


def test_a_users_file_named_docs_is_kept(tmp_path):
    (tmp_path / "docs").write_text("mine")
    notebooks.copy_notebooks(tmp_path)
    assert (tmp_path / "docs").read_text() == "mine" and (tmp_path / "start.ipynb").is_file()


def test_a_report_refuses_a_bot_for_each_seat():
    result = run("report", "pig", "--bots", "random,hold-at-20")
    assert result.exit_code == 1 and "same bot in every seat" in result.output


def test_a_rulebook_has_no_empty_credit(tmp_path):
    run("new", str(path := tmp_path / "mine.py"))
    path.write_text(re.sub(r" +designer = .*\n", "", path.read_text()))
    result = run("rules", str(path))
    assert result.exit_code == 0 and "Designer" not in result.output
    assert "Designer: Alain Ollier" in run("rules", "boss").output


def test_a_record_of_ones_own_game_says_how_to_name_the_game(tmp_path):
    run("new", path := str(tmp_path / "mine.py"))
    explorer.load(path).start(1).save(record := str(tmp_path / "mine.json"))
    assert "--game my_game.py" in run("export", record).output
    assert run("export", record, "--game", path).exit_code == 0
    with pytest.raises(ValueError, match=r'game="my_game\.py"'):
        explorer.read(record)
    with pytest.raises(ValueError, match=r'explore\("my_game\.py"\)'):
        Shelf()["mine"]


POOL = [
    str(Path(__file__).parents[1] / "games/battle-chase" / n)
    for n in ("thread.txt", "positions.txt")
]
FEW = ["pig", "--set", "goal=10", "--games", "20", "--jobs", "1"]


@pytest.mark.parametrize(
    "words",
    [
        ["report", *FEW, "--part", "seats", "--part", "length", "-o", "out.html"],
        ["simulate", *FEW, "--csv", "out.csv"],
        ["standings", *POOL, "--csv", "out.csv"],
        ["gambit", "kuhn", "-o", "out.efg"],
    ],
    ids=lambda words: words[0],
)
def test_a_closed_output_does_not_spoil_the_file(words, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "explorer", *words]
    cut = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert cut.stderr == b""
    written = (tmp_path / words[-1]).read_text("utf-8")
    if words[0] == "report":
        assert cut.returncode == 0
        assert not re.search("Broken pipe|stopped (after|before)|Still to come", written)
    else:
        assert run(*words[:-1], str(tmp_path / "whole")).exit_code == 0
        assert written == (tmp_path / "whole").read_text("utf-8")
