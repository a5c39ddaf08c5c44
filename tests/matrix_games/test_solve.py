"""The zero-sum solver, against known answers and an exact search of every corner."""

import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer.api.payoffs import solve
from explorer.matrix_games.exact import exact_mixes

RPS = [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]


def eliminate(lines):
    """Solve a square system in fractions; None if it is singular."""
    lines = [[Fraction(cell) for cell in line] for line in lines]
    for k in range(len(lines)):
        at = next((i for i in range(k, len(lines)) if lines[i][k]), None)
        if at is None:
            return None
        lines[k], lines[at] = lines[at], lines[k]
        pivot = [cell / lines[k][k] for cell in lines[k]]
        lines = [[a - line[k] * b for a, b in zip(line, pivot, strict=True)] for line in lines]
        lines[k] = pivot
    return [line[-1] for line in lines]


def corners(table):
    """The value and each row's range of shares, by trying every square part of the table."""
    height, width = len(table), len(table[0])
    found = []
    for size in range(1, min(height, width) + 1):
        for rows in combinations(range(height), size):
            for columns in combinations(range(width), size):
                ties = [[*(table[i][j] for i in rows), -1, 0] for j in columns]
                shares = eliminate([*ties, [1] * size + [0, 1]])
                if shares and min(shares[:-1]) >= 0:
                    mix = dict(zip(rows, shares, strict=False))
                    worst = min(sum(p * table[i][j] for i, p in mix.items()) for j in range(width))
                    found.append((worst, [mix.get(i, 0) for i in range(height)]))
    value = max(worst for worst, _ in found)
    best = zip(*(mix for worst, mix in found if worst == value), strict=True)
    return value, np.array([(min(shares), max(shares)) for shares in best], dtype=float)


def small_tables(count, cells):
    rng = random.Random(5)
    for _ in range(count):
        height, width = rng.randint(1, 4), rng.randint(1, 4)
        yield [[rng.choice(cells) for _ in range(width)] for _ in range(height)]


@pytest.mark.parametrize(
    ("table", "mix"),
    [
        (RPS, [1 / 3] * 3),
        ([[0, -25, 50], [25, 0, -5], [-50, 5, 0]], [1 / 16, 10 / 16, 5 / 16]),
        ([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], [1 / 4, 1 / 2, 1 / 4]),
    ],
)
@pytest.mark.parametrize("scale", [1, 1e-300, 1e-9, 1e12, 1e306])
def test_known_answers_at_any_scale(table, mix, scale):
    found = solve(np.array(table) * float(scale))
    assert found.row == approx(mix) and found.column == approx(mix)
    assert found.value == 0 and found.unique


@pytest.mark.parametrize("cell", [0, 7, -1e-30, 1e300])
def test_all_equal_payoffs_are_not_unique(cell):
    found = solve([[cell] * 4] * 3)
    assert found.row == approx([1 / 3] * 3) and found.column == approx([1 / 4] * 4)
    assert found.value == cell and found.row_range == ((0, 1),) * 3
    assert not found.unique and "not unique" in repr(found)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (0.1, 0.3), (1, 1e12)])
def test_degenerate_tables_match_the_search_of_corners(scale, shift):
    kinds = set()
    for table in small_tables(30, [-1, 0, 0, 1, 2]):
        value, rows = corners(table)
        _, columns = corners((-np.array(table).T).tolist())
        found = solve(np.array(table) * scale + shift)
        assert found.value == approx(value * scale + shift, rel=1e-14, abs=1e-12), table
        assert np.array(found.row_range) == approx(rows, abs=1e-8), table
        assert np.array(found.column_range) == approx(columns, abs=1e-8), table
        assert found.unique == (not np.ptp(np.vstack([rows, columns]), axis=1).any()), table
        assert (found.row @ np.array(table)).min() == approx(float(value), abs=1e-9), table
        assert (np.array(table) @ found.column).max() == approx(float(value), abs=1e-9), table
        kinds.add(found.unique)
    assert kinds == {True, False}


def test_a_huge_penalty_does_not_drown_the_small_payoffs():
    found = solve([*RPS, [-1e15] * 3])
    assert found.row == approx([1 / 3, 1 / 3, 1 / 3, 0]) and found.unique
    assert solve([[1e12, 0], [0, 1]]).value == approx(1e12 / (1e12 + 1), rel=1e-12)
    for table in small_tables(40, [-3, -1, 0, 1, 2, 5, -(10**12)]):
        assert solve(table).value == approx(float(corners(table)[0]), rel=1e-8, abs=1e-8), table


def test_the_exact_method_ends_on_degenerate_tables():
    for table in small_tables(60, [0, 0, 1, -0.5]):
        row, column = exact_mixes(np.array(table, dtype=float))
        assert (row @ table).min() == approx((table @ column).max())
        assert row.sum() == approx(1) and column.sum() == approx(1)


def test_the_largest_table_leaves_neither_side_a_better_move():
    table = np.random.default_rng(1).normal(size=(100, 100))
    found = solve(pd.DataFrame(table))
    assert (found.row @ table).min() == approx(found.value)
    assert (table @ found.column).max() == approx(found.value)


def test_a_large_table_of_wildly_different_sizes_is_refused_rather_than_guessed():
    rng = np.random.default_rng(1)
    with pytest.raises(ValueError, match="too far apart"):
        solve(np.where(rng.random((60, 60)) < 0.02, -1e12, rng.normal(size=(60, 60))))


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ([], "empty"),
        ([[]], "empty"),
        ([1, 2], "list of rows"),
        ([[1, 2], [3]], "Row 2 has 1 cell"),
        ([[1, 2], [3, float("nan")]], "Row 2, column 2"),
        ([[1, "x"]], "Row 1, column 2"),
        ([[None]], "Row 1, column 1"),
        ([range(10**9)], "limit is 200"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(table, words):
    with pytest.raises(ValueError, match=words):
        solve(table)
