"""Results by role, in turns, and by an author's own measures."""

import csv
import io
import json
from collections import Counter

import pytest
from click.testing import CliRunner
from pytest import approx

import explorer
from explorer import compare, simulate, sweep
from explorer.charts.simulations import interval_chart
from explorer.charts.sweeps import sweep_chart, sweep_choices
from explorer.cli import main
from tests.aims import small_games as games


def test_roles_have_win_rates_and_the_seats_are_judged_against_each_other():
    run = simulate(games.Village, 600, jobs=1)
    # Red is the wolf once in four, and otherwise hangs the wolf once in three.
    assert 3 / 4 in run.role_win_rate("wolf")
    assert 1 / 4 in run.role_win_rate("seer")
    assert run.role_win_rate("farmer") == run.role_win_rate("seer")
    assert 1 / 4 + 3 / 4 * 1 / 3 in run.win_rate(0)
    assert sum(run.edge(seat).value for seat in range(4)) == approx(0, abs=1e-9)
    assert "By role: farmer" in run.conclusion
    frame = run.to_frame()
    assert (frame[frame.role_red == "wolf"].win_red == 1).all()


def test_roles_can_be_named_at_the_end():
    run = simulate(games.Traitor, 3000, jobs=1)
    assert 2 / 3 in run.role_win_rate("hero")
    assert 5 / 9 in run.win_rate(0)
    assert run.verdict(0).kind != "differs"
    with pytest.raises(ValueError, match="hero, traitor"):
        run.role_win_rate("spy")
    with pytest.raises(ValueError, match="Name each seat's"):
        simulate(games.Showdown, 5, jobs=1).role_win_rate("1")


@pytest.mark.parametrize("game", [games.Signal(), games.Lift(players=1)], ids=repr)
def test_a_side_with_no_rival_has_losses_and_no_fair_share(game):
    run = simulate(game, 300, jobs=1)
    assert (1 / 3 if game.players == 2 else 1 / 4) in run.win_rate(0)
    assert (run.lost().value, run.drawn().value) == (approx(1 - run.win_rate(0).value), 0)
    assert "Lost" in repr(run)
    assert "fair" not in repr(run)


def test_stakes_that_are_penalties_are_called_so():
    class Fines(games.Split):
        def share(self, s, coins):
            s.scores = [coins, 10 - coins]
            s.end("turn", [int(coins > 5)])

    assert "are the stakes, and the fewest are best: Red " in simulate(Fines, 50, jobs=1).conclusion


def test_a_game_played_for_its_score_is_reported_by_it():
    assert "The coins are the stakes: Red " in simulate(games.Split, 50, jobs=1).conclusion
    swept = sweep(games.Harvest, {"picks": [1, 3]}, 200, jobs=1)
    assert swept.conclusion.startswith("Red score runs from")
    assert 9 in swept[3].score(0)


def test_a_turn_lasts_while_one_seat_decides():
    run = simulate(games.Golf, 5, jobs=1)
    assert (run.length().value, run.turns().value) == (6, 4)
    assert list(run.to_frame().turns) == [4] * 5
    assert simulate(games.Harvest, 5, jobs=1).turns().value == 2


def test_own_measures_give_means_rates_and_shares_of_texts():
    measures = {
        "seat hanged": lambda view: view.state.hanged,
        "late": lambda view: view.state.hanged if view.state.hanged > 1 else None,
        "wolf": lambda view: [view.faces_in(f"secret {seat}") == ["wolf"] for seat in range(4)],
        "length": lambda view: 7,
    }
    run = simulate(games.Village, 600, jobs=1, measures=measures)
    assert 1 / 3 in run.measure("blue_hanged")
    assert 1 / 2 in run.measure("victim", "farmer")
    assert 2 in run.measure("seat hanged")
    assert 2.5 in run.measure("late")
    assert run.measure("late").games == round(600 * (1 - run.measure("blue_hanged").value))
    assert 1 / 4 in run.measure("wolf Green")
    assert {"Victim: wolf", "Length", "Length (own)"} <= {*run.to_dict()["measures"]}
    row = next(csv.DictReader(io.StringIO(run.csv_text())))
    assert (row["length"], row["length_own"]) == ("1", "7")
    assert row["victim"] == row[f"role_{explorer.seat_name(int(row['seat hanged'])).lower()}"]
    with pytest.raises(ValueError, match="gives text"):
        run.measure("victim")


def test_comparisons_and_sweeps_have_roles_and_own_measures():
    late = {"late": lambda view: view.state.hanged if view.state.hanged > 2 else None}
    swept = sweep(games.Village, {"players": [3, 6]}, 400, jobs=1, measures=late)
    change = swept.compare(3, 6)
    assert 5 / 6 - 2 / 3 in change.role_win_rate("wolf")
    assert 1 / 5 - 1 / 2 in change.measure("blue_hanged")
    assert change.verdict("Win rate as wolf").kind == "differs"
    assert "Late" not in repr(change)  # no game of three has it
    assert [line[-1] == "" for line in swept.table()] == [False, True, False]
    assert (6, "Win rate as wolf") in swept.to_frame().index
    some = compare(games.Village(), games.Village(players=5), 100, jobs=1, measures=late)
    frame = some.to_frame()
    assert some.measure("late").value == approx((frame.late_b - frame.late_a).mean())


def test_roles_and_own_measures_are_plotted():
    swept = sweep(games.Village, {"players": [3, 4]}, 30, jobs=1)
    for results in (swept[4], swept.compare(3, 4)):
        assert any("Win rate as wolf" in dot.tip for dot in interval_chart(results, "roles").dots)
        assert len(interval_chart(results, "victim").dots) == 3
    dots = {name: len(sweep_chart(swept, name).dots) for name in sweep_choices(swept)}
    assert (dots["Win rates by role"], dots["Blue hanged"]) == (6, 2)


@pytest.mark.parametrize(
    ("measures", "error", "words"),
    [
        ([len], ValueError, "each name a function"),
        ({"x": lambda view: 1 / 0}, explorer.SimulationError, "'x' raised ZeroDivisionError"),
        ({"x": lambda view: {1}}, explorer.SimulationError, "Return a number"),
    ],
)
def test_a_bad_measure_is_named(measures, error, words):
    with pytest.raises(error, match=words):
        simulate(games.Golf, 3, jobs=1, measures=measures)


def test_the_command_reports_roles_and_marked_measures():
    command = ["simulate", f"{games.__file__}:Village", "--games", "20", "--jobs", "1", "--json"]
    lines = json.loads(CliRunner().invoke(main, command).output)["measures"]
    assert {"Win rate as wolf", "Blue hanged"} <= {*lines}


def test_a_counter_has_none_of_what_it_lacks():
    def hanged(view):  # any seat but Red, with equal chance
        return Counter([view.state.hanged])

    def seated(view):  # every seat in a game for three, but not in one for four
        return Counter(range(3))

    measures = {"hanged": hanged, "only": lambda view: dict(hanged(view)), "seated": seated}
    swept = sweep(games.Village, {"players": [3, 4]}, 300, jobs=1, measures=measures)
    assert 1 / 3 in swept[4].measure("hanged 1")
    only = swept[4].measure("only 1")
    assert only.value == 1 and f"in {only.games} games" in repr(swept[4])
    assert 1 / 3 - 0 in swept.compare(3, 4).measure("hanged 3")
    assert swept.compare(3, 4).measure("seated Red").value == 0
