"""Games from files and from installed packages, and the commands that make and check them."""

import json
import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

import explorer
from explorer.cli import main

RACE = '''from explorer import Game, Move, State, decision, option


class Race(Game):
    goal = option(3, "Steps to win.", 1, 9)

    def setup(self):
        s = State(scores=[0, 0])
        s.ask(0, self.turn)
        return s

    @decision("run")
    def turn(self, s, seat):
        """Run 1 or 2 steps. The first to {goal} wins."""
        return [Move("run", 1), Move("run", 2)]

    def run(self, s, seat, steps):
        s.scores[seat] += steps
        s.say("turn", "{seat} runs {n}.", seat=seat, n=steps)
        if s.scores[seat] >= self.goal:
            s.end("turn", [seat])
        else:
            s.ask(1 - seat, self.turn)
'''


@pytest.fixture(autouse=True)
def race(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("race.py").write_text(RACE)
    return Path("race.py")


def run(*args):
    return CliRunner().invoke(main, args)


def notice(panel):
    return panel._notices.html


def two_moves(game="race.py", **options):
    timeline = explorer.load(game, **options).start(1)
    timeline.play("run 2")
    timeline.play("run 1")
    return timeline


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_file_loads_however_it_was_saved(race, encoding):
    text = RACE.replace("Run 1 or 2 steps.", "一歩か二歩、前に進みます。")
    race.write_text(text, encoding=encoding, newline="\r\n")
    assert explorer.load(race).rules[0].text == "一歩か二歩、前に進みます。 The first to 3 wins."


def test_a_file_is_run_again_only_when_it_or_a_neighbour_changes(race):
    Path("far.py").write_text("GOAL = 4")
    race.write_text("import far\n" + RACE.replace("option(3", "option(far.GOAL"))
    first = explorer.load("race.py")
    assert type(explorer.load(race.resolve())) is type(first)
    Path("far.py").write_text("GOAL = 5")  # the same size, within the same second
    assert (explorer.load("race.py").goal, first.goal) == (5, 4)
    assert "far" not in sys.modules


def test_workers_play_a_file_and_its_neighbour_as_this_process_does(race):
    Path("far.py").write_text("def steps(n):\n    return n")
    race.write_text("import far\n" + RACE.replace("+= steps", "+= far.steps(steps)"))
    game = explorer.load(race, goal=5)
    Path("far.py").unlink()
    here, there = (explorer.simulate(game, games=30, jobs=jobs).to_dict() for jobs in (1, 2))
    assert here == there


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = 1\nif x\n", r"SyntaxError: expected ':'\nrace.py, line 2:\n    if x"),
        ("x = 1\n  y = 2\n", r"IndentationError.*\nrace.py, line 2"),
        ("\nimport nowhere_at_all", r"No module named 'nowhere_at_all'\nrace.py, line 2"),
        ("def f():\n    1 / 0\nf()", r"ZeroDivisionError.*\nrace.py, line 2, in f"),
        ("raise SystemExit", "stops Python"),
        ("", "defines no game"),
        ("from explorer.games.pig.rules import Pig", "defines no game"),
        ("\nclass Race:\n    pass", "defines no game. Race, line 2, is no Game"),
        (RACE + "class Long(Race): goal = 9", r"Race \(line 4\) and Long \(line 24\).*py:Long"),
        ("#" * 2**20 + "\n", "larger than the limit"),
    ],
    ids=range(10),
)
def test_a_bad_file_gets_a_short_message(race, text, words):
    race.write_text(text)
    with pytest.raises(ValueError, match=words):
        explorer.load(race)
    result = run("check", "race.py")
    assert result.exit_code == 1
    assert result.output.startswith("Error: ") and result.output.count("\n") <= 3


def test_one_of_several_games_is_named_and_a_missing_file_is_said(race):
    race.write_text(RACE + "class LongRace(Race): goal = 9")
    assert [explorer.load(f"race.py:{n}").goal for n in ("Race", "LongRace", "long-race")] == [
        3,
        9,
        9,
    ]
    with pytest.raises(ValueError, match="Choose from: Race, LongRace"):
        explorer.load("race.py:Short")
    with pytest.raises(ValueError, match=r"Could not open gone\.py"):
        explorer.load("gone.py")
    with pytest.raises(ValueError, match=r"write race\.py"):
        explorer.load("race")


@pytest.mark.parametrize("name", ["race", "race.py", "./race.py:Race"])
def test_opening_a_record_runs_no_file_that_the_user_did_not_name(race, name):
    two_moves().save("game.json")
    assert explorer.read("game.json", game="race.py").scores == [2, 1]
    record = json.loads(Path("game.json").read_text())
    Path("game.json").write_text(json.dumps(record | {"game": name}))
    race.write_text("open('ran', 'w').close()\n" + RACE)
    with pytest.raises(ValueError, match="Unknown game"):
        explorer.read("game.json")
    panel = explorer.explore("pig")
    panel._act("open")
    assert "Unknown game" in notice(panel)
    assert not Path("ran").exists()


def test_an_installed_package_adds_games(tmp_path):
    site = tmp_path / "site"
    (info := site / "races-1.0.dist-info").mkdir(parents=True)
    (site / "races.py").write_text(RACE)
    (site / "races_broken.py").write_text("\n1 / 0")
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: races\nVersion: 1.0\n")
    points = "race = races:Race\nbroken = races_broken:X\npig = races:Race\nother = races:Race"
    (info / "entry_points.txt").write_text(f"[rule_explorer.games]\n{points}\n")
    code = f"""import sys; sys.path.append({str(site)!r})
import explorer
explorer.load("race").start(1).save("game.json")
print(explorer.read("game.json").game, explorer.load("pig"), explorer.catalogue().rows()[-1][:2])"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "<Race> <Pig> ('race', 'Race')\n"
    assert "races_broken.py, line 2" in done.stderr
    assert "Its id is 'race'" in done.stderr


def test_new_writes_a_game_that_passes_and_never_overwrites():
    assert "Wrote treasure_hunt.py" in run("new", "Treasure hunt").output
    result = run("check", "treasure_hunt.py", "--games", "2", "--set", "players=3")
    assert (result.exit_code, result.output.count(" passed ")) == (0, 6)
    assert result.output.startswith("Treasure hunt: ok")
    assert "already there" in run("new", "race").output
    assert Path("race.py").read_text() == RACE
    for name in ("", "...", "explorer", "x" * 300, "no/folder"):
        assert run("new", name).output.startswith("Error: ")


@pytest.mark.parametrize("name", ["7 wonders", "card", "none", "宝探し", "My-Game.py", "bids"])
@pytest.mark.parametrize("like", [(), ("--like", "liars-dice")])
def test_any_name_makes_a_game_that_loads(name, like):
    path = run("new", name, *like).output.split()[1].rstrip(".")
    assert explorer.load(path).start(1).actor == 0


def test_commands_take_a_file(race):
    assert "The first to 3 wins." in run("rules", "race.py").output
    played = run("simulate", "race.py", "--set", "goal=1", "--games", "20", "--jobs", "1")
    assert "100" in played.output  # any first step wins
    race.write_text(RACE.replace("1 - seat", "seat + 1"))
    assert run("check", "race.py").exit_code == 1


def test_the_same_moves_replay_on_an_edited_file(race):
    timeline = two_moves(goal=5)
    timeline.note("Blue lags")
    race.write_text(RACE.replace("+= steps", "+= 2 * steps"))
    replay = explorer.replay(timeline)
    assert (replay.timeline.scores, timeline.scores) == ([4, 2], [2, 1])
    assert (replay.first.step, replay.timeline.game.goal) == (1, 5)
    assert replay.timeline.notes == timeline.notes
    race.write_text(RACE.replace('Move("run", 1), ', ""))
    assert explorer.replay(timeline).illegal.step == 2


def test_an_edited_default_takes_effect_in_a_replay(race):
    timeline = two_moves()
    race.write_text(RACE.replace("option(3", "option(2"))
    assert explorer.replay(timeline).timeline.outcome.winners == {0}


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [('s.end("turn", [seat])', "s.end(winer)", 21), ("n=steps", "n=steps + ''", 19)],
)
def test_the_panel_shows_the_authors_line_and_replays_once_it_is_mended(race, old, new, line):
    race.write_text(RACE.replace(old, new))
    panel = explorer.explore(explorer.load(race, goal=2))
    with pytest.raises((NameError, TypeError)):
        panel._act("move", "run 2")
    assert f"race.py, line {line}, in run" in notice(panel)
    assert panel.timeline.history == []
    panel._act("replay_edited")
    assert "as they were" in notice(panel)
    race.write_text("def (")
    panel._act("replay_edited")
    assert "SyntaxError" in notice(panel)
    race.write_text(RACE)
    panel._act("replay_edited")
    panel._act("move", "run 2")
    assert panel.timeline.outcome.winners == {0}


def test_a_sentence_that_fails_when_read_is_traced_to_its_line(race):
    race.write_text(RACE.replace(", n=steps", ""))
    panel = explorer.explore(two_moves())
    assert "race.py, line 19" in notice(panel)
    race.write_text(RACE)
    panel._act("replay_edited")
    assert panel.timeline.view(0).log[-1].text == "Blue runs 1."


def test_an_edit_is_noticed_once_and_a_new_panel_offers_the_old_moves(race):
    panel = explorer.explore(two_moves())
    race.write_text(RACE.replace("+= steps", "-= steps"))
    panel._act("dismiss")
    assert "have been edited" in notice(panel)
    panel._act("dismiss")
    assert notice(panel) == ""
    again = explorer.explore(race)
    assert "You had made 2 moves" in notice(again)
    again._act("replay_earlier")
    assert again.timeline.scores == [-2, -1]


@pytest.fixture
def importable(race, monkeypatch):
    monkeypatch.syspath_prepend(race.parent)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield import_module("race")
    del sys.modules["race"]


@pytest.mark.parametrize("through_a_file", [False, True])
def test_an_edit_to_an_imported_module_is_replayed(race, importable, through_a_file):
    variant = race.with_name("variant.py")
    variant.write_text("import race\nclass Longer(race.Race):\n    pass\n")
    panel = explorer.explore(variant if through_a_file else importable.Race)
    before = panel.timeline
    before.play("run 2")
    race.write_text(RACE.replace("+= steps", "-= steps"))
    os.utime(race, (time.time() + 1,) * 2)  # a file's clock is coarse
    panel._act("replay_edited")
    assert "Step 1 is the first to differ" in notice(panel)
    assert (before.scores, panel.timeline.scores) == ([2, 0], [-2, 0])


def test_a_replay_names_a_changed_default_and_finds_a_redefined_function(race):
    panel = explorer.explore(two_moves())
    race.write_text(RACE.replace("option(3", "option(4").replace("+= steps", "+= int(steps)"))
    panel._act("replay_edited")
    assert "goal: 3 → 4" in notice(panel)
    type(panel.timeline.game).run.__globals__["int"] = lambda steps: 0  # as another cell would
    panel._act("replay_edited")
    assert panel.timeline.scores == [0, 0]


def test_a_bot_imported_from_a_games_file_knows_the_enums_of_that_path(tmp_path, monkeypatch):
    source = "from enum import Enum\nPace = Enum('Pace', 'SLOW FAST')\n" + RACE
    source = source.replace('[Move("run", 1), Move("run", 2)]', '[Move("run", p) for p in Pace]')
    source = source.replace("+= steps", "+= steps.value")
    source += "\nhurry = lambda view, rng: max(view.legal(), key=lambda m: Pace.FAST in m.parts)\n"
    (path := tmp_path / "paces.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    explorer.load(path)
    try:
        hurry = import_module("paces").hurry
        assert explorer.bot_move(explorer.load(path).start(0), hurry) == "run Pace.FAST"
        path.write_text(source.replace("option(3,", "option(5,"))
        assert explorer.load(path).options.goal == 5
    finally:
        del sys.modules["paces"]
