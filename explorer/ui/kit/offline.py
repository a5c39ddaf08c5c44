"""One HTML file that opens from disk with no Python and no network, live Bokeh charts included.

The same content always gives the same bytes.
"""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from markupsafe import Markup

from explorer.charts.canvas import BOKEH_JS, LAYERS, THEMES, Canvas, axis_look, columns
from explorer.charts.chart import Axis, Chart
from explorer.ui.kit.templates import render, static


def _json(data: object) -> str:
    """JSON that can't end the script element that it stands in."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.replace("<", "\\u003c")


def _axis(axis: Axis) -> dict[str, Any]:
    look = axis_look(axis)
    ticks = [[float(place), text] for place, text in look.pop("major_label_overrides").items()]
    return {"start": float(axis.low), "end": float(axis.high), "ticks": ticks, "look": look}


def _finite(value: Any) -> Any:
    """JSON has no NaN, so a gap in a line travels as null."""
    if isinstance(value, list):
        return tuple(x if x - x == 0 else None for x in value)
    return None if isinstance(value, float) and value - value != 0 else value


def layer_row(layer: str, row: tuple[Any, ...]) -> tuple[Any, ...]:
    """One shape of a chart's layer, as the page reads it."""
    return tuple(_finite(v) for (v,) in columns([row], LAYERS[layer]._fields, {}, 1).values())


def chart_frame(chart: Chart) -> dict[str, Any]:
    """All of a chart but its layers."""
    return {
        "title": chart.title,
        "reading": chart.reading,
        "x": _axis(chart.x),
        "y": _axis(chart.y),
        "grid": chart.ruled,
    }


def chart_html(chart: Chart, height: int = 320) -> Markup:
    """A chart that draws itself on an offline page: as wide as its parent, and with no title."""
    layers = {name: [layer_row(name, row) for row in getattr(chart, name)] for name in LAYERS}
    return Markup(
        '<div class="rx-chart" role="img" aria-label="{}" style="height: {}px">'
        '<script type="application/json">{}</script></div>'
    ).format(chart.title, height, Markup(_json(chart_frame(chart) | layers)))


@cache
def _blank_figure() -> Any:
    """An empty canvas as a Bokeh document, with ids that don't depend on what was drawn before."""
    from bokeh.core.json_encoder import serialize_json
    from bokeh.document import Document

    canvas = Canvas(sizing_mode="stretch_both", toolbar_location=None, min_border=2)
    figure: Any = canvas.figure
    figure.title.visible = False
    canvas.show(Chart(""))
    document, ids = Document(), dict[str, str]()
    document.add_root(figure)

    def renumbered(model: dict[str, Any]) -> dict[str, Any]:
        if "id" in model:
            model["id"] = ids.setdefault(model["id"], f"m{len(ids)}")
        return model

    return json.loads(serialize_json(document.to_json(deferred=False)), object_hook=renumbered)


def offline_page(
    title: str, body: Markup, *, style: str = "", script: str = "", data: object = None
) -> str:
    """A whole page around `body`. `style` and `script` are our own code, never a user's text.

    The script finds `data` as `offline.data`; `offline.js` says what else it may use.
    """
    setup = {
        "figure": _blank_figure(),
        "layers": {name: kind._fields for name, kind in LAYERS.items()},
        "themes": {"light": THEMES[False], "dark": THEMES[True]},
        "data": data,
    }
    scripts = BOKEH_JS.read_text(encoding="utf-8"), static("offline.js"), script
    return _page(title, body, style, scripts, setup)


def plain_page(
    title: str, body: Markup, *, style: str = "", script: str = "", data: object = None
) -> str:
    """The same for a page with no charts, which is a megabyte lighter and has no `offline.js`."""
    return _page(title, body, style, [script], {"data": data})


def _page(title: str, body: Markup, style: str, scripts: Sequence[str], setup: object) -> str:
    text = render(
        "offline",
        title=title,
        body=body,
        styles=[Markup(static("offline.css")), Markup(style)],
        setup=Markup(_json(setup)),
        scripts=map(Markup, scripts),
    )
    return text.encode(errors="replace").decode()  # UTF-8 can't hold a lone surrogate
