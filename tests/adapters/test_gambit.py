"""Trees for Gambit, read back by OpenSpiel's reader."""

import re
from fractions import Fraction

import pytest
from click.testing import CliRunner

import explorer
from explorer import Game, Move, State, decision
from explorer.cli import main

pyspiel = pytest.importorskip("pyspiel")


def states(state):
    yield state
    for action in state.legal_actions():
        yield from states(state.child(action))


def information_sets(game):
    every = states(game.new_initial_state())
    return {s.information_state_string() for s in every if s.is_player_node()}


def value(game):
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(600):
        solver.evaluate_and_update_policy()
    return pyspiel.expected_returns(game.new_initial_state(), solver.average_policy(), -1, True)[0]


@pytest.mark.parametrize("name", ["kuhn", "openspiel:kuhn_poker"])
def test_kuhn_has_12_information_sets_and_is_worth_minus_one_eighteenth(name, tmp_path):
    path = tmp_path / "kuhn.efg"
    assert CliRunner().invoke(main, ["gambit", name, "-o", str(path)]).exit_code == 0
    assert path.read_text() == explorer.to_gambit(name)
    game = pyspiel.load_efg_game(path.read_text())
    assert len(information_sets(game)) == 12
    assert value(game) == pytest.approx(-1 / 18, abs=1e-4)


def test_dice_keep_their_odds_and_a_win_is_worth_1():
    # Any roll but a 1 wins. If Red fails, Blue has one roll, and then the game stops.
    text = explorer.to_gambit(explorer.load("pig", goal=2, turn_limit=2))
    assert "1 for a win" in text
    assert value(pyspiel.load_efg_game(text)) == pytest.approx(5 / 6 - 5 / 36, abs=1e-4)


class Odd(Game):
    title, designer = 'The "odd" one\\', 'A "B"\nC'
    WORDS = ('say "hi"', "say 'hi'", "back\\", "} 0\nt", "日本")

    def setup(self):
        s = State()
        s.chance('the "coin"', {'"heads"': 0.1, "tails": 0.2}, lambda s, _: s.ask(0, self.turn))
        return s

    @decision('say "something"')
    def turn(self, s, seat):
        """Red speaks."""
        return [Move("speak", word, text=word) for word in self.WORDS]

    def speak(self, s, seat, word):
        s.end("turn", [self.WORDS.index(word) % 2])


def test_any_text_stays_within_its_label():
    text = explorer.to_gambit(Odd)
    state = pyspiel.load_efg_game(text).new_initial_state()
    coin = next(line for line in text.splitlines() if line.startswith("c "))
    assert sum(map(Fraction, re.findall(r"\d+/\d+", coin))) == 1
    state.apply_action(state.legal_actions()[0])
    ends = {state.action_to_string(a)[3:]: state.child(a).returns() for a in state.legal_actions()}
    assert len(state.legal_actions()) == 5 and text.isascii()
    assert (ends["back/"], ends["} 0 t"], ends["<U+65E5><U+672C>"]) == ([1, -1], [-1, 1], [1, -1])


def test_a_large_tree_is_refused_with_its_size_and_the_old_file_is_kept(tmp_path):
    path = tmp_path / "old.efg"
    path.write_text("old")
    with pytest.raises(ValueError, match="limit of 500") as caught:
        explorer.to_gambit("tic-tac-toe", path, limit=500)
    size = int(re.search(r"roughly ([\d,]+) nodes", str(caught.value))[1].replace(",", ""))
    assert size == pytest.approx(549_946, rel=0.2) and path.read_text() == "old"
    result = CliRunner().invoke(main, ["gambit", "boss"])
    assert result.exit_code == 1 and "roughly 10^" in result.output


def test_the_limit_is_exact():
    # 1 + 3 shuffle steps, then 6 deals of 9 nodes each.
    assert len(explorer.to_gambit("kuhn", limit=58).splitlines()) == 3 + 58
    with pytest.raises(ValueError, match="limit of 57"):
        explorer.to_gambit("kuhn", limit=57)
