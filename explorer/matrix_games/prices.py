"""The prices between which each row stays in use, while the others keep theirs."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.matrix_games.matrix import Array, difference, levelled
from explorer.matrix_games.programs import Program, maximise
from explorer.matrix_games.sheet import Sheet
from explorer.matrix_games.units import POWERS
from explorer.matrix_games.wording import number_text
from explorer.matrix_games.zero_sum import solve_all

Ends = list[tuple[float, float]]


@dataclass(frozen=True, repr=False)
class PriceRange:
    """Below `low` the option is the only one in use. Above `high` nobody uses it."""

    price: float
    low: float
    high: float

    def __repr__(self) -> str:
        low, high, price = map(number_text, (self.low, self.high, self.price))
        return f"<{low} to {high}, now {price}>"


@lru_cache(maxsize=8)
def price_ranges(sheet: Sheet) -> tuple[PriceRange, ...]:
    if sheet.model == "plain":
        raise ValueError("The plain model ignores costs, so no price changes anything.")
    if len(sheet.rows) == 1:
        raise ValueError("With only one option there is no choice, at any price.")
    if sheet.model in POWERS:
        ends = _costs(sheet)
    else:
        rises = _fees(sheet) if sheet.zero_sum else _dominance_fees(sheet.ours)
        ends = [
            tuple(difference(p, -np.array(r))) for p, r in zip(sheet.prices, rises, strict=True)
        ]
    return tuple(
        PriceRange(float(price), float(low), float(high))
        for price, (low, high) in zip(sheet.prices, ends, strict=True)
    )


def _without(table: Array, i: int, both: bool = False) -> Array:
    rest = np.delete(table, i, axis=0)
    return np.delete(rest, i, axis=1) if both else rest


def _costs(sheet: Sheet) -> Ends:
    """A unit is out once it loses to some best mix of the others, and alone once it beats each."""
    duels = [
        (np.delete(sheet.damage[i], i), np.delete(sheet.damage[:, i], i))
        for i in range(len(sheet.rows))
    ]
    programs = []
    for i, (dealt, taken) in enumerate(duels):
        # Among the others' best mixes, scaled up: the most taken for each point dealt.
        rows = np.vstack([levelled(_without(sheet.ours, i, True)), dealt / (dealt.max() or 1)])
        programs.append(Program(taken / (taken.max() or 1), rows, np.eye(len(rows))[-1]))
    ends, root = [], 1 / POWERS[sheet.model]
    for (dealt, taken), found, price in zip(duels, maximise(programs), sheet.prices, strict=True):
        low = min((d / t for d, t in zip(dealt, taken, strict=True) if t), default=math.inf)
        if found is None:  # no bound: there is a best mix that it can't hurt at all
            high = 0.0
        else:
            high = (dealt @ found.x) / (taken @ found.x) if taken @ found.x else math.inf
        ends.append((price * low**root, price * high**root))
    return ends


def _fees(sheet: Sheet) -> Ends:
    """How far each fee can rise before the row stops being alone, and stops being used."""
    table, both = sheet.ours, sheet.symmetric
    rests = [_without(table, i, both) for i in range(len(table))]
    owns = [np.delete(row, i) if both else row for i, row in enumerate(table)]
    solved = solve_all(rests)
    # Where the other side has many best mixes, it picks the one that is worst for this row.
    programs = []
    for own, best in zip(owns, solved, strict=True):
        rows = np.vstack([levelled(best.gains), np.ones(len(own))])
        harm = 1 + (own.max() - own) / (np.ptp(own) or 1)
        programs.append(Program(harm, rows, np.eye(len(rows))[-1]))
    highs = []
    for own, best, found in zip(owns, solved, maximise(programs), strict=True):
        mix = found.x / found.x.sum() if found and found.x.any() else best.column
        gain = float(difference(np.maximum(own, 0) @ mix, np.maximum(-own, 0) @ mix))
        highs.append(float(difference(gain, best.value)))
    if both:
        lows = [float(own.min() - table[0, 0]) for own in owns]
    else:
        # Alone, a row meets only the columns that are worst for it.
        worst = [difference(own, own.min()) == 0 for own in owns]
        leads = [(own - rest)[:, at].T for own, rest, at in zip(owns, rests, worst, strict=True)]
        lows = [best.value for best in solve_all(leads)]
    return list(zip(lows, highs, strict=True))


def _dominance_fees(table: Array) -> Ends:
    """Where equilibria are many and jump about: the fees that make a row dominant, or dominated."""
    leads = [(row - _without(table, i)).T for i, row in enumerate(table)]
    return [(lead.min(), best.value) for lead, best in zip(leads, solve_all(leads), strict=True)]
