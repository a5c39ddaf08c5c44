"""Intervals allow for games that are too rare to have come up."""

from random import Random

import pytest
from scipy import stats

import explorer
from explorer import Game, Move, State, decision, option, rule
from explorer.analysis.statistics.estimates import Z, mean, paired, ratio
from explorer.analysis.statistics.limits import GAP, highest_mean
from explorer.analysis.statistics.verdicts import DIFFERS, Hypothesis, judged


class Raffle(Game):
    """A ticket more for Red is worth 1/100 of a win, of the prize and of a speech."""

    tickets = option(50, "Tickets that Red holds.", 1, 99)

    def setup(self):
        s = State(scores=[0, 0], extra=0)
        s.ask(0, self.turn)
        s.roll(self.draw, sides=100)
        return s

    @decision("buy or wait")
    def turn(self, s, seat):
        """Red may buy one more ticket."""
        return [Move("wait"), Move("buy")]

    def wait(self, s, seat):
        pass

    def buy(self, s, seat):
        s.extra = 1

    @rule
    def draw(self, s, ticket):
        """The ticket that is drawn wins 40 points. If it is Red's, Red is asked again."""
        winner = int(ticket > self.tickets + s.extra)
        s.scores[winner] = 40
        if not winner:
            s.ask(0, self.turn)
        s.then(lambda s: s.end("draw", [winner]))


def test_a_rare_difference_in_a_rate_a_score_and_a_length_is_covered():
    runs = [explorer.compare(Raffle(), Raffle(tickets=51), 60, seed=s, jobs=1) for s in range(20)]
    assert sum(run.win_rate(0).value == 0 for run in runs) >= 5  # 11 are expected
    assert sum(0.01 in run.win_rate(0) for run in runs) >= 18
    assert sum(0.4 in run.score(0) for run in runs) >= 18
    assert sum(0.01 in run.length() for run in runs) >= 18
    lines = {row.name: row.difference for row in runs[0].rows}
    assert (lines["Red win rate"], lines["Length"]) == (runs[0].win_rate(0), runs[0].length())


def test_a_rare_difference_between_two_moves_is_covered():
    values = [
        explorer.move_values(Raffle().start(1), 30, bots="random", seed=seed) for seed in range(10)
    ]
    assert sum(0.01 in each.difference("wait", "buy") for each in values) >= 9


@pytest.mark.parametrize("games", [20, 60, 400])
@pytest.mark.parametrize("kind", ["rate", "score", "length"])
def test_coverage_by_the_binomial_law(kind, games):
    def interval(rare):
        steps = [1] * rare + [0] * (games - rare)
        if kind == "rate":
            return paired([0] * games, steps, GAP)
        if kind == "length":
            return mean([12 - 9 * step for step in steps])  # a rare sudden death
        dice = [1 + game % 6 for game in range(games)]
        return paired(dice, [die + 5 * step for die, step in zip(dice, steps, strict=True)])

    intervals, covered = [interval(rare) for rare in range(min(games, 30))], []
    for expected in (0.3, 0.6, 1, 2, 3, 3.9, 5, 6, 8):
        p = expected / games
        truth = {"rate": p, "score": 5 * p, "length": 12 - 9 * p}[kind]
        hits = [rare for rare, each in enumerate(intervals) if truth in each]
        covered.append(stats.binom.pmf(hits, games, p).sum())
    assert min(covered) > 0.93
    assert intervals[0].high - intervals[0].low < 8 / games * {"rate": 1}.get(kind, 12)


def test_the_bound_on_zeros_and_ones_is_wilsons():
    for ones, n in ((0, 10), (1, 400), (7, 20), (49, 50)):
        wilson = stats.binomtest(ones, n).proportion_ci(method="wilson").high
        assert highest_mean([1] * ones + [0] * (n - ones), 1, Z) == pytest.approx(wilson)


def test_ordinary_data_keep_nearly_students_interval():
    rng = Random(1)
    values = [rng.gauss(1000, 3) for _ in range(200)]
    ours, theirs = mean(values), stats.ttest_1samp(values, 0).confidence_interval()
    assert ours.high - ours.low == pytest.approx(theirs.high - theirs.low, rel=0.03)


def test_values_that_all_agree_leave_some_doubt():
    for each in (mean([0] * 50), mean([7] * 50), paired([1, 2], [2, 3]), ratio([6] * 9, [3] * 9)):
        assert each.low < each.value < each.high


def test_enough_pairs_that_agree_still_settle_the_question():
    def verdict(games):
        return judged([Hypothesis([0] * games, 0, False, 0, "decisions", [50])], 0.02)[0][1]

    # Wilson's bound on 0 of n is under 2% from n = 189, and 2% of 50 decisions is 1.
    assert str(verdict(200)) == "no difference beyond 1 decisions"
    assert verdict(100).kind == "can't tell" and 89 <= verdict(100).more_games <= 110


def test_even_seats_that_often_share_a_win_seldom_raise_an_alarm():
    rng, alarms = Random(0), 0
    for _ in range(150):
        ends = [rng.sample(range(6), 2 if rng.random() < 0.3 else 1) for _ in range(20)]
        edges = ([round((seat in won) / len(won) - 1 / 6, 12) for won in ends] for seat in range(6))
        found = judged([Hypothesis(each, 0.02, True) for each in edges], 0.02, alpha=0.025)
        alarms += any(verdict.kind == DIFFERS for _, verdict in found)
    assert alarms <= 8  # 2.5% of 150 is under 4, with a standard error of 2
