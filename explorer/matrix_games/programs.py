"""SciPy's linear programs, many at a call: its overhead outweighs a small program's work."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import block_diag, coo_array

from explorer.matrix_games.matrix import Array

TOLERANCE = 1e-9
_OPTIONS = {
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
    "presolve": False,
    "maxiter": 100_000,
}
_CELLS_A_CALL = 20_000


class Program(NamedTuple):
    """Maximise `gain @ x` where `rows @ x <= limits` and `x >= 0`."""

    gain: Array
    rows: Array
    limits: Array


class Answer(NamedTuple):
    x: Array
    duals: Array


def maximise(programs: Sequence[Program]) -> list[Answer | None]:
    """Each program's best point, or None where SciPy finds none."""
    if not programs:
        return []
    if len(programs) == 1 or sum(p.rows.size for p in programs) <= _CELLS_A_CALL:
        found = _together(programs)
        if found.status == 0:
            xs = np.split(np.maximum(found.x, 0), np.cumsum([len(p.gain) for p in programs]))
            duals = np.maximum(-found.ineqlin.marginals, 0)
            ys = np.split(duals, np.cumsum([len(p.limits) for p in programs]))
            return [Answer(x, y) for x, y in zip(xs[:-1], ys[:-1], strict=True)]
        if len(programs) == 1:
            return [None]
    half = len(programs) // 2
    return maximise(programs[:half]) + maximise(programs[half:])


def _together(programs: Sequence[Program]) -> Any:
    first, *others = (p.rows for p in programs)
    return linprog(
        -np.concatenate([p.gain for p in programs]),
        A_ub=block_diag([coo_array(first), *others]) if others else first,
        b_ub=np.concatenate([p.limits for p in programs]),
        method="highs-ds",
        options=_OPTIONS,
    )
