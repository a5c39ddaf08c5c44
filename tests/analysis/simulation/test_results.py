"""Sweeps, tables, plots, the commands and bad input."""

import json

import pandas
import pytest
from click.testing import CliRunner

import explorer
from explorer.charts.simulations import distribution_chart, fan_chart, interval_chart
from explorer.charts.sweeps import sweep_chart
from explorer.cli import main
from explorer.formats.settings import read_values

PIG = explorer.load("pig", goal=10)


def command(line, *more):
    return CliRunner().invoke(main, [*line.split(), "--jobs", "1", *more])


def test_each_setting_of_a_sweep_is_that_games_simulation():
    s = explorer.sweep(PIG, {"goal": [2, 10]}, 300, "hold-at-20", seed=2, jobs=1)
    assert list(s) == [2, 10]
    assert s[10].to_frame().equals(explorer.simulate(PIG, 300, "hold-at-20", 2, 1).to_frame())
    assert 6 / 7 in s[2].win_rate(0)  # p = 5/6 + (1 - p)/6
    assert s.to_frame().value[2, "Red win rate"] == s[2].win_rate(0).value
    assert s.compare(10, 2).verdict("Length").kind == "differs"
    dots = sweep_chart(s, "Length").dots
    assert [(dot.x, dot.y) for dot in dots] == [(goal, s[goal].length().value) for goal in s]


def test_values_that_clash_leave_a_gap_in_a_heat_map():
    tiny = explorer.load("boss", "tiny")  # two gold and two silver: 2 cards may not make a pair
    s = explorer.sweep(tiny, {"police_drawn": [2, 3], "badges": [1, 2]}, 3, jobs=1)
    assert list(s) == [(2, 1), (3, 1), (3, 2)]
    assert ["may never show" in cell.tip for cell in sweep_chart(s).cells] == [0, 1, 0, 0]
    with pytest.raises(ValueError, match="may never show"):
        s[2, 2]


def test_the_number_of_players_can_be_swept_and_compared():
    s = explorer.sweep(explorer.load("boss", turn_limit=5), {"players": [2, 3]}, 2, jobs=1)
    assert "Yellow win rate" in s.to_frame().loc[3].index
    assert "Yellow win rate" not in s.to_frame().loc[2].index
    assert len(sweep_chart(s).dots) == 5
    with pytest.raises(ValueError, match="no seat 2"):
        s.compare(2, 3).win_rate(2)


def test_charts_show_the_games_played():
    r = explorer.simulate("tic-tac-toe", 200, jobs=1)
    shares = r.to_frame().length.value_counts(normalize=True).to_dict()
    bars = distribution_chart(r).cells
    assert {bar.x: bar.height for bar in bars} == pytest.approx(shares)
    assert all(len(r.timeline(int(bar.target[5:])).history) == bar.x for bar in bars)
    assert [r.win_rate(0).low, r.win_rate(0).high] in [line.xs for line in interval_chart(r).lines]
    median = fan_chart(explorer.simulate(PIG, 41, "hold-at-20", jobs=1)).dots
    finals = explorer.simulate(PIG, 41, "hold-at-20", jobs=1).to_frame().score_red
    assert (median[0].y, median[-1].y) == (0, finals.median())


@pytest.mark.parametrize("games", [1, 5])
def test_every_figure_says_what_it_rests_on(games):
    plots, s = explorer.plots, explorer.sweep(PIG, {"goal": [5, 10]}, games, seed=7, jobs=1)
    figures = [plots.sweep(s)]
    for results in (s[5], s.compare(5, 10)):
        figures += [plots.intervals(results, of) for of in ("win rates", "scores", "length")]
        figures += [plots.distribution(results), plots.distribution(results, 1), plots.fan(results)]
        json.dumps(results.to_dict(), allow_nan=False)
    for figure in figures:
        assert "seed 7, bots: random. Unfinished: 0." in figure.title.text.replace("\n", " ")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: explorer.simulate(PIG, 0), "games must be at least 1, not 0"),
        (lambda: explorer.simulate(PIG, 2.5), "games is a whole number"),
        (lambda: explorer.simulate(PIG, seed="x"), "seed is a whole number"),
        (lambda: explorer.simulate(PIG, jobs=0), "jobs is a number of workers"),
        (lambda: explorer.simulate(PIG, margin=2), "margin is a share"),
        (lambda: explorer.simulate(PIG, bots="clever"), "hold-at-20"),
        (lambda: explorer.simulate(PIG, bots=["random"]), "each of the 2 seats"),
        (lambda: explorer.simulate(PIG, 2, jobs=1).win_rate(-1), r"0 \(Red\), 1 \(Blue\)"),
        (lambda: explorer.simulate(PIG, 2, jobs=1).timeline(2), "from 0 to 1"),
        (lambda: explorer.simulate(PIG, 2, jobs=1).ending("mate"), "goal"),
        (lambda: explorer.sweep(PIG, {}), "one or two options"),
        (lambda: explorer.sweep(PIG, {"gaol": [1]}), "Choose from: players, goal"),
        (lambda: explorer.sweep(PIG, {"goal": 5}), "a list of values"),
        (lambda: explorer.sweep(PIG, {"goal": [0]}), "Option goal must be"),
        (lambda: explorer.sweep(PIG, {"goal": range(1, 10**9)}), "at most 400"),
        (lambda: explorer.plots.fan(PIG), "result of simulate or compare"),
    ],
)
def test_bad_input_names_the_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_typed_values():
    boss = explorer.load("boss")
    assert read_values(PIG, "goal", "５、 10..30:10") == [5, 10, 20, 30]
    assert read_values(explorer.load("spades"), "floor", "-300..-200:100, -5") == [-300, -200, -5]
    assert read_values(boss, "last_turn_order", "") == [False, True]
    assert read_values(boss, "police_cards", "gold,gold; both") == ["gold, gold", "both"]


def test_the_commands_give_what_the_functions_give(tmp_path):
    csv, other = tmp_path / "games.csv", explorer.load(PIG, goal=4)
    shared = "pig --set goal=10 --games 30 --seed 3 --bots random,hold-at-20 --json"
    run = (30, ["random", "hold-at-20"], 3, 1)
    for line, results in (
        (f"sweep {shared} --over goal=4,10", explorer.sweep(PIG, {"goal": [4, 10]}, *run)),
        (f"compare {shared} --change goal=4", explorer.compare(PIG, other, *run)),
        (f"simulate {shared}", explorer.simulate(PIG, *run)),
    ):
        assert json.loads(command(line, "--csv", str(csv)).stdout) == results.to_dict()
    assert pandas.read_csv(csv).win_red.mean() == results.win_rate(0).value


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("simulate pig --set goal=far", "Option goal must be"),
        ("simulate pig --set goal", "Write goal=VALUE"),
        ("simulate pig --preset big", "Unknown preset"),
        ("simulate pig --csv nowhere/games.csv", "no folder nowhere"),
        ("compare pig", "Say how B differs"),
        ("sweep pig --over goal", "List the values of goal"),
        ("sweep pig --over goal=9..1", "must run upward"),
    ],
)
def test_a_bad_command_fails_in_a_sentence(line, words):
    result = command(line)
    assert result.exit_code and words in result.stderr


def test_a_comparison_with_a_subclass_names_it_and_only_the_options_that_differ():
    class KindPig(type(PIG)):
        pass

    class Untitled(type(PIG)):
        title = "Pig"

    def change(other):
        return explorer.compare(PIG, other, games=2, jobs=1).change

    assert change(KindPig(goal=10)) == "Kind pig in place of Pig"
    assert change(KindPig(goal=12)) == "Kind pig in place of Pig, goal 10 → 12"
    assert change(Untitled(goal=10)) == "Untitled in place of Pig"


def test_a_comparison_s_file_says_which_game_is_a_and_which_is_b():
    a, b = explorer.load("pig", turn_limit=50), explorer.load("pig", turn_limit=50, goal=8)
    rows = explorer.compare(a, b, 2, jobs=1).csv_text().splitlines()
    assert rows[0].startswith("game,seed,game_a,game_b,bots_a,")
    assert '"Pig, turn_limit=50, goal=100","Pig, turn_limit=50, goal=8"' in rows[1]
