"""The sliders under the board: a shipped table's settings, the picked cell, and each cost."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from explorer.matrix_games.sheet import Dial, Sheet
from explorer.matrix_games.units import POWERS
from explorer.ui.kit.templates import render
from explorer.ui.payoffs.open_tables import OpenTables


class Knob(NamedTuple):
    """`dial.default` is its value now, and `turned` gives the sheet at another."""

    dial: Dial
    turned: Callable[[float], Sheet]


def _dial(label: str, value: float, low: float, high: float, positive: bool = False) -> Dial:
    step = 10.0 ** math.floor(math.log10((high - low) / 60))
    low = step if positive else math.floor(low / step) * step
    return Dial("", label, value, min(low, value), max(high, value), step)


def knobs(tables: OpenTables) -> list[Knob]:
    """Their ends come from the table as it was opened, so that they stay put during a drag."""
    sheet, first, (i, j) = tables.sheet, tables.reading.sheet, tables.cell
    found = [
        Knob(
            dial._replace(default=sheet.settings[dial.name]),
            partial(lambda name, value: sheet.change(**{name: value}), dial.name),
        )
        for dial in sheet.dials
    ]
    low, high = float(first.cells.min()), float(first.cells.max())
    spread = high - low or abs(high) or 1
    dearest = float(np.abs(first.prices).max())
    prices = []
    for k in [i] if first.costs is None else range(len(sheet.rows)):
        price, name = float(sheet.prices[k]), sheet.rows[k]
        if sheet.model in POWERS:
            dial = _dial(f"Cost of {name}", price, 0, 2.5 * (dearest or 1), positive=dearest > 0)
        else:
            dial = _dial(f"Price of {name}", price, -spread - dearest, spread + dearest)
        if sheet.model != "plain":
            priced = partial(lambda name, value: sheet.change(costs={name: value}), name)
            prices.append(Knob(dial, priced))
    if sheet.dials:
        return found + prices
    key, ours = (sheet.rows[i], sheet.columns[j]), float(sheet.cells[i, j])
    ends = (0 if sheet.model in POWERS else low - spread, high + spread)
    dial = _dial(" against ".join(key), ours, *ends)
    found.append(Knob(dial, lambda value: sheet.change(cells={key: value})))
    if sheet.their_cells is not None and first.their_cells is not None:
        low, high = float(first.their_cells.min()), float(first.their_cells.max())
        spread = high - low or abs(high) or 1
        theirs = float(sheet.their_cells[i, j])
        dial = _dial("…and the column's payoff", theirs, low - spread, high + spread)
        found.append(Knob(dial, lambda value: sheet.change(cells={key: (ours, value)})))
    return found + prices


def draw(tables: OpenTables) -> str:
    """The page's own sliders, since ipywidgets' round a value to their step and send it back."""
    dials = [knob.dial for knob in knobs(tables)]
    return render("payoffs-sliders", dials=dials)
