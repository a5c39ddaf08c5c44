"""The sliders under the board: a shipped table's settings, prices, and the picked cell."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import ipywidgets as w
import numpy as np

from explorer.analysis.payoffs.sheet import POWERS, Dial, Sheet
from explorer.ui.payoffs.bench import Bench
from explorer.ui.surface import Act
from explorer.ui.widgets import Words, box, on_change, put, show

SLIDERS = 6


class Knob(NamedTuple):
    """`dial.default` is its value now, and `turned` gives the sheet at another."""

    dial: Dial
    turned: Callable[[float], Sheet]


def _dial(label: str, value: float, low: float, high: float, positive: bool = False) -> Dial:
    step = 10.0 ** math.floor(math.log10((high - low) / 60))
    low = step if positive else math.floor(low / step) * step
    return Dial("", label, value, min(low, value), max(high, value), step)


def _format(dial: Dial) -> str:
    places = -math.floor(math.log10(dial.step))
    return ".0%" if dial.percent else f".{max(places, 0)}f" if abs(places) <= 4 else ".2e"


def knobs(bench: Bench) -> list[Knob]:
    """Their ends come from the table as it was opened, so that they stay put during a drag."""
    sheet, first, (i, j) = bench.sheet, bench.original, bench.cell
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
    for k in range(len(sheet.rows)) if len(sheet.rows) <= 4 and dearest else [i]:
        price, name = float(sheet.prices[k]), sheet.rows[k]
        if sheet.model in POWERS:
            dial = _dial(f"Cost of {name}", price, 0, 2.5 * (dearest or 1), positive=dearest > 0)
        else:
            dial = _dial(f"Price of {name}", price, -spread - dearest, spread + dearest)
        if sheet.model != "plain":
            priced = partial(lambda name, value: sheet.change(costs={name: value}), name)
            found.append(Knob(dial, priced))
    if sheet.dials:
        return found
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
    return found


class Sliders:
    def __init__(self, act: Act) -> None:
        self.labels = [Words() for _ in range(SLIDERS)]
        self.sliders = [
            on_change(w.FloatSlider(), partial(lambda k, value: act("slide", (k, value)), k))
            for k in range(SLIDERS)
        ]
        rows = [box("rx-dial", *pair) for pair in zip(self.labels, self.sliders, strict=True)]
        self.widget = box("rx-dials", *rows)

    def draw(self, bench: Bench) -> None:
        dials = [knob.dial for knob in knobs(bench)]
        for k, row in enumerate(self.widget.children):
            show(row, k < len(dials))
        for dial, label, slider in zip(dials, self.labels, self.sliders, strict=False):
            label.value = dial.label
            if (slider.min, slider.max) != (dial.low, dial.high):  # the ends may never cross
                put(slider, min=min(slider.min, dial.low), max=max(slider.max, dial.high))
            ends = {"min": dial.low, "max": dial.high}
            put(slider, value=dial.default, **ends, step=dial.step, readout_format=_format(dial))
