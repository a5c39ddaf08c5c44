"""Saved bots, the cache, and the name "learned" at each way in."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import explorer
from explorer.bots.learned.thinking import LookAhead
from explorer.cli import main
from explorer.components import Deck, Vote
from explorer.learning import cache
from explorer.learning.fingerprint import fingerprint
from explorer.learning.learner import Learner
from explorer.ui.play.setup import Setup
from tests.learning.games import Market

SOURCE = '''
from explorer import Game, Move, State, decision, option

PRIZES = {"left": 2, "right": 1}


class Doors(Game):
    """Open a door."""

    players = 1
    bonus = option(0, "More behind the right door.", 0, 5)

    def setup(self):
        s = State(scores=[0])
        s.ask(0, self.turn)
        return s

    @decision("open a door")
    def turn(self, s, seat):
        """Open a door."""
        return [Move("open", door) for door in PRIZES]

    def open(self, s, seat, door):
        s.scores[0] = PRIZES[door] + self.bonus * (door == "right")
        if s.scores[0] > 1000:
            s.scores[0] = 0
        s.end("turn", [0])


def stubborn(view, rng):
    return "open right"
'''


@pytest.fixture
def doors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("doors.py").write_text(SOURCE)
    return "doors.py"


@pytest.fixture
def runs(monkeypatch):
    """The games that have been learned."""
    learned, run = [], Learner.run
    monkeypatch.setattr(Learner, "run", lambda s, *a: (learned.append(s.game), run(s, *a))[1])
    return learned


def edit(old, new):
    Path("doors.py").write_text(SOURCE.replace(old, new))


def command(*words):
    return CliRunner().invoke(main, words)


def opened(game, bot="learned"):
    return explorer.bot_move(explorer.load(game).start(0), bot)


# Files


@pytest.fixture
def saved(tmp_path, unsolved):
    bot = explorer.learn(Market, 20, jobs=1)
    bot = replace(bot, player=LookAhead(bot.player, 0.1, 500, 20, 100))
    bot.save(tmp_path / "bot.json")
    return bot, tmp_path / "bot.json"


def test_a_saved_bot_plays_the_same_games(saved):
    bot, path = saved
    again = explorer.read_bot(path, Market)
    assert (repr(again), again.curve) == (repr(bot), bot.curve)
    for seed in range(10):
        t = Market().start(seed)
        assert explorer.bot_move(t, again) == explorer.bot_move(t, bot)
        assert again.odds(t.view(0)) == bot.odds(t.view(0))


def test_a_bot_that_was_stopped_before_its_first_game_can_be_saved(tmp_path, unsolved):
    learner = Learner(game := explorer.load("boss", players=2, turn_limit=12))
    learner.watchers.append(lambda: learner.stage.startswith("Playing") and learner.cancel())
    learner.run(jobs=1).save(tmp_path / "bot.json")
    again = explorer.read_bot(tmp_path / "bot.json", game)
    assert again.games == 0 and explorer.bot_move(game.start(0), again) in game.start(0).legal()


def test_a_damaged_file_is_refused_with_the_cause(saved):
    path = saved[1]
    text, data = path.read_text(), json.loads(path.read_text())

    def layer(**parts):
        return {"network": data["network"] | {"things": data["network"]["things"] | parts}}

    for damaged, cause in [
        (text[:-20], "truncated"),
        ("[1]", "not a learned bot"),
        ({"format": 3}, "format 3"),
        ({"network": {}}, "'position_names' is missing"),
        (layer(row={"lines": [0], "weights": "AAAAAA=="}), "weights do not fit"),
        (layer(row={"lines": [10**9], "weights": ""}), "line can't be"),
        ({"network": data["network"] | {"moves": []}}, "layers do not fit"),
        ({"network": data["network"] | {"heat": 0}}, "heat can't be 0"),
        ({"search": data["search"] | {"effort": 1e30}}, "effort can't be"),
        (layer(terms=[[]]), "terms are too"),
        (layer(terms=[[[0, 10**9, 0]]]), "term can't be"),
        ({"status": "done"}, "status can't be 'done'"),
        ({"strength": 3}, "wrong form"),
    ]:
        path.write_text(damaged if isinstance(damaged, str) else json.dumps(data | damaged))
        with pytest.raises(ValueError, match=f"Could not open .*bot.json.*{cause}"):
            explorer.read_bot(path, Market)


def test_a_file_for_other_rules_is_refused_with_the_reason(doors):
    explorer.learn(doors, 1).save("bot.json")
    with pytest.raises(ValueError, match="learned 'doors', not 'pig'"):
        explorer.read_bot("bot.json", "pig")
    with pytest.raises(ValueError, match=r"bonus was '?0'? and is now '?3"):
        explorer.read_bot("bot.json", explorer.load(doors, bonus=3))
    edit('"left": 2', '"left": 0')
    with pytest.raises(ValueError, match="now plays differently"):
        explorer.read_bot("bot.json", doors)
    edit("> 1000", "> 999")  # a rule that no game meets
    with pytest.raises(ValueError, match="code of doors has changed"):
        explorer.read_bot("bot.json", doors)
    edit("PRIZES = ", "# A comment changes no rule.\n\nPRIZES = ")
    assert opened(doors, explorer.read_bot("bot.json", doors)) == "open left"
    edit('        """Open a door."""', '        """Open any door, as the docstring now says."""')
    assert opened(doors, explorer.read_bot("bot.json", doors)) == "open left"


def test_a_saved_bot_outlives_an_edit_that_changes_no_rule(doors):
    explorer.learn(doors, 1).save("bot.json")
    more = """    presets = {"rich": {"bonus": 5}}
    how_to_win = "Open the better door."

    def bots(self):
        return {"stubborn": stubborn}

    @explorer.measure
    def haul(self, s):
        return s.scores[0]

    def setup"""
    Path(doors).write_text("import explorer" + SOURCE.replace("    def setup", more))
    assert opened(doors, explorer.read_bot("bot.json", doors)) == "open left"


def rules_after(*edits):
    """The fingerprint of the game with two more decisions, of which one shows a field."""
    more = """    @decision("knock")
    def wait(self, s, seat):
        'Knock.'

    @decision("pay {s.scores}")
    def toll(self, s, seat):
        'Pay.'

    def open("""
    source = SOURCE.replace("    def open(", more)
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    Path("doors.py").write_text(source)
    return fingerprint(explorer.load("doors.py")).code


TITLED = "    players = 1", "    title = 'Two doors'\n    players = 1"
REWORDED = '"open a door"', '"pick a door"'


def test_a_title_and_the_words_of_a_prompt_are_no_rules(doors):
    assert rules_after() == rules_after(TITLED, REWORDED, ("pay {", "hand over {"))

    def code(prompt):
        return fingerprint(type("Voting", (Market,), {"poll": Vote(prompt)})()).code

    assert code("vote") == code("cast a vote")


def test_a_saved_bot_and_the_cache_outlive_a_new_title_and_a_new_prompt(doors, runs):
    opened(doors)
    cache.cached(explorer.load(doors)).save("bot.json")
    cache._held.clear()
    Path(doors).write_text(SOURCE.replace(*TITLED).replace(*REWORDED))
    assert opened(doors, explorer.read_bot("bot.json", doors)) == opened(doors) == "open left"
    assert len(runs) == 1


def test_a_prompt_counts_by_what_it_gives_away(doors):
    assert rules_after() != rules_after(("{s.scores}", "{s._prize}"))
    assert rules_after() != rules_after(('"knock"', '"open a door"'))


@pytest.mark.parametrize(("read", "edited"), [("title", TITLED), ("turn.marks", REWORDED)])
def test_words_count_where_a_rule_reads_them(doors, read, edited):
    reading = "> 1000", f"> 1000 + len(str(self.{read}))"
    assert rules_after(reading) != rules_after(reading, edited)


@pytest.mark.parametrize("game", ["pig", "doors.py", Market, Market()])
def test_read_bot_says_that_its_arguments_are_swapped(game):
    with pytest.raises(ValueError, match="takes the bot's file first"):
        explorer.read_bot(game, Path("bot.json"))


def test_a_measure_counts_where_a_rule_reads_it():
    def code(limit):
        class Capped(Market):
            @explorer.measure
            def cap(self, s):
                return limit

            def take(self, s, seat, stall):
                s.scores[seat] += min(self.cap(s), s.stock[stall])

        return fingerprint(Capped()).code

    assert code(1000) == code(1000) != code(999)


def test_a_game_with_an_enum_has_the_same_fingerprint_in_another_process(doors):
    source = (
        "import enum\nclass Side(enum.Enum):\n    NEAR = 1\nPRIZES = {Side.NEAR: 2, 'right': 1}"
    )
    edit('PRIZES = {"left": 2, "right": 1}', source)
    explorer.learn(doors, 1).save("bot.json")
    reading = "import explorer; print(explorer.read_bot('bot.json', 'doors.py').status)"
    assert subprocess.check_output([sys.executable, "-c", reading], text=True) == "solved\n"
    edit('PRIZES = {"left": 2, "right": 1}', source.replace("NEAR = 1", "NEAR = 2"))
    with pytest.raises(ValueError, match="code of doors has changed"):
        explorer.read_bot("bot.json", doors)


def test_a_component_counts_by_its_settings_and_not_by_the_packages_own_code(monkeypatch):
    def code(**settings):
        return fingerprint(type("Dealt", (Market,), {"spare": Deck(**settings)})()).code

    before = code()
    assert code(reshuffle=False) != before
    monkeypatch.setattr(Deck, "rule_text", lambda self: "The words of a later version.")
    assert code() == before


def test_a_stopped_command_keeps_the_bot_that_was_there(doors, monkeypatch):
    command("learn", doors, "-o", "bot.json")
    finished = Path("bot.json").read_text()
    monkeypatch.setattr(Learner, "_learn", lambda learner: setattr(learner._budget, "games", 1))
    assert "bot.stopped.json" in command("learn", doors, "--seed", "1", "-o", "bot.json").output
    assert Path("bot.json").read_text() == finished
    assert explorer.read_bot("bot.stopped.json", doors).status == "cancelled"
    command("learn", doors, "--seed", "2", "-o", "bot.json")
    names = "bot.stopped.json", "bot.stopped-2.json"
    assert [explorer.read_bot(name, doors).seed for name in names] == [1, 2]


def test_a_saved_bot_is_known_as_a_learned_one_under_any_name(doors):
    bot = explorer.learn(doors, 1).called("mine")
    assert "mine, which learned this game" in " ".join(
        str(explorer.report(doors, bots=bot, games=20, jobs=1)).split()
    )
    with pytest.raises(ValueError, match=r"explorer\.read_bot\('bot\.json', game\)"):
        explorer.simulate(doors, 4, "bot.json")


# The name


def test_the_name_learns_once_for_each_set_of_rules(doors, runs, data_folder):
    assert opened(doors) == "open left"
    cache._held.clear()  # as in a new process
    assert opened(doors) == "open left" and len(runs) == 1
    edit('"left": 2', '"left": 0')
    assert opened(doors) == "open right" and len(runs) == 2
    cache._held.clear()
    for file in (data_folder / "bots").iterdir():
        file.write_text("{")
    assert opened(doors) == "open right" and len(runs) == 3


def test_a_bot_of_another_budget_never_takes_the_name(doors, runs):
    explorer.learn(doors, 1)
    opened(doors)
    assert len(runs) == 2


def test_compare_and_sweep_learn_again_under_each_rule(doors):
    few = {"games": 4, "bots": "learned", "jobs": 1}
    both = explorer.compare(doors, explorer.load(doors, bonus=3), **few)
    assert (both.a.score(0).value, both.b.score(0).value) == (2, 4)
    swept = explorer.sweep(doors, {"bonus": [0, 5]}, **few)
    assert [swept[bonus].score(0).value for bonus in (0, 5)] == [2, 6]


def test_the_name_works_in_what_ifs_and_the_report(doors, runs):
    t = explorer.load(doors).start(0)
    assert {end.scores for end in explorer.play_on(t, 5, bots=["learned:fast"])} == {(2,)}
    assert explorer.move_values(t, 2, bots="learned").bots == "learned"
    assert explorer.win_chances(t, games=2, bots="learned").bots == "learned"
    text = str(explorer.report(doors, 4, "learned", jobs=1, parts="branching"))
    assert "learned, which solved this game" in " ".join(text.split())
    assert len(runs) == 1


def test_a_seat_is_learned_in_the_background_and_keeps_its_name():
    game = explorer.load("kuhn")
    setup = Setup({"kuhn": type(game)}, lambda *_: None)
    setup.show_game(game)
    setup.seats[1].value = "learned"
    with pytest.raises(ValueError, match="The bot is learning Kuhn poker"):
        setup.screen()
    setup.tutor.job.wait()
    assert "ready" in setup.learning.value
    screen = setup.screen()
    assert screen.match.seats == (None, "learned")
    setup.fill(screen)
    assert setup.seats[1].value == "learned"
    assert type(screen.match)(screen.match.timeline).bots[1].status == "solved"


def test_the_command_saves_a_bot_that_other_commands_take(doors):
    learned = command("learn", doors, "-o", "bot.json")
    assert "Chooses `open left` whenever it can." in learned.output
    for bot, score in (("bot.json", 2), ("learned", 2), ("doors.py:stubborn", 1)):
        result = command("simulate", doors, "--bots", bot, "--games", "4", "--jobs", "1", "--json")
        by_api = explorer.simulate(
            doors, 4, lambda *_, s=score: ["open right", "open left"][s - 1], jobs=1
        )
        assert (
            json.loads(result.output)["measures"]
            == json.loads(json.dumps(by_api.to_dict()))["measures"]
        )
    assert "doors.py:stubborn" in command("simulate", doors, "--bots", "doors.py").output
    assert "stubborn" in command("report", doors, "--bots", "doors.py:stuborn").output
    assert "not 'pig'" in command("simulate", "pig", "--bots", "bot.json").output
    assert "end doors.py in .json" in command("learn", doors, "-o", doors).output


def test_a_bot_plays_a_variant_of_its_game_but_no_other(doors):
    bot = explorer.learn(doors, 1)
    variant = type("Gates", (type(bot.game),), {})
    assert explorer.simulate(variant, 2, bot, jobs=1).complete
    with pytest.raises(ValueError, match="made for Doors, and knows none of the moves of Pig"):
        explorer.simulate("pig", 2, bot, jobs=1)


def test_a_solved_bot_does_not_guess_at_turns_that_only_other_options_bring():
    bot = explorer.learn(explorer.load("pig", goal=6), 1)
    assert explorer.simulate(explorer.load("pig", goal=6, turn_limit=99), 4, bot, jobs=1).complete
    with pytest.raises(RuntimeError, match="has no move for this turn of Pig, goal=30"):
        explorer.simulate(explorer.load("pig", goal=30), 4, bot, jobs=1)
