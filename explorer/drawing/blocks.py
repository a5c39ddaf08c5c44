"""Packing blocks into rows, and choosing the layout that a panel shows largest."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from explorer.drawing.palette import MUTED
from explorer.drawing.scene import Area, Scene

WIDTH, HEIGHT, MARGIN, GAP = 600, 380, 10, 6
WIDTHS = (600, 690, 790, 910, 1050, 1300)
MOST_STRETCH = 1.6
LABEL = 20  # the height of a heading, or of a line on a mat


class Block(NamedTuple):
    """The room that something wants, and how to draw it in what it gets."""

    width: float
    height: float
    draw: Callable[[Area], None]


Rows = list[list[Block]]


def heading(scene: Scene, text: str, area: Area) -> Area:
    """Label an area, and return the room below the label."""
    x, y, width, height = area
    scene.text(x + 8, y + 12, text.replace("_", " "), 13, MUTED, anchor="start", fit=width - 12)
    return x + 4, y + LABEL + 2, width - 8, height - LABEL - 7


def packed(blocks: Sequence[Block], width: float) -> Rows:
    """In order, in as few rows as fit, and those as even as can be."""

    def filled(limit: float) -> Rows:
        rows: Rows = []
        used = limit
        for block in blocks:
            if (used := used + GAP + min(block.width, width)) > limit:
                rows.append([])
                used = min(block.width, width)
            rows[-1].append(block)
        return rows

    fewest = len(filled(width))
    tries = (filled(width * share / 10) for share in range(5, 11))
    return next(rows for rows in tries if len(rows) == fewest)


def height_of(rows: Rows, gap: float = GAP) -> float:
    return sum(max(block.height for block in row) + gap for row in rows) - gap * bool(rows)


def draw_rows(rows: Rows, area: Area, gap: float = GAP, most: float = MOST_STRETCH) -> None:
    """Stretch the rows to fill an area."""
    left, y, width, height = area
    gaps = gap * (len(rows) - 1)
    stretch = min((height - gaps) / (height_of(rows, gap) - gaps), most) if rows else 1
    for row in rows:
        x, tall = left, max(block.height for block in row) * stretch
        share = (width - gap * (len(row) - 1)) / sum(block.width for block in row)
        for block in row:
            block.draw((x, y, block.width * share, tall))
            x += block.width * share + gap
        y += tall + gap


class Layout(NamedTuple):
    """A scene's size, its `rows`, and the boards that stand to their left."""

    width: float
    height: float
    rows: Rows
    beside: Rows
    split: float = 0  # the width of those boards

    @property
    def shrinking(self) -> float:
        """How much smaller than life it is in a panel. A tall one costs less, as panels grow."""
        return max(self.width / WIDTH, self.height / (HEIGHT * 1.1))

    def draw(self) -> None:
        inner = self.height - 2 * MARGIN
        draw_rows(self.beside, (MARGIN, MARGIN, self.split, inner), most=inner)
        left = MARGIN + (self.split + GAP if self.beside else 0)
        draw_rows(self.rows, (left, MARGIN, self.width - MARGIN - left, inner))


def best_layout(boards: Sequence[Block], rows_at: Callable[[float], Rows]) -> Layout:
    """The boards above the rest or beside it, at the width that leaves everything largest."""
    found: list[Layout] = []
    for width in WIDTHS:
        if found and width / WIDTH >= min(layout.shrinking for layout in found):
            break
        inner = width - 2 * MARGIN
        above = packed(boards, inner) + rows_at(inner)
        needed = height_of(above)
        tall = max(needed, min(needed * MOST_STRETCH, HEIGHT - 2 * MARGIN))
        found.append(Layout(width, round(tall + 2 * MARGIN), above, []))
        for rest in (130, 200, 290, 380) if boards else ():
            if (split := inner - GAP - rest) >= max(board.width for board in boards):
                beside, rows = packed(boards, split), rows_at(rest)
                if all(block.width <= rest * 1.5 for row in rows for block in row):
                    tall = max(height_of(beside), height_of(rows), HEIGHT - 2 * MARGIN)
                    found.insert(-1, Layout(width, round(tall + 2 * MARGIN), rows, beside, split))
    return min(found, key=lambda layout: layout.shrinking)
