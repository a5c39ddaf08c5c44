"""One Bokeh figure that can show any chart, and change to another by swapping its data."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import bokeh
from bokeh.models import (
    ColumnDataSource,
    FixedTicker,
    Grid,
    HoverTool,
    LinearAxis,
    MultiLine,
    NoOverlap,
    Plot,
    Range1d,
    Rect,
    SaveTool,
    Scatter,
    TapTool,
    Text,
)
from bokeh.models.glyphs import Patches

from explorer.charts.chart import FAINT, INK, PAPER, Axis, Band, Cell, Chart, Dot, Label, Line
from explorer.drawing.palette import ON_WHITE

BOKEH_JS = Path(bokeh.__file__).parent / "server/static/js/bokeh.min.js"
THEMES = {
    False: {INK: "#1d1d1f", FAINT: "#6f7680", PAPER: "#ffffff", **ON_WHITE},
    True: {INK: "#ececec", FAINT: "#9aa1ab", PAPER: "#111111"},
}
FONT = "system-ui, Helvetica, Arial, sans-serif"
LAYERS: dict[str, type[NamedTuple]] = {
    "cells": Cell,
    "bands": Band,
    "lines": Line,
    "dots": Dot,
    "labels": Label,
}


def _literal(text: str) -> str:
    """Bokeh reads `$$...$$` in a title or tick as TeX; a zero-width space keeps it text."""
    return re.sub(r"(\$(?=\$)|\\(?=[\[(]))", "\\1\u200b", text)


def _set(model: Any, **values: Any) -> None:
    for name, value in values.items():
        if getattr(model, name) != value:
            setattr(model, name, value)


def _glyphs() -> dict[str, Any]:
    """How each layer is drawn from its columns, from the back to the front."""
    fill: dict[str, Any] = {"fill_color": "colour", "fill_alpha": "alpha"}
    return {
        "cells": Rect(x="x", y="y", width="width", height="height", line_color=None, **fill),
        "bands": Patches(xs="xs", ys="ys", line_color=None, **fill),
        "lines": MultiLine(
            xs="xs",
            ys="ys",
            line_color="colour",
            line_width="width",
            line_alpha="alpha",
            line_dash={"field": "dash"},
            line_join="round",
        ),
        "dots": Scatter(
            x="x",
            y="y",
            size="size",
            marker="marker",
            line_color="outline",
            line_alpha="alpha",
            line_width=1.5,
            **fill,
        ),
        "labels": Text(
            x="x",
            y="y",
            text="text",
            text_color="colour",
            text_font_size="size",
            text_align="align",
            text_font_style={"field": "bold"},
            x_offset="dx",
            y_offset="dy",
            text_baseline="middle",
            text_font={"value": FONT},
        ),
    }


class Canvas:
    """A figure, and `show` to put a chart on it. Only what changed is touched.

    A panel does with a plain `Plot`, since Bokeh's `figure` is slow to import.
    """

    def __init__(self, make: Callable[..., Plot] = Plot, **size: Any) -> None:
        self.sources = {name: ColumnDataSource(name=name) for name in LAYERS}
        self._shown: dict[str, object] = {}
        self._look: tuple[bool, float] | None = None
        plot: Any = make(x_range=Range1d(), y_range=Range1d(), **size)
        self.figure: Plot = plot
        drawn = {name: plot.add_glyph(self.sources[name], g) for name, g in _glyphs().items()}
        cells, dots = drawn["cells"], drawn["dots"]
        for renderer in (cells, dots):
            renderer.selection_glyph = renderer.nonselection_glyph = None
        tip = '<div style="max-width: 200px; font-size: 13px; color: #1d1d1f">@tip</div>'
        plot.add_tools(
            HoverTool(renderers=[cells, dots], tooltips=tip, limit=1, visible=False),
            TapTool(renderers=[cells, dots], visible=False),
            SaveTool(),
        )
        plot.toolbar.logo, plot.outline_line_color = None, None
        for side in ("below", "left"):
            axis: Any = LinearAxis()
            axis.ticker = FixedTicker()
            plot.add_layout(axis, side)
            axis.axis_line_color = axis.major_tick_line_color = axis.minor_tick_line_color = None
            axis.major_tick_out, axis.axis_label_standoff = 0, 3
            axis.axis_label_text_font_style = "normal"
            axis.axis_label_text_font = axis.major_label_text_font = FONT
        # Rows too low for their names show only some. Boxes may touch: letters don't fill them.
        plot.yaxis[0].major_label_policy = NoOverlap(min_distance=-2)
        plot.add_layout(Grid(dimension=1, axis=plot.yaxis[0]))

    def show(self, chart: Chart, *, dark: bool = False, zoom: float = 1) -> None:
        plot: Any = self.figure
        theme = THEMES[dark]
        if self._look != (dark, zoom):
            self._look, self._shown = (dark, zoom), {}
            plot.background_fill_color = plot.border_fill_color = theme[PAPER]
            plot.ygrid.grid_line_color, plot.ygrid.grid_line_alpha = theme[FAINT], 0.2
            plot.axis.axis_label_text_color = theme[FAINT]
            plot.axis.major_label_text_color = plot.title.text_color = theme[INK]
            plot.axis.axis_label_text_font_size = f"{12 * zoom:g}px"
            plot.axis.major_label_text_font_size = f"{12 * zoom:g}px"
        if plot.title.visible:
            _set(plot.title, text=_literal(chart.title))
        self._axis("x", plot.xaxis[0], plot.x_range, chart.x)
        self._axis("y", plot.yaxis[0], plot.y_range, chart.y)
        _set(plot.ygrid[0], visible=chart.ruled)
        for name, kind in LAYERS.items():
            rows = getattr(chart, name)
            if self._shown.get(name) != rows:
                self._shown[name] = list(rows)
                self.sources[name].data = columns(rows, kind._fields, theme, zoom)

    def _axis(self, name: str, axis: Any, span: Any, wanted: Axis) -> None:
        if self._shown.get(name) == wanted:
            return
        self._shown[name] = wanted
        look = axis_look(wanted)
        _set(span, start=wanted.low, end=wanted.high)
        _set(axis, visible=bool(wanted.label))
        if wanted.label:
            _set(axis.ticker, ticks=list(look["major_label_overrides"]))
            _set(axis, **look)


def axis_look(axis: Axis) -> dict[str, Any]:
    """What makes a Bokeh axis read like this one. `NoOverlap` needs the ticks in order."""
    ticks = axis.ticks
    if ticks is None:
        places = (axis.low + (axis.high - axis.low) * i / 4 for i in range(5))
        ticks = {place: f"{place:.3g}" for place in places}
    return {
        "axis_label": _literal(axis.label),
        "major_label_overrides": {place: _literal(ticks[place]) for place in sorted(ticks)},
        "major_label_orientation": 0.7 if axis.slant else "horizontal",
    }


def columns(
    rows: Sequence[Any], fields: Sequence[str], theme: dict[str, str], zoom: float
) -> dict[str, Any]:
    """A layer's rows as the columns of its data source."""
    data: dict[str, Any] = {name: [row[i] for row in rows] for i, name in enumerate(fields)}
    for name in data.keys() & {"colour", "outline"}:
        data[name] = [theme.get(colour, colour) for colour in data[name]]
    for name in data.keys() & {"x", "y", "size", "dx", "dy", "alpha"}:
        scale = zoom if name in ("size", "dx", "dy") else 1
        data[name] = [round(float(value) * scale, 4) for value in data[name]]
    for name in data.keys() & {"xs", "ys"}:
        data[name] = [[round(float(value), 4) for value in line] for line in data[name]]
    if "text" in data:
        data["size"] = [f"{size:g}px" for size in data["size"]]
        data["bold"] = ["bold" if bold else "normal" for bold in data["bold"]]
    return data
