"""The command line, and the launcher's care for the user's notebooks."""

import json
import socket

import pytest
from click.testing import CliRunner

import explorer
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
    monkeypatch.setattr(notebooks, "shipped_notebooks", lambda: shipped)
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
