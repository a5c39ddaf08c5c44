"""Equilibria where both sides can gain or lose together.

They are corners of Nashpy's best-reply polytopes, which is finite work even on degenerate
tables. Its Lemke-Howson method is not used, since that can loop. Every answer is checked.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from nashpy.algorithms.support_enumeration import potential_support_pairs, solve_indifference
from nashpy.polytope import build_halfspaces
from numpy.typing import NDArray
from scipy.spatial import HalfspaceIntersection, QhullError

from explorer.matrix_games.matrix import Array, difference
from explorer.matrix_games.programs import TOLERANCE

MOST_OPTIONS = 10
# The corners blur where some gaps are this many times others. Such a table gets a second search,
# of every pair of supports, if it has at most so many rows plus columns.
FAR_APART, SMALL = 1e6, 14
Pair = tuple[Array, Array]


def equilibria(ours: Array, theirs: Array) -> list[Pair]:
    """The extreme equilibria, those with the greatest total payoff first."""
    rows, columns = _survivors(ours, theirs)
    if max(len(rows), len(columns)) > MOST_OPTIONS:
        raise ValueError(
            f"Equilibria of a table that is not zero-sum are found for up to {MOST_OPTIONS} "
            f"options a side, strictly dominated ones aside. It is {len(rows)} by {len(columns)}."
        )
    found: dict[bytes, Pair] = {}
    for candidates in (_corners, _supports):
        for mixes in candidates(ours[np.ix_(rows, columns)], theirs[np.ix_(rows, columns)]):
            row, column = np.zeros(len(ours)), np.zeros(len(ours.T))
            row[rows], column[columns] = mixes
            if _replies(ours, row, column) and _replies(theirs.T, column, row):
                found.setdefault(np.r_[row, column].round(7).tobytes(), (row, column))
        if found and (candidates is _supports or not (_blurred(ours) or _blurred(theirs.T))):
            return sorted(found.values(), key=lambda pair: _rank(ours + theirs, *pair))
    raise ValueError("No equilibrium passed the check: the payoffs' sizes are too far apart.")


def _rank(total: Array, row: Array, column: Array) -> tuple[float, ...]:
    """Among equal totals, the simplest first."""
    shares = np.r_[row, column].round(7)
    worth = round(float(row @ total @ column) / (np.abs(total).max() or 1), 9)
    return (-worth, int(np.count_nonzero(shares)), *-shares)


def _survivors(ours: Array, theirs: Array) -> tuple[list[int], list[int]]:
    """The options left when those that another beats everywhere are gone."""
    kept = [list(range(size)) for size in ours.shape]
    while True:
        before = sum(map(len, kept))
        for side, table in enumerate((ours, theirs.T)):
            part = table[np.ix_(kept[side], kept[1 - side])]
            losing = difference(part[:, None], part[None]) < 0
            beaten = [rivals.all(axis=1).any() for rivals in losing]
            kept[side] = [option for option, out in zip(kept[side], beaten, strict=True) if not out]
        if sum(map(len, kept)) == before:
            return kept[0], kept[1]


def _replies(table: Array, own: Array, other: Array) -> bool:
    """Whether `own` is a mix, and no row does better against `other` than any that it uses."""
    gaps = difference(table[:, None], table[own > 0][None])
    better = gaps @ other > TOLERANCE * (np.abs(gaps) @ other)
    return bool(abs(own.sum() - 1) < TOLERANCE and own.min() >= 0 and not better.any())


def _positive(table: Array) -> Array:
    """The same best replies, from numbers between 1 and 2."""
    lifted = table - table.min(axis=0)
    return np.asarray(1 + lifted / (lifted.max() or 1))


def _corners(ours: Array, theirs: Array) -> Iterator[Pair]:
    height, width = ours.shape
    if min(height, width) == 1:
        yield from ((row, column) for row in np.eye(height) for column in np.eye(width))
        return
    with suppress(QhullError), np.errstate(all="ignore"):
        rows, row_labels = _vertices(_positive(theirs.T), height)
        columns, column_labels = _vertices(_positive(ours), 0)
        # At an equilibrium every option is a best reply, or is not played.
        everything = 2 ** (height + width) - 1
        for row, labels in zip(rows, row_labels, strict=True):
            for j in np.flatnonzero(column_labels | labels == everything):
                yield _cleaned(row), _cleaned(columns[j])


def _vertices(table: Array, shift: int) -> tuple[Array, NDArray[np.int64]]:
    """The corners, and a mask of the faces on which each lies. Nashpy's own labelling is slow."""
    faces = build_halfspaces(table)
    inside = np.full(table.shape[1], 0.25 / table.shape[1])
    points = HalfspaceIntersection(faces, inside).intersections
    points = points[points.sum(axis=1) > 0.25]  # all but the origin
    touching = np.abs(points @ faces[:, :-1].T + faces[:, -1]) < 1e-8
    return points, touching @ (1 << np.roll(np.arange(len(faces), dtype=np.int64), -shift))


def _cleaned(weights: Array) -> Array:
    kept = np.where(weights > 1e-11, weights, 0.0)
    return np.asarray(kept / kept.sum())


def _blurred(table: Array) -> bool:
    gaps = np.abs(difference(table[:, None], table[None]))
    return bool(((gaps > 0) & (gaps * FAR_APART < gaps.max())).any())


def _supports(ours: Array, theirs: Array) -> Iterator[Pair]:
    if sum(ours.shape) > SMALL:
        return
    for rows, columns in potential_support_pairs(ours, theirs, non_degenerate=True):
        place = np.ix_(rows, columns)
        every = range(len(rows))
        row, column = (solve_indifference(t, every, every) for t in (theirs[place].T, ours[place]))
        if row is not False and column is not False:
            mixes = np.bincount(rows, row, len(ours)), np.bincount(columns, column, len(ours.T))
            yield mixes[0].astype(float), mixes[1].astype(float)
