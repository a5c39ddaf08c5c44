"""Best replies to a mix, and how a population's mix evolves."""

from typing import Any

import numpy as np
from scipy.integrate import odeint

from explorer.matrix_games.matrix import Array, difference
from explorer.matrix_games.programs import TOLERANCE
from explorer.matrix_games.sheet import Sheet, by_name

GENERATIONS, MOST_GENERATIONS = 100, 10_000


def even(size: int) -> Array:
    return np.full(size, 1 / size)


def mix_of(given: Any, names: tuple[str, ...]) -> Array:
    """Shares from a name, a list or a dict of weights. None is an even mix."""
    if given is None:
        return even(len(names))
    given = {given: 1} if isinstance(given, str) else given
    weights = by_name(given, names, np.zeros(len(names)), "share")
    if weights.min() < 0 or not weights.any():
        raise ValueError("A mix needs shares of 0 or more, and at least one above 0.")
    return np.asarray(weights / weights.sum())


def best_replies(sheet: Sheet, mix: Array) -> list[int]:
    gaps = difference(sheet.ours[(sheet.ours @ mix).argmax()], sheet.ours)
    return [int(i) for i in np.flatnonzero(gaps @ mix <= TOLERANCE * (np.abs(gaps) @ mix))]


def expected(sheet: Sheet, mix: Array) -> Array:
    """Each row's average payoff against a mix of columns."""
    found = sheet.ours @ mix
    return np.where(np.abs(found) <= 1e-12 * (np.abs(sheet.ours) @ mix), 0.0, found)


def evolve(
    sheet: Sheet,
    start: Array,
    generations: int = GENERATIONS,
    points: int | None = None,
    rows: Array | None = None,
) -> tuple[Array, Array]:
    """The rows' and the columns' shares over time, under the replicator equation.

    A share grows by how far its payoff is above the average, as a part of the table's range.
    A symmetric table has one population. Otherwise `start` is the columns', and the rows start
    even, or from `rows`, in which no share may be 0.
    """
    if not isinstance(generations, int) or not 1 <= generations <= MOST_GENERATIONS:
        raise ValueError(f"generations must be a whole number from 1 to {MOST_GENERATIONS:,}.")
    alive, height = np.flatnonzero(start), len(sheet.rows)
    ours, theirs = ((t - t.mean()) / (np.ptp(t) or 1) for t in (sheet.ours, sheet.theirs))
    times = np.linspace(0, generations, points or generations + 1)
    # In logarithms, no share can overshoot 0.
    logs = np.log(start[alive])
    if sheet.symmetric:
        table = ours[np.ix_(alive, alive)]
        path = odeint(lambda now, _: table @ _shares(now), logs, times, rtol=1e-7, atol=1e-7)
    else:
        ours, theirs = ours[:, alive], theirs[:, alive]

        def growth(now: Array, _: float) -> Array:
            return np.concatenate([ours @ _shares(now[height:]), _shares(now[:height]) @ theirs])

        first = np.zeros(height) if rows is None else np.log(rows)
        path = odeint(growth, np.r_[first, logs], times, rtol=1e-7, atol=1e-7)
    columns = np.zeros((len(times), len(start)))
    columns[:, alive] = _shares(path[:, -len(alive) :].T).T
    return columns if sheet.symmetric else _shares(path[:, :height].T).T, columns


def _shares(logs: Array) -> Array:
    weights = np.exp(logs - logs.max(axis=0))
    return np.asarray(weights / weights.sum(axis=0))
