"""Finding a short condition under which a move is made."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.bots.learned.layout import Numbers
from explorer.bots.learned.rows import Array
from explorer.learning.phrases import comparison
from explorer.text.wording import listed

MOST_CUTS = 40
SECOND = 0.08  # what a second test must add to the correlation


class Test(NamedTuple):
    """A number is at least `cut`, or else at most. A `flag` is only ever 0 or 1."""

    name: str
    cut: float
    at_least: bool
    flag: bool
    is_least: bool = False  # whether the number was never lower than `cut`

    def holds(self, facts: Numbers) -> bool:
        value = facts.get(self.name, 0)
        return value >= self.cut if self.at_least else value <= self.cut

    def __str__(self) -> str:
        words = comparison(*self[:4])
        return words.removesuffix(" or less") if self.is_least and not self.cut else words


def in_a_clause(tests: Sequence[Test]) -> str:
    """Two tests that leave a number one value are told as one, and so are the ends of a range."""
    if len(tests) == 2 and tests[0][:2] == tests[1][:2]:
        return re.sub(" or (more|less|fewer)", "", str(tests[0]))
    if (
        len(tests) == 2
        and tests[0].name == tests[1].name
        and tests[0].at_least != tests[1].at_least
    ):
        low, high = sorted(tests, key=lambda test: test.cut)
        return str(low).replace(" or more", f" to {high.cut:g}", 1)
    return listed(tests)


def condition(cases: Sequence[Numbers], made: Sequence[bool], least: float) -> list[Test]:
    """One test or two that together best pick out the cases in which the move was made.

    There are none unless the first test's correlation with those is at `least` so much.
    """
    names = sorted({name for case in cases for name in case}, key=lambda name: (len(name), name))
    columns = {name: np.array([case.get(name, 0) for case in cases]) for name in names}
    wanted, within = np.array(made), np.ones(len(made), bool)
    tests, fit = list[Test](), least - SECOND
    for _ in range(2):
        found = [each for name in names if (each := _best_cut(name, columns[name], within, wanted))]
        best = max(found, key=_merit, default=None)
        if best is None or best[0] < fit + SECOND:
            break
        fit, test = best
        tests.append(test)
        within &= np.array([test.holds(case) for case in cases])
    return tests


def divider(cases: Sequence[Numbers], made: Sequence[bool], gap: float) -> Test | None:
    """The test that best divides the cases, of those whose two rates are at least `gap` apart."""
    wanted, everywhere = np.array(made), np.ones(len(made), bool)
    found = []
    for name in sorted({name for case in cases for name in case}):
        column = np.array([case.get(name, 0) for case in cases])
        if best := _best_cut(name, column, everywhere, wanted):
            met = np.array([best[1].holds(case) for case in cases])
            if 0 < met.mean() < 1 and wanted[met].mean() - wanted[~met].mean() >= gap:
                found.append(best if met.mean() <= 0.5 else (best[0], _opposite(best[1], column)))
    return max(found, key=_merit)[1] if found else None


def _opposite(test: Test, column: Array) -> Test:
    if not test.at_least:
        cut = float(column[column > test.cut].min())
        return test._replace(cut=cut, at_least=True, is_least=False)
    cut = float(column[column < test.cut].max())
    return test._replace(cut=cut, at_least=False, is_least=bool(cut == column.min()))


def _merit(found: tuple[float, Test]) -> float:
    """A short name wins a near tie, since it is usually one of the game's own fields."""
    return found[0] - len(found[1].name) / 2000


def _fit(picked: Array, wanted: Array) -> Array:
    """For each column, its correlation with what is wanted."""
    some, made = picked.mean(0), wanted.mean()
    spread = np.sqrt(some * (1 - some) * made * (1 - made))
    fit: Array = ((picked & wanted[:, None]).mean(0) - some * made) / np.maximum(spread, 1e-9)
    return fit


def _best_cut(name: str, column: Array, within: Array, wanted: Array) -> tuple[float, Test] | None:
    cuts = np.unique(column)
    if len(cuts) < 2:
        return None
    flag, cuts = cuts.tolist() == [0, 1], cuts[:: -(-len(cuts) // MOST_CUTS)]
    picked = np.hstack([column[:, None] >= cuts, column[:, None] <= cuts]) & within[:, None]
    fits = _fit(picked, wanted)
    best = int(fits.argmax())
    cut = float(cuts[best % len(cuts)])
    return float(fits[best]), Test(name, cut, best < len(cuts), flag, best == len(cuts))
