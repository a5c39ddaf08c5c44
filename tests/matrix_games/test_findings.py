"""Equilibria, dominance, prices and populations, against known answers and other methods."""

import math
import random
from itertools import product

import nashpy
import numpy as np
import pytest
from pytest import approx

from explorer.api.payoffs import payoffs, solve


def tables(count, cells, height=(2, 4), seed=3):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        yield rng.choice(cells, size=rng.integers(height[0], height[1] + 1, 2)).astype(float)


def shares(mix):
    return np.array(list(mix.values()))


@pytest.mark.parametrize(("model", "mix"), [("plain", [13, 30, 13]), ("per-gold", [69, 60, 104])])
def test_the_unit_table(model, mix):
    table = payoffs("units", model=model)
    assert shares(table.mix) == approx(np.array(mix) / sum(mix))
    assert table.unique and table.value == 0 and table.dominated() == []
    assert solve(table).row == approx(shares(table.mix))


def test_the_square_law_is_degenerate():
    table = payoffs("units", model="square-law")
    assert not table.unique
    assert table.share_ranges() == {
        "Infantry": approx((327 / 1055, 1)),
        "Archers": (0, 0),
        "Cavalry": approx((0, 728 / 1055)),
    }
    assert repr(table.dominated()[0]) == "Cavalry is weakly dominated by Infantry"
    assert table.dominated(weak=False) == []


def test_rock_wins_double_and_the_opposite_cell_follows():
    table = payoffs("rock-paper-scissors").change(cells={("rock", "Scissors"): 2})
    assert table.to_frame().loc["Scissors", "Rock"] == -2
    assert repr(table.mix) == "Rock 25.0%, Paper 50.0%, Scissors 25.0%"
    assert table.best_response("Rock").options == ("Paper",)
    assert table.best_response(table.mix).options == ("Rock", "Paper", "Scissors")
    assert table.best_response({"Paper": 1, "Scissors": 3}).payoffs == approx(
        {"Rock": -1 / 4 + 6 / 4, "Paper": -3 / 4, "Scissors": 1 / 4}
    )


def test_the_dilemma_once_and_repeated():
    (only,) = payoffs("prisoners-dilemma").equilibria()
    assert (only.row["Defect"], only.column["Defect"], only.value) == (1, 1, 1)
    with pytest.raises(ValueError, match="not zero-sum"):
        solve("prisoners-dilemma")
    table = payoffs("repeated-dilemma")
    scores = table.to_frame()
    assert scores.loc["Tit for tat", ["Tit for tat", "Always defect"]].tolist() == [600, 199]
    assert scores.loc["Always defect", "Tit for tat"] == 204
    assert (table.value, table.equilibria()[-1].value, table.unique) == (600, 200, False)
    assert [group.options for group in table.duplicates()] == [("Tit for tat", "Grudger")]
    assert table.change(mistakes=0.01).duplicates() == []


def test_mistakes_match_every_way_that_four_turns_can_go():
    total = 0  # tit for tat's score against the grudger
    for slips in product([False, True], repeat=8):
        mine, yours, score = [], [], 0
        for a, b in zip(slips[:4], slips[4:], strict=True):
            meant = (yours[-1], mine[-1] and yours[-1]) if mine else (True, True)
            mine.append(meant[0] != a)
            yours.append(meant[1] != b)
            score += [[1, 5], [0, 3]][mine[-1]][yours[-1]]
        total += score * math.prod(0.1 if slip else 0.9 for slip in slips)
    scores = payoffs("repeated-dilemma", turns=4, mistakes=0.1).to_frame()
    assert scores.loc["Tit for tat", "Grudger"] == approx(total)


def test_flexibility_comes_from_speed_and_not_from_averaging():
    # Five blows a fight. Axe: 8 on two foes, 3 in 4 finished; a flier is in reach 3 times in 10.
    slow = payoffs("weapons", speed=1)
    assert slow.to_frame().loc["Battle axe"].tolist() == [5 * 8 * 2 * 0.75, approx(5 * 8 * 0.3)]
    step = slow.dominated()[-1]
    assert (step.option, step.strict, step.mixed) == ("Sword and bow", True, True)
    assert step.by == approx({"Battle axe": 0.5, "Crossbow": 0.5})
    assert slow.change(swap=0).mix["Sword and bow"] == 0
    fast = slow.change(speed=1.25)
    assert (fast.mix["Sword and bow"], fast.value) == (1, approx(7 * 4.5 * 1.25))
    assert fast.change(rarity=0).mix["Storm lance"] == 1
    assert fast.change(rarity=0, wear=0.6).mix["Storm lance"] == 0


def test_general_sum_equilibria_match_another_method():
    rng = np.random.default_rng(2)
    for shape in [(2, 2), (2, 3), (3, 3), (4, 3), (4, 4)] * 2:
        ours, theirs = rng.normal(size=(2, *shape))
        wanted = [np.r_[pair] for pair in nashpy.Game(ours, theirs).vertex_enumeration()]
        found = payoffs(np.stack([ours * 1e-9, theirs * 1e9], axis=-1)).equilibria()
        assert len(found) == len(wanted) and len(found) % 2 == 1
        for each in found:
            assert any(np.allclose(np.r_[shares(each.row), shares(each.column)], w) for w in wanted)
    sexes = payoffs([[(2, 1), (0, 0)], [(0, 0), (1, 2)]]).equilibria()
    assert [(e.row["A"], e.column["A"]) for e in sexes] == [(1, 1), (0, 0), approx((2 / 3, 1 / 3))]


@pytest.mark.parametrize("cells", [[0, 0, 1], [0, 1, 2, 3, -1e9]])
def test_degenerate_general_sum_tables_get_true_answers(cells):
    rng = np.random.default_rng(4)
    for ours in tables(20, cells, (1, 4)):
        theirs = rng.choice(cells, size=ours.shape)
        found = payoffs(np.stack([ours, theirs], axis=-1)).equilibria()
        assert found
        for each in found:
            row, column = shares(each.row), shares(each.column)
            assert (ours @ column).max() == approx(row @ ours @ column, abs=1e-6)
            assert (row @ theirs).max() == approx(row @ theirs @ column, abs=1e-6)


def test_a_large_general_sum_table_is_refused():
    table = payoffs(np.random.default_rng(1).normal(size=(14, 14, 2)))
    with pytest.raises(ValueError, match="up to 10 options"):
        table.equilibria()


def test_each_removal_is_true_and_nothing_dominated_is_left():
    kinds = set()
    for cells in tables(40, range(5), (2, 5)):
        table = payoffs(cells)
        left = table.to_frame()
        for step in table.dominated():
            side = left if step.side != "column" else -left.T
            gaps = sum(side.loc[name] * share for name, share in step.by.items())
            gaps -= side.loc[step.option]
            assert gaps.min() > (1e-9 if step.strict else -1e-9) and gaps.max() > 1e-9
            left = left.drop(index=[step.option] * (step.side != "column"))
            left = left.drop(columns=[step.option] * (step.side != "row"))
            kinds.add((step.strict, step.mixed))
        # Pearce's lemma: an undominated row is a best reply to a mix of all the columns.
        for side in (left.to_numpy(), -left.to_numpy().T):
            for row in side:
                leads = solve((row - side).T)
                assert leads.value == 0 and min(high for _, high in leads.row_range) > 0
    assert len(kinds) == 4


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_mixed_dominance_at_any_scale_and_beside_a_huge_penalty(scale):
    cells = np.array([[3, 0], [0, 3], [1.4, 1.4], [-1e14, 9]]) * scale
    (step, *_) = payoffs(cells).dominated(weak=False)
    assert (step.option, step.mixed, step.strict) == ("C", True, True)


def test_rounding_alone_is_no_difference():
    table = payoffs([[0.1 + 0.2, 1, 1], [0.3, 1, 1], [1, 0, 0]])
    assert table.dominated() == []
    assert (
        repr(table.duplicates()) == "[A and B are duplicates, The columns B and C are duplicates]"
    )


def test_the_unit_tables_price_ranges():
    # Each end is the cost at which one duel becomes even.
    assert {name: (r.low, r.high) for name, r in payoffs("units").price_ranges().items()} == {
        "Infantry": approx((50 / (200 / 200), 130 / (65 / 150))),
        "Archers": approx((65 / (130 / 100), 150 / (85 / 200))),
        "Cavalry": approx((85 / (150 / 150), 200 / (50 / 100))),
    }
    with pytest.raises(ValueError, match="ignores costs"):
        payoffs("units", model="plain").price_ranges()
    defect = payoffs("prisoners-dilemma").price_ranges()["Defect"]
    assert (defect.low, defect.high) == approx((1 - 0, 5 - 3))


@pytest.mark.parametrize("kind", ["per-gold", "square-law", "fees", "symmetric fees"])
def test_solving_just_inside_and_outside_each_price_range_agrees(kind):
    rng = random.Random(6)
    for cells in tables(5, range(4)):
        size = min(cells.shape)
        square, costs = cells[:size, :size], [rng.randint(1, 3) for _ in range(size)]
        if kind.endswith("fees"):
            table = payoffs(cells if kind == "fees" else square - square.T)
        else:
            table = payoffs(square, model=kind, costs=costs)
        for name, found in table.price_ranges().items():
            for end, step in product((found.low, found.high), (-1e-3, 1e-3)):
                price = min(end, 100) + step
                if price > 0 or kind.endswith("fees"):
                    least, most = table.change(costs={name: price}).share_ranges()[name]
                    assert (most > 0) == (price < found.high), (table, name, price)
                    if cells.min() > 0 or kind.endswith("fees"):  # else two may tie at any price
                        assert (least > 1 - 1e-9) == (price < found.low), (table, name, price)


def test_populations_follow_the_replicator_equation():
    circling = payoffs("rock-paper-scissors").evolve([6, 3, 1])
    assert circling.prod(axis=1).to_numpy() == approx(0.6 * 0.3 * 0.1, rel=1e-4)
    assert set(circling.idxmax(axis=1)) == {"Rock", "Paper", "Scissors"}
    # B leads by the table's whole range, so its odds grow e times a generation.
    growing = payoffs([[0, 0], [7, 7]], model="symmetric").evolve([99, 1], 5)
    assert growing.loc[5, "B"] / growing.loc[5, "A"] == approx(math.exp(5) / 99, rel=1e-5)
    assert payoffs("prisoners-dilemma").evolve("Cooperate")["Defect"].max() == 0
    apart = payoffs([[(0, 1), (0, 0)], [(1, 1), (1, 0)]]).evolve([1, 3], 2).loc[2]
    assert apart["row", "B"] / apart["row", "A"] == approx(math.exp(2), rel=1e-5)
    assert apart["column", "A"] / apart["column", "B"] == approx(math.exp(2) / 3, rel=1e-5)


@pytest.mark.parametrize(
    ("source", "changes", "words"),
    [
        ("unit", {}, "Choose from: rock-paper-scissors"),
        ("units", {"model": "cubed"}, "Unknown model"),
        ("units", {"costs": {"Archers": 0}}, "cost above 0 for Archers"),
        ("units", {"costs": {"Pikes": 5}}, "Unknown option"),
        ("units", {"costs": [1, 2]}, "a cost for each of"),
        ("units", {"cells": {("Archers", "Cavalry"): math.nan}}, "Row Archers, column Cavalry"),
        ("weapons", {"sped": 1}, "Choose from: model, costs, cells, speed"),
        ("weapons", {"rarity": 80}, "from 0 to 1"),
        ("repeated-dilemma", {"turns": 2.5}, "whole number"),
        ([[1, 2]], {"model": "symmetric"}, "same options"),
        ([[1e200]], {}, "beyond the limit"),
    ],
)
def test_a_bad_change_names_its_cause(source, changes, words):
    with pytest.raises(ValueError, match=words):
        payoffs(source, **changes)
