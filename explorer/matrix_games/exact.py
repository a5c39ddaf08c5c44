"""The simplex method in whole numbers, for tables whose scales are too far apart for floats."""

from fractions import Fraction

import numpy as np

from explorer.matrix_games.matrix import Array

# A few seconds' work, in cells times pivots times the square of a number's length in bits.
MOST_WORK = 3e12


def affordable(table: Array) -> bool:
    bits = 53 + int(np.ptp(np.frexp(table)[1]))
    return bool(table.size * min(table.shape) ** 3 * bits**2 <= MOST_WORK)


def exact_mixes(table: Array) -> tuple[Array, Array]:
    """Both sides' best mixes. Ties are broken lexicographically, so it cannot cycle."""
    height, width = table.shape
    unit = max(Fraction(cell).denominator for cell in table.flat)
    lift = unit - int(Fraction(table.min()) * unit)
    # Maximise sum(y) where table @ y <= 1. A line holds its limit, its slacks, then its cells.
    lines = [
        [1, *(int(i == k) for k in range(height)), *(int(Fraction(c) * unit) + lift for c in row)]
        for i, row in enumerate(table)
    ]
    lines.append([0] * (1 + height) + [-1] * width)
    basis, divisor = list(range(1, height + 1)), 1
    while (steepest := min(lines[-1][1:])) < 0:
        entering = lines[-1].index(steepest, 1)
        leaving = _leaving(lines[:-1], entering)
        pivot = lines[leaving]
        lines = [
            line
            if line is pivot
            else [
                (a * pivot[entering] - line[entering] * b) // divisor
                for a, b in zip(line, pivot, strict=True)
            ]
            for line in lines
        ]
        basis[leaving], divisor = entering, pivot[entering]
    total = lines[-1][0]
    used = {at - 1 - height: line[0] for at, line in zip(basis, lines, strict=False)}
    return (
        np.array([dual / total for dual in lines[-1][1 : 1 + height]]),
        np.array([used.get(j, 0) / total for j in range(width)]),
    )


def _leaving(lines: list[list[int]], entering: int) -> int:
    tied = [i for i, line in enumerate(lines) if line[entering] > 0]
    at = 0
    while len(tied) > 1:
        ratios = {i: Fraction(lines[i][at], lines[i][entering]) for i in tied}
        least = min(ratios.values())
        tied, at = [i for i in tied if ratios[i] == least], at + 1
    return tied[0]
