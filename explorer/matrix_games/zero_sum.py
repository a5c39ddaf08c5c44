"""The equilibrium of a table in which one side's gain is the other's loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from explorer.matrix_games.exact import affordable, exact_mixes
from explorer.matrix_games.matrix import (
    ROUNDING,
    Array,
    first_twins,
    levelled,
    matrix,
    shared_equally,
)
from explorer.matrix_games.programs import TOLERANCE, Answer, Program, maximise

Mix = tuple[float, ...]
Ranges = tuple[tuple[float, float], ...]
# Best mixes whose shares all lie this close together are one mix.
SAME_SHARE = 1e-7


@dataclass(frozen=True, repr=False)
class Equilibrium:
    """Each side's best mix, and what the row player then gains on average.

    `row_range` and `column_range` give each option's least and greatest share over all the best
    mixes. Where there are many, `row` and `column` use every option that any of them uses,
    and duplicates share their weight equally.
    """

    row: Mix
    column: Mix
    value: float
    row_range: Ranges
    column_range: Ranges

    @property
    def unique(self) -> bool:
        return all(low == high for low, high in self.row_range + self.column_range)

    def __repr__(self) -> str:
        row, column = (", ".join(f"{p:.4g}" for p in mix) for mix in (self.row, self.column))
        note = "" if self.unique else "; not unique: other mixes do as well"
        return f"<Equilibrium: row ({row}), column ({column}), value {self.value:.6g}{note}>"


def solve(table: Any) -> Equilibrium:
    """Solve a table of the row player's payoffs."""
    ((row, column, value, gains, noise),) = solve_all([matrix(table)])
    rows, row_range = _all_best(gains, row, column, noise)
    columns, column_range = _all_best(-gains.T, column, row, noise)
    return Equilibrium(rows, columns, value, row_range, column_range)


class Solved(NamedTuple):
    """One equilibrium. `gains` is the rescaled table less its value, to within `noise`."""

    row: Array
    column: Array
    value: float
    gains: Array
    noise: float


def solve_all(tables: Sequence[Array]) -> list[Solved]:
    """Solve many checked tables at once, without asking whether the answers are unique."""
    # A power of two rescales without rounding, and keeps every difference finite.
    powers = [int(np.frexp(np.abs(table).max())[1]) for table in tables]
    scaled = [np.ldexp(table, -power) for table, power in zip(tables, powers, strict=True)]
    answers = maximise([_program(table) for table in scaled])
    return [_finish(*each) for each in zip(scaled, answers, powers, strict=True)]


def _program(table: Array) -> Program:
    between_1_and_2 = 1 + (table - table.min()) / (np.ptp(table) or 1)
    return Program(np.ones(table.shape[1]), between_1_and_2, np.ones(len(table)))


def _finish(table: Array, answer: Answer | None, power: int) -> Solved:
    # Payoffs such as 1e9 + 1 and 1e9 + 2 are told apart by what is left of them.
    base = float(np.clip(0, table.min(), table.max()))
    table = table - base
    row, column = _best_mixes(table, answer)
    value, noise = _value(table, row, column)
    gains = np.where(np.abs(table - value) <= noise, 0, table - value)
    value = 0.0 if abs(base + value) <= noise else float(np.ldexp(base + value, power))
    return Solved(row, column, value, gains, noise)


def _best_mixes(table: Array, answer: Answer | None) -> tuple[Array, Array]:
    """SciPy's answer if it stands up to a check, or else an exact one."""
    if answer:
        for least in (ROUNDING, TOLERANCE):
            row, column = _mix(answer.duals, least), _mix(answer.x, least)
            if _proven(table, row, column):
                return row, column
    if affordable(table):
        return exact_mixes(table)
    usual = np.median(np.abs(table[table != 0]))
    if answer and (table @ column).max() - (row @ table).min() <= SAME_SHARE * usual:
        return row, column
    raise ValueError(
        "The payoffs' sizes are too far apart to solve a table this large. "
        "Bring the largest ones closer to the rest."
    )


def _mix(weights: Array, least: float = ROUNDING) -> Array:
    kept = np.where(weights > least * weights.max(), weights, 0)
    return np.asarray(kept / kept.sum())


def _value(table: Array, row: Array, column: Array) -> tuple[float, float]:
    """The average payoff, and how far rounding may have moved it."""
    return float(row @ table @ column), ROUNDING * float(row @ np.abs(table) @ column)


def _slack(gains: Array, mix: Array, noise: float) -> Array:
    """Each row's gain against `mix`: 0 if it is tiny beside the cells that it comes from."""
    found = gains @ mix
    return np.where(np.abs(found) <= TOLERANCE * (np.abs(gains) @ mix) + noise, 0, found)


def _proven(table: Array, row: Array, column: Array) -> bool:
    """Whether neither side can do better."""
    value, noise = _value(table, row, column)
    return not any(
        (_slack(gains, mix, noise) > 0).any() or _slack(gains, mix, noise)[own > 0].any()
        for gains, own, mix in ((table - value, row, column), (value - table.T, column, row))
    )


def _all_best(gains: Array, mix: Array, other: Array, noise: float) -> tuple[Mix, Ranges]:
    """A central best mix, and each share's range. `gains` has the value taken off."""
    best = np.flatnonzero((_slack(gains, other, noise) >= 0) | (mix > 0))
    highs = lows = mix[None, :]
    # Every best mix uses only these rows, and gains 0 against each column that the other uses.
    ties = levelled(gains[best][:, other > 0].T)
    if np.linalg.matrix_rank(np.vstack([ties, np.ones(len(best))]), TOLERANCE) < len(best):
        ones = np.ones((1, len(best)))
        rows = np.vstack([-levelled(gains[best].T), ones, -ones])
        # The known mix stays feasible, however it was rounded.
        limits = np.maximum(np.r_[np.zeros(len(rows) - 2), 1, -1], rows @ mix[best])
        aims = np.vstack([np.eye(len(best)), -np.eye(len(best))])
        ends = np.tile(mix, (len(aims), 1))
        for end, found in zip(
            ends, maximise([Program(a, rows, limits) for a in aims]), strict=True
        ):
            if found is not None:
                end[best] = _mix(found.x)
                if (_slack(gains.T, end, noise) < 0).any():
                    end[:] = mix
        if np.ptp(np.vstack([ends, mix]), axis=0).max() > SAME_SHARE:
            highs, lows = np.split(ends, 2)
    found_mixes = np.vstack([highs, lows, mix])
    centre = shared_equally(highs.mean(axis=0), first_twins(gains)).tolist()
    return tuple(centre), tuple(
        (low, high) if high - low > SAME_SHARE else (share, share)
        for low, high, share in zip(
            found_mixes.min(axis=0).tolist(), found_mixes.max(axis=0).tolist(), centre, strict=True
        )
    )
