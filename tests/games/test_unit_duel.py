"""Unit Duel's rules, and its tables against the known equilibria."""

from fractions import Fraction as F

import pytest

import explorer
from explorer import SPECTATOR
from explorer.charts.story import Story
from explorer.games.unit_duel import armies
from explorer.games.unit_duel.bots import battle_table, best_mix
from explorer.matrix_games import units


def battle(t, red, blue, *field):
    for move in (*field, f"order {red}", f"order {blue}"):
        t.play(move)
    return t.view(SPECTATOR).state.fought[-1].damage


def bare(**options):
    return explorer.load("unit-duel", "table", **options).start(0, chance="manual")


def test_battlefield():
    t = explorer.load("unit-duel").start(0, chance="manual")
    assert t.chances() == {"forest": F(1, 3), "hills": F(1, 3), "plain": F(1, 3)}
    t.play("hills")
    assert t.chances() == {"day": F(2, 3), "night": F(1, 3)}
    assert bare().actor == 0


def test_seal():
    assert bare().legal() == [
        f"order {o}" for o in ("6 infantry", "4 archers", "3 cavalry", "nothing")
    ]
    assert "order 9 cavalry" in bare(companies=3).legal()


def test_purse():
    t = bare(companies=2, purse=1800)
    battle(t, "12 infantry", "nothing")
    assert [r.rule for r in t.why_not("order 8 archers")] == ["purse"]
    t.play("order 4 archers")
    assert t.belief(1).odds("sealed 0") == dict.fromkeys(
        ["6 infantry", "4 archers", "3 cavalry", "nothing"], F(1, 4)
    )


def test_open_is_the_first_sign_of_an_order():
    seen = []
    for order in ("nothing", "6 cavalry"):
        t = bare(companies=2)
        t.play(f"order {order}")
        view = t.view(1)
        charts = [chart(Story(t, 1)) for chart in t.game.charts().values()]
        seen.append((vars(view.state), view.log, view.history, t.game.board(view).svg(), charts))
    assert seen[0] == seen[1]
    t.play("order 4 archers")
    assert t.view(1).state.gold == [1800, 2400]
    t.play("order 6 cavalry")
    assert t.view(1).zones["sealed 0"][0].face is None


@pytest.mark.parametrize(
    ("red", "blue", "damage"),
    [
        ("6 infantry", "4 archers", (130, 65)),
        ("6 infantry", "3 cavalry", (50, 200)),
        ("4 archers", "3 cavalry", (150, 85)),
        ("3 cavalry", "3 cavalry", (100, 100)),
        ("nothing", "3 cavalry", (0, 100)),
    ],
)
def test_match_up(red, blue, damage):
    assert battle(bare(model="plain"), red, blue) == damage


@pytest.mark.parametrize(
    ("model", "damage"), [("plain", 2 * 130), ("per-gold", 3 * 130), ("square-law", 9 * 130)]
)
def test_numbers(model, damage):
    assert battle(bare(model=model, companies=2), "12 infantry", "4 archers") == (damage, 65)


@pytest.mark.parametrize(
    ("ground", "damage"), [("forest", (195, 65)), ("hills", (130, 97)), ("plain", (130, 65))]
)
def test_terrain(ground, damage):
    assert battle(bare(model="plain", terrain=50), "6 infantry", "4 archers", ground) == damage


@pytest.mark.parametrize(("hour", "damage"), [("day", (150, 85)), ("night", (90, 85))])
def test_night(hour, damage):
    assert battle(bare(model="plain", night=40), "4 archers", "3 cavalry", hour) == damage


def test_wounds():
    t = bare(model="plain", wounds=50, strength=400)
    battle(t, "6 infantry", "3 cavalry")  # Red has lost a half, and Blue an eighth
    assert battle(t, "4 archers", "4 archers") == (75, 93)


def test_strike():
    t = bare()
    assert battle(t, "3 cavalry", "4 archers") == (63, 150)  # 85 x 3/4, rounded down
    assert t.scores == [1350, 1437]


def test_victory():
    for options, blue, winners in [
        ({"battles": 1}, "3 cavalry", {0}),
        ({"battles": 1}, "4 archers", set()),
        ({"strength": 100}, "6 infantry", {1}),
        ({"strength": 100}, "4 archers", set()),
    ]:
        t = bare(**options)
        battle(t, "4 archers", blue)
        assert (t.outcome.rule, t.outcome.winners) == ("victory", winners)


def table(model):
    t = bare(model=model)
    return battle_table(t.game, t.view(0).state, 0)


def test_the_bare_tables_have_the_known_equilibria():
    assert best_mix(table("plain")) == pytest.approx((13 / 56, 30 / 56, 13 / 56))
    assert best_mix(table("per-gold")) == pytest.approx((69 / 233, 60 / 233, 104 / 233))
    infantry, _, cavalry = table("square-law")
    least = F(327, 1055)
    assert [least * a + (1 - least) * b for a, b in zip(infantry, cavalry, strict=True)] == [0] * 3


def test_the_bot_plays_the_equilibrium_and_spends_its_purse():
    t = bare()
    odds = t.game.bots()["sensible"].odds(t.view(0))
    assert list(odds.values()) == pytest.approx([69 / 233, 60 / 233, 104 / 233], abs=1e-5)
    t = explorer.simulate("unit-duel", 1, "sensible", jobs=1).timeline(0)
    assert t.view(0).state.gold == [0, 0]


def test_a_predictable_side_is_punished():
    run = explorer.simulate("unit-duel", 40, ["counter", "cavalry"], jobs=1)
    assert run.win_rate(0).low > 0.5


def test_the_game_and_the_payoff_lab_have_the_same_table():
    for name in ("COSTS", "STRENGTHS", "POWERS"):
        assert getattr(armies, name) == getattr(units, name)
