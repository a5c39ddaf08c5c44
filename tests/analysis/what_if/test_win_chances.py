"""The chance-of-winning curve and its turning points."""

from dataclasses import dataclass

import pytest

import explorer
from explorer import REFEREE, Game, Move, State, decision, rule
from explorer.analysis.what_if.win_chances import WinChances, win_chances
from explorer.charts.what_if import chances_chart


@dataclass
class Count(State):
    moves: int = 0
    lucky: int = 0


class LongWait(Game[Count]):
    """A hundred idle moves. One coin, tossed after the 43rd, picks the winner."""

    def setup(self):
        s = Count()
        s.ask(0, self.turn)
        return s

    @rule()
    @decision("wait")
    def turn(self, s, seat):
        """Wait."""
        return [Move("wait")]

    def wait(self, s, seat):
        s.moves += 1
        if s.moves == 43:
            s.roll(self.toss, sides=2)
        if s.moves == 100:
            s.end("turn", [s.lucky])
        s.ask(1 - seat, self.turn)

    def toss(self, s, side):
        s.lucky = side - 1
        s.say("turn", "The coin picks {seat}.", seat=s.lucky)


def played(game, moves=1000, seed=1, **more):
    t = game.start(seed, **more)
    while t.actor is not None and len(t.history) < moves:
        t.play(explorer.bot_move(t))
    return t


def test_the_one_step_that_decides_a_game_is_found_between_the_sampled_steps():
    t = played(LongWait())
    (winner,) = t.outcome.winners
    chances = win_chances(t, games=60)
    (turn,) = chances.turning_points
    assert (turn.since, turn.step, turn.side) == (42, 43, (winner,))
    assert 0.5 in turn.before and turn.after.value == 1
    assert f"The coin picks {explorer.seat_name(winner)}." in repr(turn)
    assert len(chances.steps) < 40


def test_the_noise_of_a_level_game_is_no_turning_point():
    t = played(explorer.load("tic-tac-toe"), 0)
    assert win_chances(t, games=30).turning_points == []
    assert win_chances(played(LongWait(), 42), games=30).turning_points == []


def test_each_step_is_judged_by_what_the_viewer_knew_then():
    t = explorer.load("kuhn").start(1, deal={"hand 0": ["Q"], "hand 1": ["K"]})
    t.play("check")
    t.play("check")
    # A queen checks, and beats a jack unless it is bluffed (1/3) and then folds (1/3).
    assert 1 / 2 * (1 - 1 / 9) in win_chances(t, 0, 1000).chance(0, 0)
    assert win_chances(t, REFEREE, 50).chance(0, 0).value == 0
    end = win_chances(t, 0, 5).chance(2, 1)
    assert (end.low, end.high) == (1, 1)


@pytest.mark.parametrize("name", explorer.catalogue())
def test_each_contest_has_one_win_to_give(name):
    game = explorer.load(name)
    chances = win_chances(played(game, 4), 0, 4, bots="quick random")
    for step in chances.steps:
        total = sum(chances.chance(step, side[0]).value for side in game.sides)
        assert total == pytest.approx(len(game.contests))


def test_following_a_growing_line_gives_what_a_fresh_start_gives():
    t = played(explorer.load("pig", goal=20), 3)
    live = WinChances(t.game, 0, 40).follow(t.line()).sharpen()
    t.play("roll")
    assert not live.follow(t.line()).done
    fresh = win_chances(t, 0, 40)
    assert [live.sharpen().chance(i, 0) for i in range(5)] == [fresh.chance(i, 0) for i in range(5)]
    with pytest.raises(ValueError, match="Step 9 has no estimate"):
        fresh.chance(9, 0)


def test_no_curve_is_drawn_from_the_first_game_or_two_and_a_new_move_keeps_it():
    t = explorer.load("tic-tac-toe").start(1)
    t.play("b2")
    live = WinChances(t.game, 0, 20).follow(t.line())
    while not live.games:
        live.sharpen(0)
    assert chances_chart(t, live).bands == []
    assert len(chances_chart(t, live.sharpen()).bands) == 2
    t.play("a1")
    assert len(chances_chart(t, live.follow(t.line())).bands) == 2


def test_by_default_a_step_whose_result_is_sure_stops_early():
    t = explorer.load("kuhn").start(1, deal={"hand 0": ["K"], "hand 1": ["J"]})
    sure, even = win_chances(t, 0), win_chances(t, explorer.SPECTATOR)  # a king never loses
    assert (sure.chance(0, 0).value, sure.chance(0, 0).games) == (1, 50)
    assert even.chance(0, 0).games == win_chances(t, 0, 200).chance(0, 0).games == 200
