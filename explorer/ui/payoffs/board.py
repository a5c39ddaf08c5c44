"""The felt on which the other side's mix is dragged: a triangle, or a line for two options."""

from collections.abc import Iterator, Sequence

import numpy as np

from explorer.charts.chart import short
from explorer.charts.payoffs import colour, style
from explorer.drawing import Scene
from explorer.drawing.palette import CHALK, FELT, GLOW, INK, LINE, MAT, MUTED
from explorer.matrix_games.matrix import Array, difference
from explorer.matrix_games.sheet import Sheet
from explorer.matrix_games.wording import number_text, share_text
from explorer.ui.payoffs.open_tables import OpenTables

WIDTH, HEIGHT = 520, 370
# The triangle's corners, as parts of the box around it: top, right, left.
CORNERS = np.array([[0.5, 0], [1, 1], [0, 1]])
Box = tuple[float, float, float, float]


def weights_at(x: float, y: float) -> Array:
    """The corners' weights, in whole per cent, at the triangle's point nearest to (x, y)."""
    weights = np.array([1 - y, x - 0.5 + y / 2, 0.5 - x + y / 2])
    ordered = np.sort(weights)[::-1]
    excess = ((np.cumsum(ordered) - 1) / [1, 2, 3]).max()
    totals = np.cumsum(np.maximum(weights - excess, 0) * 100).round()
    return np.diff(totals, prepend=0)


def regions(payoffs: Array) -> Iterator[tuple[list[int], Array]]:
    """Where each row is the best reply: (the rows that tie there, an outline of weights).

    `payoffs` has a column for each corner.
    """
    gaps = difference(payoffs[:, None], payoffs[None])
    for i, leads in enumerate(gaps):
        twins = np.flatnonzero(~leads.any(axis=1)).tolist()
        outline = np.eye(payoffs.shape[1])
        if twins[0] != i or ((leads <= 0).all(axis=1) & leads.any(axis=1)).any():
            continue
        for lead in leads[(leads < 0).any(axis=1)]:
            outline = _clipped(outline, outline @ lead)
            if not len(outline):
                break
        else:
            yield twins, outline


def _clipped(outline: Array, heights: Array) -> Array:
    """The part of a convex outline whose height is 0 or more."""
    kept = []
    for k, here in enumerate(heights):
        before = heights[k - 1]
        if min(before, here) < 0 < max(before, here):
            kept.append(outline[k - 1] + (outline[k] - outline[k - 1]) * before / (before - here))
        if here >= 0:
            kept.append(outline[k])
    return np.array(kept)


def draw(tables: OpenTables, balances: Sequence[Array], unique: bool, trail: Array | None) -> str:
    """`balances` are the other side's mixes in the equilibria. `trail` is a population's path."""
    scene = Scene(WIDTH, HEIGHT, "The other side's mix, and your best reply to it")
    count = len(tables.mix)
    if count == 1:
        scene.text(WIDTH / 2, HEIGHT / 2, "The other side has only one option.", 18)
        return scene.svg()
    scene.text(14, 20, "Their mix", 18, anchor="start", bold=True)
    scene.text(14, 41, "Drag the ball", 13, MUTED, anchor="start")
    # An equilibrium shows only if it lies in the slice that the triangle draws.
    rest = np.delete(tables.mix, tables.corners)
    balances = [b for b in balances if np.allclose(np.delete(b, tables.corners), rest)]
    if count == 2:
        _lines(scene, tables, balances, (58, 66, 404, 214))
    elif count == 3:
        _triangle(scene, tables, balances, trail, (94, 46, 332, 280))
    else:
        _triangle(scene, tables, balances, trail, (24, 90, 292, 236))
        _bars(scene, tables, (350, 58, 156, 296))
    scene.text(WIDTH - 14, 20, "Colour: your best reply", 13, MUTED, anchor="end")
    if balances:
        _ring(scene, WIDTH - (104 if unique else 124), 41)
        text = "equilibrium" if unique else "an equilibrium"
        scene.text(WIDTH - 14, 41, text, 13, MUTED, anchor="end")
    return scene.svg()


def _points(points: Array) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points.tolist())


def _handle(scene: Scene, box: Box, name: str, reach: float = 0) -> None:
    """An unseen box that reports drags, which may begin up to `reach` outside it."""
    x, y, width, height = box
    scene.shape(
        "rect",
        x=x,
        y=y,
        width=width,
        height=height,
        fill="transparent",
        stroke="transparent",
        stroke_width=2 * reach,
        data_drag=name,
    )


def _ball(scene: Scene, x: float, y: float) -> None:
    scene.shape("circle", cx=x, cy=y, r=19, fill="#fff", opacity=0.35)
    scene.shape("circle", cx=x, cy=y, r=11, fill="#fff", stroke=INK, stroke_width=2.5, data_ball="")


def _ring(scene: Scene, x: float, y: float) -> None:
    scene.shape("circle", cx=x, cy=y, r=6, fill=FELT, stroke=CHALK, stroke_width=3)


def _names(sheet: Sheet, rows: list[int]) -> list[str]:
    names = [short(sheet.rows[i]) for i in rows]
    return [names[0], *(f"or {name}" for name in names[1:2]), *["or more"] * (len(rows) > 2)]


def _triangle(
    scene: Scene, tables: OpenTables, balances: Sequence[Array], trail: Array | None, box: Box
) -> None:
    """With more than three options it is a slice: the others keep their shares."""
    sheet, mix, corners = tables.sheet, tables.mix, tables.corners
    places = CORNERS * box[2:] + box[:2]
    held = mix[corners].sum()
    rest = np.where(np.isin(range(len(mix)), corners) | (held == 0), 0, mix)
    ball = mix[corners] @ places / (held or 1)
    areas = list(regions(sheet.ours[:, corners] * (held or 1) + (sheet.ours @ rest)[:, None]))
    for rows, outline in areas:
        points = _points(outline @ places)
        scene.shape("polygon", points=points, fill=colour(rows[0]), stroke=FELT, stroke_width=2)
    scene.shape("polygon", points=_points(places), fill="none", stroke=CHALK, stroke_width=2.5)
    if trail is not None and held:
        path = trail[:, corners] / np.maximum(trail[:, corners].sum(axis=1), 1e-300)[:, None]
        for ink, width in ((FELT, 5), (CHALK, 2.5)):
            points = _points(path[path.sum(axis=1) > 0.99] @ places)
            scene.shape("polyline", points=points, fill="none", stroke=ink, stroke_width=width)
    for rows, outline in areas:
        _name_region(scene, _names(sheet, rows), rows[0], outline @ places, ball)
    for balance in balances if held else ():
        _ring(scene, *(balance[corners] @ places / balance[corners].sum()))
    wide = len(mix) == 3
    spots = ((0, -24, "middle"), (14, 26, "end"), (-14, 26, "start"))
    for k, (x, y), (dx, dy, anchor) in zip(corners, places.tolist(), spots, strict=True):
        text = f"{short(sheet.columns[k])} {share_text(mix[k])}"
        size, reach, fit = (19, 4, 190) if wide else (15, 1, 155)
        scene.text(x + dx * reach, y + dy, text, size, anchor=anchor, bold=True, fit=fit)
    if held:
        _ball(scene, *ball)
    _handle(scene, box, "triangle", 18)


def _stretch(outline: Array, y: float) -> tuple[float, float]:
    """The left and right edges of a convex region at one height."""
    edges = zip(outline.tolist(), np.roll(outline, -1, axis=0).tolist(), strict=True)
    xs = [
        x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for (x0, y0), (x1, y1) in edges
        if min(y0, y1) <= y < max(y0, y1)
    ]
    return min(xs, default=0), max(xs, default=0)


def _name_region(scene: Scene, lines: list[str], row: int, outline: Array, ball: Array) -> None:
    """At its centre of mass, if there is room, and clear of the ball."""
    following = np.roll(outline, -1, axis=0)
    crosses = outline[:, 0] * following[:, 1] - outline[:, 1] * following[:, 0]
    area = abs(crosses.sum()) / 2
    if area < 1500:
        return
    x, y = ((outline + following).T @ crosses / (3 * crosses.sum())).tolist()
    room = min(np.ptp(outline[:, 0]) * 0.8, area**0.5 * 0.88)
    size = min(19, room / (0.64 * max(map(len, lines))))
    clear = 13 + 0.6 * size * len(lines)
    if abs(ball[0] - x) < room / 2 + 8 and abs(ball[1] - y) < clear:
        y = ball[1] + (clear if ball[1] + 1.6 * clear < outline[:, 1].max() else -clear)
    lefts, rights = zip(
        *(_stretch(outline, y + k * size * len(lines)) for k in (-0.3, 0.3)), strict=True
    )
    left, right = max(lefts), min(rights)
    x, size = (left + right) / 2, min(size, (right - left - 10) / (0.64 * max(map(len, lines))))
    for k, line in enumerate(lines if size >= 8 else ()):
        down = (k - (len(lines) - 1) / 2) * size * 1.2
        scene.text(x, y + down, line, size, style(row).ink, bold=True)


def _bars(scene: Scene, tables: OpenTables, box: Box) -> None:
    """Each shown option's share, to drag. A click on its name makes it a corner."""
    left, top, width, height = box
    options = sorted({*tables.corners, *tables.shown_columns})
    step = min(46.0, height / len(options))
    stacked = step >= 28
    for place, k in enumerate(options):
        name, share = tables.sheet.columns[k], float(tables.mix[k])
        y, size = top + place * step, min(14.0, step * (0.42 if stacked else 0.8))
        room = width - 40 if stacked else width * 0.45
        bar = (left, y + step * 0.54, width, step * 0.3)
        if not stacked:
            bar = (left + width * 0.47, y + step * 0.15, width * 0.53, step * 0.7)
        middle, corner = y + step * (0.27 if stacked else 0.5), k in tables.corners
        text = f"{'▲' if corner else '△'} {short(name)}"
        ink = CHALK if corner else MUTED
        scene.text(left, middle, text, size, ink, anchor="start", bold=corner, fit=room)
        scene.track(bar, [(share, GLOW)])
        if stacked:
            scene.text(left + width, middle, share_text(share), size, anchor="end")
        target = {"data_act": "corner", "data_value": k, "role": "button", "tabindex": 0}
        target |= {"aria_label": f"Make {name} a corner", "fill": "transparent"}
        scene.shape("rect", x=left, y=middle - size * 0.6, width=room, height=size * 1.2, **target)
        _handle(scene, bar, str(k), 2)


def _lines(scene: Scene, tables: OpenTables, balances: Sequence[Array], box: Box) -> None:
    """Each row's payoff, as the other side's mix runs from one option to the other."""
    sheet, (left, top, width, height) = tables.sheet, box
    low, high = sheet.ours.min(), sheet.ours.max()
    ys = top + height - 14 - (sheet.ours - low) / (high - low or 1) * (height - 28)
    ends, strip = np.array([left, left + width]), top + height + 4
    scene.box(box, MAT, LINE, 0)
    at = float(tables.mix @ ends)
    scene.shape("line", x1=at, x2=at, y1=top, y2=strip, stroke=CHALK, stroke_width=2)
    for side, (x, anchor) in enumerate(((left - 7, "end"), (left + width + 7, "start"))):
        written: list[float] = []
        for i in np.argsort(-sheet.ours[:, side]):
            if all(abs(ys[i, side] - y) > 13 for y in written):
                written.append(ys[i, side])
                text = number_text(sheet.ours[i, side])
                scene.text(x, float(ys[i, side]), text, 15, anchor=anchor, fit=46)
    for i, row in enumerate(ys):
        points = _points(np.c_[ends, row])
        scene.shape("polyline", points=points, stroke=colour(i), stroke_width=2.5)
    for rows, outline in regions(sheet.ours):
        i, xs = rows[0], outline @ ends
        points = _points(np.c_[xs, outline @ ys[i]])
        thick = {"stroke_width": 7, "stroke_linecap": "round", "stroke_linejoin": "round"}
        scene.shape("polyline", points=points, stroke=colour(i), **thick)
        scene.box((xs.min(), strip, np.ptp(xs), 30), colour(i), FELT, 0)
        text, ink = " ".join(_names(sheet, rows)), style(i).ink
        middle = float(xs.min() + xs.max()) / 2
        if np.ptp(xs) > 7.5 * len(text):
            scene.text(middle, strip + 15, text, 16, ink, bold=True, fit=np.ptp(xs) - 8)
        elif np.ptp(xs) > 1:  # no room in the strip, so above its line
            middle = min(max(middle, left + 70), left + width - 70)
            above = max(float((outline @ ys[i]).min()) - 32, top - 8)
            scene.box((middle - 66, above - 11, 132, 22), colour(i), None, 11)
            scene.text(middle, above, text, 15, ink, bold=True, fit=118)
    for balance in balances:
        _ring(scene, balance @ ends, (ys @ balance).min())
    for k, (x, anchor) in enumerate(((left - 30, "start"), (left + width + 30, "end"))):
        text = f"{short(sheet.columns[k])} {share_text(tables.mix[k])}"
        scene.text(x, strip + 58, text, 19, anchor=anchor, bold=True, fit=220)
    _ball(scene, at, (ys @ tables.mix).min())
    _handle(scene, (left, top, width, height + 34), "line", 18)
