"""Mistakes kept as puzzles: their answers, their file, and the command that writes one."""

import json

import pytest
from click.testing import CliRunner

import explorer
from explorer import kept_puzzles, read_puzzles
from explorer.cli import main
from tests.reviewing.games import Bridge, Chest
from tests.reviewing.test_review import kuhn, played


def edge_reply():
    """After the centre, any corner draws and any edge loses."""
    return explorer.review(played("tic-tac-toe", "b2, a2"), 1).puzzles


def test_every_best_move_solves_a_puzzle_and_no_other(tmp_path):
    edge_reply().save(tmp_path / "p.json")
    (puzzle,) = read_puzzles(tmp_path / "p.json")
    assert {m for m in puzzle.view.legal() if puzzle.check(m)} == {"a1", "a3", "c1", "c3"}
    assert "50 points" in puzzle.check("b1").text
    with pytest.raises(explorer.IllegalMove):
        puzzle.check("b2")


def test_a_sampled_puzzle_takes_a_move_that_is_as_good(tmp_path):
    explorer.review(played(Bridge, "cross ford"), 0, effort=0.1).puzzles.save(tmp_path / "p.json")
    with pytest.raises(ValueError, match="name it as well"):
        read_puzzles(tmp_path / "p.json")
    (puzzle,) = read_puzzles(tmp_path / "p.json", Bridge)
    assert [bool(puzzle.check(move)) for move in puzzle.view.legal()] == [True, True, False]


def test_a_saved_puzzle_owes_nothing_to_the_hidden_cards_or_the_seed(tmp_path):
    for seed, face in enumerate(("gold", "snake")):
        t = played(Chest, "open chest", seed, deal={"chest": [face]})
        explorer.review(t, 0, effort=0.1).puzzles.save(tmp_path / f"{face}.json")
    assert (tmp_path / "gold.json").read_text() == (tmp_path / "snake.json").read_text()


def test_puzzles_are_kept_once_and_a_damaged_one_spoils_no_other(data_folder):
    for _ in range(2):
        edge_reply().keep()
    (data_folder / "puzzles" / "tic-tac-toe" / "cut.json").write_text("{")
    with pytest.warns(UserWarning, match="truncated"):
        assert [puzzle.move for puzzle in kept_puzzles("tic-tac-toe")] == ["a2"]
    assert len(kept_puzzles("kuhn")) == 0


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda file: file.update(format=2), "Upgrade"),
        (lambda file: file.pop("puzzles"), "not a file of puzzles"),
        (lambda file: file.update(puzzles=[{}] * 201), "at most 200"),
        (lambda file: file["puzzles"].append(7), '"move" of puzzle 2'),
        (lambda file: file["puzzles"][0].update(loss=[1, "x", 1, 0]), '"loss" of puzzle 1'),
        (lambda file: file["puzzles"][0].update(better="b2"), "no longer legal"),
        (lambda file: file["puzzles"][0]["record"].pop("steps"), '"steps" is missing'),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(tmp_path, damage, words):
    edge_reply().save(path := tmp_path / "p.json")
    damage(stored := json.loads(path.read_text()))
    path.write_text(json.dumps(stored))
    with pytest.raises(ValueError, match=words):
        read_puzzles(path)


def test_the_command_reviews_a_record_and_never_writes_over_it(tmp_path):
    record, puzzles = str(tmp_path / "game.json"), str(tmp_path / "p.json")
    kuhn("K", "J", "check, bet, fold").save(record)
    run = CliRunner().invoke(main, ["review", record, "--seat", "red", "--puzzles", puzzles])
    assert "`call` was better than `fold`. It cost 3 chips" in run.output
    assert read_puzzles(puzzles)[0].check("call")
    run = CliRunner().invoke(main, ["review", record, "--seat", "red", "--puzzles", record])
    assert "one of the inputs" in run.output and explorer.read(record).outcome
