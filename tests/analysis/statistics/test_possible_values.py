"""An interval holds only what is possible, and is shown only where it says something."""

import pytest
from scipy import stats

import explorer
from explorer import Game, Move, State, decision, option, rule
from explorer.analysis.statistics.scores import mean_score
from explorer.charts.simulations import interval_chart
from explorer.engine.play.aims import aim_of


class Throw(Game):
    """One die, which scores `prize` up to `hits`, and otherwise `miss`."""

    players = option(1, "Players.", 1, 1)
    hits = option(19, "The highest roll that scores.", 0, 20)
    prize = option(1, "The score of a hit.", 1, 99)
    miss = option(0, "The score of a miss.", -9, 0)

    def setup(self):
        s = State(scores=[0])
        s.ask(0, self.turn)
        s.roll(self.land, sides=20)
        return s

    @decision("throw")
    def turn(self, s, seat):
        """Throw the die."""
        return [Move("throw")]

    def throw(self, s, seat):
        pass

    @rule
    def land(self, s, roll):
        """A low roll scores."""
        s.scores[0] = self.prize if roll <= self.hits else self.miss
        s.end("land", [0])


class Pips(Throw):
    """The die scores its own number, less 1."""

    @rule
    def land(self, s, roll):
        """The roll scores."""
        s.scores[0] = roll - 1
        s.end("land", [0])


@pytest.mark.parametrize("hits", [1, 10, 19])
def test_a_score_of_0_or_1_stays_within_them_and_is_covered(hits):
    aim, counts = aim_of(Throw(hits=hits)), range(31)
    found = [mean_score([1] * ones + [0] * (30 - ones), aim) for ones in counts]
    assert all(0 <= each.low < each.high <= 1 for each in found)
    covering = [ones for ones in counts if hits / 20 in found[ones]]
    assert stats.binom.pmf(covering, 30, hits / 20).sum() > 0.93


def test_a_run_a_move_and_a_comparison_keep_to_the_possible_scores():
    assert explorer.simulate(Throw(hits=20), 30, seed=1, jobs=1).score(0).high == 1
    assert explorer.move_values(Throw(hits=20).start(1), 30, seed=1)["throw"].score.high == 1
    both = explorer.compare(Throw(hits=0), Throw(hits=20), 30, seed=1, jobs=1)
    assert both.score(0).low < both.score(0).value == both.score(0).high == 1
    assert next(row.difference for row in both.rows if row.name == "Red score") == both.score(0)


def test_a_few_scores_that_recur_are_limits_unless_a_game_passes_them():
    aim = aim_of(Throw(hits=10, prize=40, miss=-5))
    found = mean_score([40, 40, -5], aim)
    assert (found.low, found.high) == (-5, 40)
    assert mean_score([50, 50, -5], aim).high > 50


def test_many_scores_have_a_floor_of_0_and_no_ceiling():
    found = mean_score([19, 19, 2], aim_of(Pips()))
    assert found.low == 0 and found.high > 19


def test_a_length_that_never_varies_is_shown_without_an_interval():
    run = explorer.simulate(Throw(), 20, seed=1, jobs=1)
    assert f"{run.length():.0f}" == "1 (in every game)" and "1.00 (in every game)" in repr(run)
    chart = interval_chart(run, "length")
    assert [dot.x for dot in chart.dots] == [1] and not chart.lines
    both = explorer.compare(Throw(), Throw(hits=3), 20, seed=1, jobs=1)
    assert f"{both.length():.0f}" == "0 (in every game)"


def test_a_length_lies_between_0_and_the_turn_limit():
    game = explorer.load("pig", goal=10, turn_limit=12)
    found = explorer.simulate(game, 2, bots="random", seed=2, jobs=1).length()
    assert (found.low, found.high) == (0, 12) and not found.fixed


def test_one_game_has_no_interval_for_a_mean():
    run = explorer.simulate(Throw(hits=20, prize=7), 1, seed=1, jobs=1)
    lines = [line.split() for line in repr(run).splitlines()]
    assert ["Length", "1.00"] in lines and ["Red", "score", "7.00"] in lines
    assert (f"{run.score(0):.1f}", repr(run.score(0))) == ("7.0", "<7, n=1>")
