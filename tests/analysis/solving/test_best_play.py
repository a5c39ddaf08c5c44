"""Best play, against the classics' known values."""

from dataclasses import dataclass
from functools import cache
from random import Random

import pytest
from pytest import approx

import explorer
from explorer import REFEREE, Game, Move, Rule, State, View, best_play, decision
from explorer.analysis.solving.open_games import solve_open
from explorer.engine import SPECTATOR

slow = pytest.mark.slow


def after(name, *moves, **start):
    timeline = explorer.load(name).start(seed=1, **start)
    for move in moves:
        timeline.play(move)
    return timeline


def test_tic_tac_toe_is_a_draw_from_every_first_move():
    solved = best_play(explorer.load("tic-tac-toe"))
    assert solved.values == (0.5, 0.5)
    assert len(solved.best) == 9
    assert solved.positions == 5478 - 958 + 3  # the 958 final grids are three results


def test_only_the_centre_answers_a_corner():
    solved = best_play(after("tic-tac-toe", "a1").view(0))
    assert solved.best == ["b2"]
    assert sorted(solved.moves.values()) == [0] * 7 + [0.5]


def test_a_finished_game_has_values_and_no_moves():
    solved = best_play(after("tic-tac-toe", "a1", "b1", "a2", "b2", "a3").view(1))
    assert (solved.values, solved.moves) == ((1, 0), {})


def test_a_near_turn_limit_counts():
    timeline = explorer.load("tic-tac-toe", turn_limit=4).start()
    timeline.play("a1")
    assert set(best_play(timeline.view(0)).moves.values()) == {0.5}  # nobody has time to win


def test_kuhn_is_worth_minus_one_eighteenth():
    solved = best_play(explorer.load("kuhn"))
    assert (solved.values, solved.unit) == (approx((-1 / 18, 1 / 18)), "chips")


@pytest.mark.parametrize(
    ("first", "card", "mix"),
    [
        ("bet", "J", {"fold": 1}),
        ("bet", "Q", {"call": 1 / 3, "fold": 2 / 3}),
        ("bet", "K", {"call": 1}),
        ("check", "J", {"bet": 1 / 3, "check": 2 / 3}),
        ("check", "Q", {"check": 1}),
        ("check", "K", {"bet": 1}),
    ],
)
def test_kuhn_s_second_player_has_one_best_strategy(first, card, mix):
    assert best_play(after("kuhn", first, deal={"hand 1": [card]}).view(1)).mix == approx(mix)


def test_a_seat_s_values_do_not_depend_on_the_hidden_card():
    deals = [after("kuhn", "bet", deal={"hand 0": ["Q"], "hand 1": [card]}) for card in "JK"]
    assert best_play(deals[0].view(0)) == best_play(deals[1].view(0))
    assert best_play(deals[0].view(0)).moves == {}
    assert [best_play(t.view(REFEREE)).moves["call"] for t in deals] == [-2, 2]


def test_a_seat_can_ask_in_a_world_that_another_imagines():
    view = after("kuhn", "bet", deal={"hand 0": ["K"]}).view(0)
    world = view.imagine(view.belief().given("hand 1", "Q").sample(Random(1)))
    assert best_play(View(world, 1)).mix == approx({"call": 1 / 3, "fold": 2 / 3})


def test_pig_to_2_is_won_by_the_first_roll_above_1():
    assert best_play(explorer.load("pig", goal=2)).values[0] == approx(6 / 7)  # p = 5/6 + (1-p)/6


def test_small_pig_equals_a_separate_calculation():
    goal = 12

    @cache
    def wins(mine, theirs, total, turns):
        if mine + total >= goal or not turns:
            return 1 if turns else 0.5
        lucky = sum(wins(mine, theirs, total + die, turns) for die in range(2, 7))
        roll = (1 - wins(theirs, mine, 0, turns - 1) + lucky) / 6
        return max(roll, 1 - wins(theirs, mine + total, 0, turns - 1)) if total else roll

    assert best_play(explorer.load("pig", goal=goal)).values[0] == approx(wins(0, 0, 0, 30))


@slow
def test_pig_to_100():
    assert best_play(explorer.load("pig"), limit=10**6).values[0] == approx(0.53059, abs=5e-6)


@slow
def test_pig_if_both_hold_at_20():
    def hold_at_20(position):
        return [Move("hold" if position.known_to(SPECTATOR).state().total >= 20 else "roll")]

    payoff = solve_open(explorer.load("pig").opening(), 10**6, hold_at_20).value
    assert (1 + payoff) / 2 == approx(0.53470, abs=5e-6)


@dataclass
class Promise(State):
    word: str = ""
    waited: int = 0


class LateReading(Game):
    """Red says a word, which no rule reads until much later."""

    all = Rule("Red wins by saying please.")

    def setup(self):
        s = Promise()
        s.ask(0, self.words)
        return s

    @decision("speak", rule="all")
    def words(self, s, seat):
        return [Move("wait")] if s.waited else [Move("say", "now"), Move("say", "please")]

    def say(self, s, seat, word):
        s.word = word
        self.wait(s, seat)

    def wait(self, s, seat):
        s.waited += 1
        if s.waited < 5:
            s.ask(1, self.words)
        else:
            s.end("all", [int(s.word != "please")])


def test_a_field_that_is_read_late_still_tells_positions_apart():
    assert best_play(LateReading()).moves == {"say now": 0, "say please": 1}


@pytest.mark.parametrize("name", ["boss", "sail-boat", "soul-tokens", "spades", "pig"])
def test_large_games_are_refused(name):
    with pytest.raises(ValueError, match=r"too large to solve|solved here: it has 4 players"):
        best_play(after(name).view(0), limit=2_000)


class Corridor(Game):
    """The door at 3 opens two times in three. Walking costs nothing."""

    players = 1

    def setup(self):
        s = State(at=1)
        s.ask(0, self.turn)
        return s

    @decision("walk")
    def turn(self, s, seat):
        """Walk, or force the door."""
        return [Move("walk", -1)] * (s.at > 0) + [Move("walk", 1) if s.at < 3 else Move("force")]

    def walk(self, s, seat, way):
        s.at += way
        s.ask(0, self.turn)

    def force(self, s, seat):
        s.roll(lambda s, die: s.end("turn", [0] * (die > 2)))


def test_best_play_and_hints_do_not_walk_in_circles():
    t = Corridor().start(0)
    for move in ("walk 1", "walk 1", "force"):
        assert explorer.hint(t).move == move and explorer.best_play(t.view(0)).mix == {move: 1}
        t.play(move)
