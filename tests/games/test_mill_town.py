"""Mill Town's rules, and that its options do what they are for."""

from itertools import product

import pytest

import explorer
from explorer.games.mill_town.closeness import gap, lead_changes, leader_wins, races
from explorer.games.mill_town.lab import RaceLab
from explorer.games.mill_town.rules import spread_over


def town(*moves, **options):
    t = explorer.load("mill-town", **{"players": 2, "windfall": 0} | options).start(
        0, chance="manual"
    )
    for move in moves:
        t.play(move)
    return t


def state(*moves, **options):
    return town(*moves, **options).view(0).state


def test_founding():
    s = state(players=4, head_start=15)
    assert s.coins == [35, 20, 20, 20]
    assert s.mills == [[10, 0, 0], [0, 10, 0], [0, 0, 10], [10, 0, 0]]


def test_turn():
    t = town("save")
    assert (t.actor, t.view(0).state.coins) == (1, [20, 20])
    assert state("save", "save").coins == [50, 50]


def test_build():
    s = state("build iron", head_start=15)
    assert (s.mills[0], s.coins[0]) == ([10, 0, 3], 5)


def test_spread():
    assert state("spread", head_start=10).mills[0] == [10, 2, 1]
    for *mills, count in product(range(5), range(5), range(5), range(14)):
        one_by_one = list(mills)
        for _ in range(count):
            one_by_one[one_by_one.index(min(one_by_one))] += 1
        assert spread_over(mills, count) == one_by_one


def test_price():
    t = town("build flour", "save", "1", "1", luck=100)
    assert t.legal() == ["save"]
    assert [refusal.rule for refusal in t.why_not("spread")] == ["price"]


@pytest.mark.parametrize(("scale", "each"), [(0, 3), (40, 3 * 1.4**2), (-40, 3 * 0.6**2)])
def test_scale(scale, each):
    assert state("build flour", "save", scale=scale).earned[1] == 30
    game = explorer.load("mill-town", scale=scale)
    assert game.takings([40, 0, 0]) == pytest.approx(40 * each)
    doubled = state("build flour", "save", scale=scale, head_start=80)
    assert doubled.earned[0] == 60 * (100 + scale) // 100


@pytest.mark.parametrize(("scope", "earned"), [(5, 42 + 10), (-5, 42 - 10)])
def test_scope(scope, earned):
    assert state("spread", "build flour", scope=scope, head_start=20).earned == [earned, 36]


def test_market():
    assert state("save", "save", "1", "6", luck=50).earned == [15, 45]
    assert state("save", "save", "3", "4", luck=50, windfall=2).earned == [27 + 6, 33 + 8]


def test_fortune():
    t = town("build flour", "save", "save", "save", rounds=2)
    assert t.scores == [2 * 36 + 12 * 5, 20 + 2 * 30 + 10 * 5]
    assert t.outcome.winners == {0}
    assert town(*["save"] * 4, rounds=2).outcome.winners == {0, 1}


def test_fortune_of_a_million_ends_the_game():
    game = explorer.load("mill-town", scale=40, takings=5, rounds=20)
    t = explorer.simulate(game, 1, "sensible", jobs=1).timeline(0)
    assert max(t.scores) >= 10**6 > max(t.line()[-2].position.scores())
    assert t.view(0).state.round < 20


def test_the_measures_of_a_race():
    race = [(5, 5), (6, 5), (7, 7), (8, 10), (9, 12)]
    assert (leader_wins(race), gap(race), lead_changes(race)) == (0.5, 0.25, 1)
    assert leader_wins([(1, 2), (3, 2), (3, 4)]) == 0


def test_races_are_the_games_that_simulate_plays():
    run = explorer.simulate(explorer.load("mill-town", "gamble"), 20, "sensible", 5, jobs=1)
    assert races("gamble", games=20, seed=5).red_wins == run.win_rate(0)


def test_scale_makes_runaways_and_luck_offsets_them():
    tight, runaway, gamble = (races(name, games=100) for name in ("tight", "runaway", "gamble"))
    assert runaway.leader_wins.low > max(tight.leader_wins.high, gamble.leader_wins.high)
    assert runaway.gap.low > 5 * tight.gap.high
    assert runaway.lead_changes.high < min(tight.lead_changes.low, gamble.lead_changes.low)


@pytest.mark.parametrize(
    ("options", "better", "worse"),
    [({"scale": 20}, "specialist", "generalist"), ({"scope": 4}, "generalist", "specialist")],
)
def test_scale_rewards_one_trade_and_scope_all_three(options, better, worse):
    assert races(games=20, bots=[better, worse, "miser"], **options).red_wins.low > 0.5


def test_the_lab_follows_its_sliders():
    lab = RaceLab(players=2, rounds=2, windfall=0)
    assert lab.races.red_wins.value == 0.5
    lab._sliders["head_start"].value = 10
    assert lab.races.red_wins.value == 1
    dots = lab._host.canvas.sources["dots"].data
    assert f"Red after round 2: {lab.timeline.scores[0]}," in str(dots)
    lab.close()


@pytest.mark.parametrize("given", [{"games": 1}, {"games": 10**6}, {"games": 2.5}, {"seed": None}])
def test_races_refuses_a_bad_count_or_seed(given):
    with pytest.raises(ValueError, match=next(iter(given))):
        races(**given)
