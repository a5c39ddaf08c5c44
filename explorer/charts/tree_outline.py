"""A tree as an indented list, for one whose labels are too long to stand side by side."""

from collections.abc import Iterator
from textwrap import wrap

from explorer.analysis.trees.tree import Twig
from explorer.charts.chart import FAINT, INK, Axis, Cell, Chart, Label, Line
from explorer.charts.tree_marks import LETTER, cut, draw_dot, edge_style, tip_of

INDENT = 17  # pixels
FEWEST_ROWS, MOST_ROWS = 12, 25  # past the most, labels are cut and not wrapped


def _indented(twig: Twig, x: float, most: float) -> Iterator[tuple[Twig, float]]:
    yield twig, x
    for child in twig.children:
        yield from _indented(child, min(x + INDENT, most), most)


def _lines(twig: Twig, pixels: float, most: int) -> list[str]:
    marks = [twig.worth, twig.result and f"→ {twig.result}", "✎" * bool(twig.notes)]
    after = "".join(
        f" {mark}" for mark in (*marks, "(now)" * twig.cursor, "+" * twig.closed) if mark
    )
    pixels /= 1.12 if twig.cursor else 1  # it is bold
    words = twig.mover + twig.label
    lines = wrap(words + after, int(pixels / LETTER))
    if len(lines) > most:
        lines = [cut(words, pixels - len(after) * LETTER) + after]
    return lines


def outline(chart: Chart, root: Twig, targets: dict[int, str], width: float) -> None:
    """Draw a row for each twig. `targets` has what a click on each sends, by the twig's id."""
    twigs = list(_indented(root, 12, width / 2))
    for most in (2, 1):
        labels = [_lines(twig, width - x - 16, most) for twig, x in twigs]
        if sum(map(len, labels)) <= MOST_ROWS:
            break
    places, y = {}, 0
    for (twig, x), lines in zip(twigs, labels, strict=True):
        places[id(twig)], target = (x, y), targets[id(twig)]
        for i, line in enumerate(lines):
            chart.labels.append(Label(x, y + i * 0.8, line, INK, 12, "left", twig.cursor, dx=14))
        middle = (x + 9 + width) / 2, y + (len(lines) - 1) / 2
        chart.cells.append(Cell(*middle, width - x - 9, len(lines), FAINT, 0, tip_of(twig), target))
        draw_dot(chart, twig, x, y, target, size=14)
        y += len(lines)
    chart.y = Axis("", max(y, FEWEST_ROWS) - 0.3, -0.7)
    for twig, x in twigs:
        for child in twig.children:
            top, (right, row) = places[id(twig)][1], places[id(child)]
            chart.lines.append(Line([x, x, right], [top, row, row], *edge_style(twig, child)))
