"""No save replaces an input, a file of another kind or a read-only file."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import explorer
from explorer.cli import main
from explorer.games.battle_chase.pools import standings
from explorer.games.intro_quiz import new_quiz
from explorer.system.saving import write_whole

POOL = [
    Path(__file__).parents[1] / "games/battle-chase" / n for n in ("thread.txt", "positions.txt")
]
SAVES = {
    "record.json": lambda path: explorer.load("kuhn").start(1).save(path),
    "board.svg": lambda path: explorer.export(explorer.load("kuhn").start(1), path),
    "games.csv": lambda path: explorer.simulate("kuhn", 2, jobs=1).to_csv(path),
    "report.html": lambda path: explorer.report("kuhn", 2, jobs=1, parts="rules").save(path),
    "tree.efg": lambda path: explorer.to_gambit("kuhn", path),
    "table.csv": lambda path: explorer.payoffs("units").save(path),
    "sheet.txt": lambda path: explorer.rulebook_parts("kuhn").save(path),
    "standings.csv": lambda path: standings(*POOL).to_csv(path),
    "quiz.json": lambda path: new_quiz("Song,Work\nA,B\n", ["Ann", "Ben"]).save(path),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", SAVES)
def test_a_save_replaces_only_a_writable_file_of_its_own_kind(name):
    save, own, link = SAVES[name], Path(name), Path(f"link-{name}")
    save(own)
    first = own.stat().st_ino
    save(own)
    assert (second := own.stat().st_ino) != first
    own.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        save(own)
    assert own.stat().st_ino == second
    link.symlink_to("game.py")
    for other in (Path("game.py"), Path("NOTES"), link):
        other.write_text("mine")
        with pytest.raises(ValueError):
            save(other)
        assert other.read_text() == "mine"


def puzzles(path):
    t = explorer.load("tic-tac-toe").start(0)
    for move in ("a1", "b1", "a2", "c1", "a3"):
        t.play(move)
    t.save("played")
    result = CliRunner().invoke(main, ["review", "played", "--seat", "1", "--puzzles", str(path)])
    Path("played").unlink()
    if result.exit_code:
        raise ValueError(result.stderr)


EVERY_KIND = SAVES | {
    "tour.json": lambda path: explorer.tour("kuhn").save(path),
    "puzzles.json": puzzles,
    "parts.json": SAVES["sheet.txt"],
    "bot.json": lambda path: explorer.learn("kuhn", jobs=1).save(path),
    "table.xlsx": SAVES["table.csv"],
}


@pytest.mark.parametrize("suffix", [".json", ".csv", ".html", ".svg", ".txt", ".xlsx"])
def test_a_save_replaces_nothing_else_that_has_its_suffix(suffix):
    saves = {Path(name): save for name, save in EVERY_KIND.items() if name.endswith(suffix)}
    for path, save in saves.items():
        save(path)
        save(path)
    Path(f"notes{suffix}").write_text("name,cost\nMill,3\n")
    Path(f"data{suffix}").write_text('{"format": 1, "mine": true}')
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for own, save in saves.items():
        for other in before.keys() - {own}:
            with pytest.raises(ValueError, match=r"left as it is|would lose"):
                save(other)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_results_replace_results_and_a_record_is_known_as_windows_saves_it():
    SAVES["games.csv"]("a.csv")
    for words in ("compare kuhn --change turn_limit=9", "sweep kuhn --over turn_limit=5,6"):
        command = f"{words} --games 2 --jobs 1 --csv "
        assert CliRunner().invoke(main, command + "a.csv").exit_code == 0
    SAVES["games.csv"]("a.csv")
    SAVES["record.json"](path := Path("a.json"))
    path.write_text(path.read_text(), encoding="utf-16")
    with pytest.raises(ValueError, match="holds a game record, not a tour"):
        explorer.tour("kuhn").save(path)
    SAVES["record.json"](path)


def test_a_command_refuses_another_kind_before_its_work(monkeypatch):
    monkeypatch.setattr("explorer.learning.learner.Learner.__init__", None)
    SAVES["record.json"]("a.json")
    assert "not a learned bot" in CliRunner().invoke(main, "learn kuhn -o a.json").stderr


@pytest.mark.parametrize("name", SAVES)
def test_a_name_that_is_too_long_is_called_so(name):
    with pytest.raises(OSError, match=r"^Could not save x{60}\.\.\.: the name is too long"):
        SAVES[name]("x" * 300 + name)


@pytest.mark.parametrize(
    "words",
    [
        "simulate mine.py --games 2 --csv mine.py",
        "compare mine.py --change turn_limit=9 --csv ./mine.py",
        "sweep mine.py --over turn_limit=5,6 --csv thread.csv/../mine.py",
        "gambit mine.py -o mine.py",
        "report mine.py -o mine.py",
        "export record.html -o record.html",
        "standings thread.csv positions.txt --csv thread.csv",
        "standings thread.csv positions.txt --csv positions.txt",
    ],
)
def test_no_command_replaces_its_input(words):
    CliRunner().invoke(main, "new mine")
    explorer.load("kuhn").start(1).save("record.html")
    shutil.copy(POOL[0], "thread.csv")
    shutil.copy(POOL[1], "positions.txt")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    result = CliRunner().invoke(main, words)
    assert result.exit_code == 1 and Path(words.split()[-1]).name in result.stderr
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


@pytest.mark.parametrize(
    "words",
    [
        "simulate kuhn --csv {}.csv",
        "simulate kuhn --csv {}/games.csv",
        "rules {}.py",
        "export {}.json",
        "report kuhn -o {}.html",
        "parts {}.txt",
        "--no-browser --dir {}",
    ],
)
def test_a_command_calls_a_long_name_too_long(words):
    result = CliRunner().invoke(main, words.format("x" * 300))
    assert result.exit_code == 1 and "the name is too long" in result.stderr


def test_an_empty_file_holds_nothing_to_lose_but_a_pipe_is_no_file():
    Path("scratch").touch()
    SAVES["record.json"]("scratch")
    assert explorer.read("scratch").seed == 1
    os.mkfifo("pipe.csv")
    with pytest.raises(ValueError, match="left as it is"):
        write_whole("pipe.csv", "a,b")
    assert Path("pipe.csv").is_fifo()
