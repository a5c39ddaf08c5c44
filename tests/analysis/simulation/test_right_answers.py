"""Simulated figures against answers known from outside."""

import re
from dataclasses import dataclass
from random import Random

import pytest
from scipy import stats

import explorer
from explorer import Game, Move, Options, State, decision, option, rule
from explorer.analysis.statistics import estimates as statistics
from explorer.analysis.statistics.verdicts import Hypothesis, holm, judged
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.state import Outcome


@dataclass(frozen=True)
class RaceOptions(Options):
    head_start: int = option(0, "Added to Red's roll.", 0, 5)


@dataclass
class Rolls(State):
    rolls: list[int]


class Race(Game[Rolls]):
    """Each rolls one die. The higher wins, and a tie is shared."""

    options = RaceOptions()

    def setup(self):
        s = Rolls([self.options.head_start, 0])
        s.ask(0, self.turn)
        for seat in range(2):
            s.roll(self.rolled, seat)
        s.then(self.highest)
        return s

    @rule("house")
    @decision("start")
    def turn(self, s, seat):
        """Red starts the race."""
        return [Move("go")]

    def go(self, s, seat):
        s.say("turn", "Go!")

    def rolled(self, s, seat, die):
        s.rolls[seat] += die

    @rule("house")
    def highest(self, s):
        """The highest wins."""
        s.end("highest", [seat for seat in range(2) if s.rolls[seat] == max(s.rolls)])

    def scores(self, s):
        return s.rolls


def plausible(covered):
    """Whether so many hits could come from intervals that cover 95% of the time."""
    return stats.binomtest(sum(covered), len(covered), 0.95).pvalue > 0.005


def test_intervals_cover_the_classics_known_values_95_times_in_100():
    covered = {"X wins": [], "drawn": [], "Kuhn chips": [], "Kuhn difference": []}
    for seed in range(120):
        noughts = explorer.simulate("tic-tac-toe", 50, seed=seed, jobs=1)
        covered["X wins"].append(737 / 1260 in noughts.win_rate(0))
        covered["drawn"].append(8 / 63 in noughts.drawn())
        kuhn = explorer.compare("kuhn", "kuhn", 40, seed=seed, jobs=1, bots_b="equilibrium")
        covered["Kuhn chips"].append(1 / 8 in kuhn.a.score(0))
        covered["Kuhn difference"].append(-1 / 18 - 1 / 8 in kuhn.score(0))
    for name, hits in covered.items():
        assert plausible(hits), (name, sum(hits))
    every = [hit for hits in covered.values() for hit in hits]
    assert 0.92 < sum(every) / len(every) < 0.98


def test_intervals_cover_a_known_difference_of_rates_95_times_in_100():
    # A head start of 1 turns 6 ties of 36 into wins and 5 losses into ties: 11/72 more.
    runs = (explorer.compare(Race(), Race(head_start=1), 50, seed=s, jobs=1) for s in range(150))
    assert plausible([11 / 72 in run.win_rate(0) for run in runs])


def test_a_planted_first_player_edge_is_found_and_a_fair_game_is_cleared():
    c = explorer.compare(Race(), Race(head_start=1), 1500, seed=1, jobs=1, margin=0.05)
    assert c.verdict(0).kind == c.b.verdict(0).kind == "differs"
    assert 47 / 72 in c.b.win_rate(0) and 11 / 72 in c.b.edge(0)
    assert 0.98 < c.score(0).low < c.score(0).value == 1  # the dice are the same
    assert str(c.a.verdict(0)) == "no difference beyond 5 points"
    assert "Win rates differ: Red +" in c.conclusion


@pytest.mark.parametrize("name", list(explorer.catalogue()))
def test_a_game_differs_from_itself_by_exactly_nothing(name):
    game = explorer.load(name, turn_limit=250)
    c = explorer.compare(game, game, 3, seed=5, jobs=1)
    assert c.rows and all(r.difference == statistics.Estimate(0, 0, 0, 3) for r in c.rows)
    assert c.verdict(0).kind == "can't tell"  # three games that agree prove little


def test_a_game_that_never_ends_is_not_called_balanced():
    r = explorer.simulate(explorer.load("pig", turn_limit=2), 200, jobs=1)
    assert (r.games, r.unfinished().value, r.drawn().value, r.win_rate(0).value) == (200, 1, 0, 0)
    assert str(r.verdict(0)) == "can't tell: 100% of games are unfinished"


def test_intervals_equal_scipys():
    for wins, n in ((0, 10), (7, 20), (50, 50)):
        ours = statistics.rate([1] * wins + [0] * (n - wins))
        theirs = stats.binomtest(wins, n).proportion_ci(method="wilson")
        assert (ours.low, ours.high) == pytest.approx(tuple(theirs))
    a, b = [1, 4, 2, 8, 5], [2, 4, 5, 7, 9]
    ours, theirs = statistics.paired(a, b), stats.ttest_rel(b, a).confidence_interval()
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs))


def test_partners_share_a_win_ties_split_it_and_each_group_has_its_own():
    def shares(name, *winners, **more):
        return aim_of(explorer.load(name)).shares(Outcome(frozenset(winners), ""), **more)

    assert shares("spades", 0, 2) == [1, 0, 1, 0]
    assert shares("spades", 0, 1, 2, 3) == [0.5] * 4
    assert shares("boss", 1, 2, 3) == [0, 1 / 3, 1 / 3, 1 / 3]
    assert shares("sail-boat", 0, 1, 3) == [1, 0.5, 0, 0.5]
    assert shares("tic-tac-toe") == [0, 0]
    assert shares("tic-tac-toe", split_draws=True) == [0.5, 0.5]


def test_holm_steps_down_and_stops_at_the_first_failure():
    assert holm([0.04, 0.012, 0.016, 0.03]) == [False, True, True, False]


def test_ten_questions_about_noise_seldom_raise_an_alarm():
    rng, alarms = Random(1), 0
    for _ in range(200):
        noise = [Hypothesis([rng.gauss(0, 1) for _ in range(20)], 0.1, False) for _ in range(10)]
        alarms += any(verdict.kind == "differs" for _, verdict in judged(noise, 0.02))
    assert alarms <= 20  # 10 are expected, against 80 without the correction


def test_an_early_estimate_does_not_promise_that_few_more_games_will_do():
    # If 19 to 11 holds, the least of 3.84 / 0.02 = 193 games will do.
    # If it is luck, that takes about (1.96 / 0.02) ** 2 = 9,604.
    ((_, verdict),) = judged([Hypothesis([1] * 19 + [-1] * 11, 0.02, True)], 0.02)
    low, high = (int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", verdict.text))
    assert 193 - 30 <= low == verdict.more_games < 180 and 8_500 < high < 10_500


def test_the_games_needed_are_those_that_the_margin_takes():
    # Differences of +1 and -1 need (1.96 / 0.02) ** 2 = 9,604 games in all.
    ((_, verdict),) = judged([Hypothesis([1, -1] * 500, 0.02, True)], 0.02)
    assert verdict.kind == "can't tell" and 8604 <= verdict.more_games <= 8800
    ((_, verdict),) = judged([Hypothesis([1, -1] * 4900, 0.02, True)], 0.02)
    assert verdict.kind == "no difference"
