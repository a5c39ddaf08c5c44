"""Drawing a tree of twigs, left to right."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from textwrap import wrap
from typing import Any

from explorer.analysis.trees.tree import Twig, whole_tree
from explorer.charts.chart import FAINT, INK, Axis, Cell, Chart, Label, Line
from explorer.charts.tree_marks import DOT, LETTER, cut, draw_dot, edge_style, tip_of
from explorer.charts.tree_outline import outline
from explorer.drawing import SEATS
from explorer.engine import Game, seat_name
from explorer.text.wording import counted, listed

WIDTH = 400  # pixels that labels are fitted to
GAP = 30  # of a column, beside its label
MOST_LEAVES, MOST_LINES = 14, 22  # that fit one under another in a tree, and in an outline
Places = dict[int, tuple[int, float]]  # each twig's column and row, by its id


def _place(root: Twig) -> tuple[Places, int]:
    """The places, and the number of rows."""
    places: Places = {}
    rows = 0

    def visit(twig: Twig, column: int) -> float:
        nonlocal rows
        below = [visit(child, column + 1) for child in twig.children]
        row = (below[0] + below[-1]) / 2 if below else rows
        rows += not below
        places[id(twig)] = column, row
        return row

    visit(root, 0)
    return places, rows


def _label(twig: Twig) -> str:
    return f"{twig.mover}{twig.label} {twig.worth}".strip()


def _lines(twig: Twig, pixels: float, most: int) -> list[str]:
    """A label on up to `most` lines, or else cut to one."""
    room = max(1, int(pixels / LETTER + 0.01))
    lines = wrap(_label(twig), room, break_long_words=False)
    if len(lines) <= most and all(len(line) <= room for line in lines):
        return lines
    worth = f" {twig.worth}" * bool(twig.worth)
    return [cut(twig.label, pixels - len(worth) * LETTER) + worth]


@lru_cache(maxsize=1024)
def _want(label: str, most: int, unbroken: int) -> float:
    """The width of the narrowest column in which a label fits on `most` lines."""
    widths = range(max(1, min(len(label), unbroken), *map(len, label.split())), 60)
    fitting = (n for n in widths if len(wrap(label, n, break_long_words=False)) <= most)
    return next(fitting, 60) * LETTER + GAP


class _Tree:
    """Columns as wide as their labels ask. `fits` is false if they had to be squeezed."""

    def __init__(self, root: Twig, width: float, *, whole: bool) -> None:
        self.twigs, self.whole = list(root.walk()), whole
        self.places, self.rows = _place(root)
        # With many rows, endings line up at the right, where their words cross nothing.
        self.flat = whole and self.rows > 9
        self.endings = {id(twig): self.ending(twig) for twig in self.twigs}
        end = max(24, *(len(words) * LETTER + 18 for words in self.endings.values()))
        for most in range(1, 4 if self.rows <= 4 else 2 if self.rows > (9 if whole else 6) else 3):
            self.most, wants = most, self.columns(most)
            if sum(wants) <= width - 18 - end:
                break
        for twig in self.twigs:
            if self.flat and twig.ending:
                self.places[id(twig)] = len(wants) - 1, self.places[id(twig)][1]
        squeeze = min(1.3, (width - 18 - end) / max(sum(wants), 1))
        self.lefts = [18 + squeeze * sum(wants[: column + 1]) for column in range(len(wants))]
        self.fits = squeeze >= 1 and self.rows <= MOST_LEAVES

    def ending(self, twig: Twig) -> str:
        if not self.flat or not twig.ending:
            return twig.ending if self.whole else twig.result
        return f"{cut(twig.label, 70)}  {twig.worth or twig.ending}"

    def columns(self, most: int) -> list[float]:
        wants = [0.0] * (max(column for column, _ in self.places.values()) + 1)
        unbroken = 0 if self.whole else 18  # letters of a label that stays on one line
        for twig in self.twigs[1:]:
            column = self.places[id(twig)][0]
            want = 26 if self.flat and twig.ending else _want(_label(twig), most, unbroken)
            wants[column] = max(wants[column], want)
        return wants

    def draw(self, chart: Chart, targets: dict[int, str]) -> None:
        spare = max(0, (9 if self.most == 1 else 4) - self.rows) / 2
        chart.y = Axis("", self.rows - 0.4 + spare, -0.9 - spare)
        text = 12 if self.rows <= 16 else 11
        sets: dict[Hashable, list[tuple[float, float]]] = {}
        for twig in self.twigs:
            column, y = self.places[id(twig)]
            x, target, inside = self.lefts[column], targets[id(twig)], ""
            for child in twig.children:
                self.edge(chart, twig, child, text)
            if column:  # the edge and its label can be clicked too
                left, right = self.lefts[column - 1] + 16, x - DOT / 2 - 4 * twig.cursor
                middle, tip = (left + right) / 2, tip_of(twig)
                chart.cells.append(
                    Cell(middle, y - 0.15, right - left, 0.85, FAINT, 0, tip, target)
                )
            if twig.information_set is not None:
                sets.setdefault(twig.information_set, []).append((x, y))
                inside = str(list(sets).index(twig.information_set) + 1) if self.whole else ""
            draw_dot(chart, twig, x, y, target, inside)
            under = (c == column and 0 < row - y < 1.6 for c, row in self.places.values())
            if (twig.cursor and not any(under)) or not (column or self.whole):
                word = "now" if twig.cursor else "start"
                chart.labels.append(Label(x, y, word, FAINT, 11, dx=-4 * twig.cursor, dy=19))
            if twig.notes:
                chart.labels.append(Label(x, y, "✎", INK, 14, "right", dx=-17, dy=10))
            if twig.closed:
                chart.labels.append(Label(x, y, "+", INK, 15, "left", True, 9))
            if words := self.endings[id(twig)]:
                chart.labels.append(Label(x, y, words, INK, text, "left", dx=8 + 7 * twig.cursor))
        _join_alike(chart, sets)

    def edge(self, chart: Chart, twig: Twig, child: Twig, text: int) -> None:
        (column, y), (onward, row) = self.places[id(twig)], self.places[id(child)]
        x, right = self.lefts[column], self.lefts[onward]
        style = edge_style(twig, child)
        chart.lines.append(Line([x, x + 12, x + 14, right], [y, y, row, row], *style))
        room = right - x - (GAP if self.fits else 16)
        lines = [] if self.flat and child.ending else _lines(child, room, self.most)
        for i, line in enumerate(lines, 1):
            dx, dy = -13 if child.cursor else -10, -text * (0.72 + len(lines) - i)
            chart.labels.append(Label(right, row, line, INK, text, "right", False, dx, dy))


def _focused(twig: Twig, targets: dict[int, str]) -> Twig:
    """A copy in which the moves beside an opened one are one twig. A click on that closes it."""
    opened = [child for child in twig.children if child.children and child.node is None]
    beside = [child for child in twig.children if not child.children and child.kind != "played"]
    if not opened or len(beside) < 2:
        beside = []
    kept = [_focused(c, targets) for c in twig.children if not any(c is b for b in beside)]
    if beside:
        tip = f"Click to close “{opened[0].label}”, and see these again."
        kept.append(Twig("", counted(len(beside), "other"), "fold", tip=tip, closed=True))
        targets[id(kept[-1])] = targets[id(opened[0])]
    copy = replace(twig, children=kept)
    targets[id(copy)] = targets[id(twig)]
    return copy


def tree_chart(
    root: Twig, title: str, reading: str, width: int = WIDTH, *, whole: bool = False
) -> Chart:
    """A click on a twig sends `twig N`, where N counts twigs in the order of `root.walk()`.

    Unless it is a `whole` game's, a tree whose labels don't fit side by side becomes an outline.
    """
    targets = {id(twig): f"twig {number}" for number, twig in enumerate(root.walk())}
    chart, tree = Chart(title, reading, Axis("", 0, width)), _Tree(root, width, whole=whole)
    shown = root
    if not (whole or tree.fits) and len(tree.twigs) > MOST_LINES:
        tree = _Tree(shown := _focused(root, targets), width, whole=False)
    if whole or tree.fits:
        tree.draw(chart, targets)
    else:
        outline(chart, shown, targets, width)
    return chart


def _join_alike(chart: Chart, sets: dict[Hashable, list[tuple[float, float]]]) -> None:
    """A dashed arc between positions that the seat to move can't tell apart."""
    for key, spots in sets.items():
        colour = SEATS[key[0]].colour if isinstance(key, tuple) else FAINT
        for (x0, y0), (x1, y1) in pairwise(spots):
            ts, bulge = [i / 16 for i in range(17)], 30 + 2.5 * abs(y1 - y0)
            xs = [x0 + (x1 - x0) * t + bulge * t * (1 - t) for t in ts]
            chart.lines.append(Line(xs, [y0 + (y1 - y0) * t for t in ts], colour, 1, 0.5, "dashed"))


def whole_tree_chart(game: Game[Any], width: int = WIDTH, *, best: bool = False) -> Chart:
    root = whole_tree(game, best=best)
    sets = {twig.information_set for twig in root.walk()} - {None}
    whose = listed(map(seat_name, range(game.players)))
    reading = f"Every way the game can go. Diamonds are chance. Each end has the score of {whose}."
    if sets:
        reading += (
            f" Like numbers mark the {len(sets)} sets of positions that look alike to a seat."
        )
    if best:
        reading = f"{root.solution} {MIXED if sets else SOLVED}"
    return tree_chart(root, f"The whole tree of {game.title}", reading, width, whole=True)


def played_chart(root: Twig, width: int = WIDTH) -> Chart:
    reading = f"{root.solution} {SOLVED}" if root.solution else PLAYED
    alike = next((twig.alike for twig in root.walk() if twig.cursor), 1)
    if alike > 1 and not root.solution:
        reading += f" The ring stands for {alike} positions that look alike."
    return tree_chart(root, "Lines played, and the moves ahead", reading, width)


SOLVED = "Each move shows its exact worth to the mover; ★ marks those of best play."
MIXED = "Strong edges are one best strategy, with how often it mixes its moves. Hover for values."
PLAYED = (
    "A disc shows who moves next, a diamond is chance, and the ring is now. Click a strong edge to "
    "go there, or + to look ahead."
)
