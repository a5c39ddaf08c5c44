"""A sheet drawn as a tree, a row for each group or part."""

import re
import unicodedata
from collections.abc import Sequence

from explorer.drawing import Scene
from explorer.drawing.palette import BACK, CHALK, GLOW, INK, MUTED, PAPER
from explorer.formats.parts_sheets.rows import PartRow
from explorer.text.wording import counted

WIDTH, STEP, INDENT, MOST_ROWS = 760, 30, 26, 150
UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")


def _clipped(text: str, size: float, room: float) -> tuple[str, float]:
    """As much of a text as fits, and its width."""
    text, width = UNPRINTABLE.sub(" ", text[:400]).strip(), 0.0
    for count, letter in enumerate(text):
        wide = unicodedata.east_asian_width(letter) in "WFA"
        if width + 2 * size > room and count < len(text) - 1:
            return f"{text[:count]}…", width + size
        width += size * (1 if wide else 0.72 if letter.isupper() or letter in "mw" else 0.58)
    return text, width


def _folded(rows: Sequence[PartRow]) -> list[PartRow]:
    """The rows to draw: all, or else the groups, as many levels of them as fit."""
    shown = list(rows)
    if len(shown) > MOST_ROWS:
        shown = [row for row in rows if row.is_group or not row.depth]
    if len(shown) > MOST_ROWS:
        too_deep = sorted(row.depth for row in shown)[MOST_ROWS]
        shown = [row for row in shown if row.depth < max(too_deep, 2)]
    return shown[:MOST_ROWS]


def draw_tree(rows: Sequence[PartRow]) -> Scene:
    shown = _folded(rows)
    footer = f"and {counted(len(rows) - len(shown), 'more row')}" if rows else "An empty sheet"
    whole = bool(rows) and len(shown) == len(rows)
    scene = Scene(WIDTH, STEP * (len(shown) + (not whole)) + 16, "Parts sheet")
    indent = min(INDENT, 300 / max([1, *(row.depth for row in shown)]))
    above: dict[int, float] = {}
    for number, row in enumerate(shown):
        x, y = 12 + indent * row.depth, 8 + STEP * (number + 0.5)
        above[row.depth] = y
        if row.depth:
            path = f"M{x - indent / 2:g} {above[row.depth - 1] + 12:g}V{y:g}H{x:g}"
            scene.shape("path", d=path, fill="none", stroke=MUTED, stroke_width=1.3)
        title, width = _clipped(row.title, 14, 270)
        tip = UNPRINTABLE.sub(" ", f"{row.title[:200]} {(row.description or '')[:600]}").strip()
        with scene.group(tip=tip):
            fill, ink = (BACK, CHALK) if row.is_group else (PAPER, INK)
            scene.box((x, y - 12, width + 20, 24), fill, MUTED if row.is_group else None, 5)
            scene.text(x + 10 + width / 2, y, title, 14, ink)
            x += width + 30
            if row.description is None:
                figures = f"RD {row.rd:,} · rating {row.rating}"
                scene.text(x, y, figures, 13, GLOW, anchor="start", bold=True)
            else:
                words = _clipped(row.description, 12, WIDTH - x - 8)[0]
                scene.text(x, y, words, 12, MUTED, anchor="start")
    if not whole:
        scene.text(12, scene.height - 8 - STEP / 2, footer, 13, MUTED, anchor="start")
    return scene
