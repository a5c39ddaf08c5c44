"""Drawing a tree of twigs, left to right."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import pairwise
from textwrap import wrap
from typing import Any

from explorer.analysis.trees.tree import Twig, whole_tree
from explorer.charts.chart import FAINT, INK, PAPER, WARN, Axis, Cell, Chart, Dot, Label, Line
from explorer.coach.questions import Question
from explorer.drawing import SEATS
from explorer.engine import CHANCE, Game

WIDTH = 400  # pixels that labels are fitted to
LETTER = 6.7
LONGEST_TIP = 1500


def _tip(twig: Twig) -> str:
    asked = ((note, Question.of(note.text)) for note in twig.notes)
    notes = " ".join(f"Predict: {q.text}" if q else f"Note: {n}" for n, q in asked)
    return f"{twig.tip} {notes[:LONGEST_TIP]}{'…' * (len(notes) > LONGEST_TIP)}".strip()


def _place(root: Twig) -> tuple[dict[int, tuple[int, float]], int]:
    """Each twig's column and row, by its id, and the number of rows."""
    places: dict[int, tuple[int, float]] = {}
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


def _cut(text: str, pixels: float) -> str:
    """Shorten a label to fit, dropping its first word before its last ones."""
    room = max(4, int(pixels / LETTER))
    rest = text.partition(" ")[2]
    if len(text) > room and text[0].isalpha() and len(rest) > 3:
        text = rest
    return text if len(text) <= room else f"{text[: room - 1]}…"


def _label(twig: Twig, pixels: float) -> str:
    worth = f" {twig.worth}" * bool(twig.worth)
    return _cut(twig.label, pixels - len(worth) * LETTER) + worth


def _lines(twig: Twig, pixels: float, most: int) -> list[str]:
    """A label on up to `most` lines, or else cut to one."""
    lines = wrap(_label(twig, WIDTH), max(1, int(pixels / LETTER)), break_long_words=False)
    fits = len(lines) <= most and all(len(line) * LETTER <= pixels + 12 for line in lines)
    return lines if fits else [_label(twig, pixels)]


@lru_cache(maxsize=1024)
def _want(label: str, most: int) -> float:
    """The width of the narrowest column in which a label fits on `most` lines."""
    widths = range(max(map(len, label.split()), default=1), 23)
    return next((n for n in widths if len(wrap(label, n)) <= most), 22) * LETTER + 26


def _columns(
    root: Twig, places: dict[int, tuple[int, float]], most: int, flat: bool
) -> list[float]:
    wants = [0.0] * (max(column for column, _ in places.values()) + 1)
    for twig in list(root.walk())[1:]:
        column = places[id(twig)][0]
        want = 26 if flat and twig.ending else _want(_label(twig, WIDTH), most)
        wants[column] = max(wants[column], want)
    return wants


def _ending(twig: Twig) -> str:
    if twig.ending and twig.worth:
        return _label(twig, 110)
    return twig.ending and f"{_cut(twig.label, 70)}  {twig.ending}"


def _dot(twig: Twig, x: float, y: float, size: float, target: str) -> Dot:
    colour, marker = FAINT, "circle"
    if twig.kind == "spoiler":
        colour, marker = WARN, "triangle"
    elif twig.actor is CHANCE:
        marker = "diamond"
    elif twig.actor is not None:
        colour = SEATS[twig.actor].colour
    elif twig.ending or twig.kind == "fold":
        marker, size = "square", size * (0.5 if twig.ending else 0.8)
    outline = INK if twig.kind == "played" else PAPER
    return Dot(x, y, colour, size, marker, 1, outline, _tip(twig), target)


def tree_chart(
    root: Twig, title: str, reading: str, width: int = WIDTH, numbered: bool = False
) -> Chart:
    """A click on a twig sends `twig N`, where N counts twigs in the order of `root.walk()`."""
    twigs, (places, rows) = list(root.walk()), _place(root)
    # With many rows, endings line up at the right, where their words cross nothing.
    flat = rows > 9
    endings = {id(twig): _ending(twig) if flat else twig.ending for twig in twigs}
    end = max(24, *(len(words) * LETTER + 10 for words in endings.values()))
    # A column is as wide as its longest label asks. If that is too wide, labels wrap.
    for most in range(1, 4 if rows <= 5 else 2 if flat else 3):
        wants = _columns(root, places, most, flat)
        if sum(wants) <= width - 16 - end:
            break
    for twig in twigs:
        if flat and twig.ending:
            places[id(twig)] = len(wants) - 1, places[id(twig)][1]
    squeeze = min(1.3, (width - 16 - end) / max(sum(wants), 1))
    lefts = [16 + squeeze * sum(wants[: column + 1]) for column in range(len(wants))]
    spare = max(0, (9 if most == 1 else 4) - rows) / 2
    chart = Chart(title, reading, Axis("", 0, width), Axis("", rows - 0.4 + spare, -0.9 - spare))
    size, text = (17, 12) if rows <= 16 else (17, 11)
    sets: dict[Hashable, list[tuple[float, float]]] = {}
    for number, twig in enumerate(twigs):
        column, y = places[id(twig)]
        x, target = lefts[column], f"twig {number}"
        for child in twig.children:
            right, row = lefts[places[id(child)][0]], places[id(child)][1]
            played = child.kind in ("played", "spoiler")
            style = (INK if played else FAINT, 3 if child.on_line else 1.3, 1 if played else 0.55)
            if child.best:
                style = SEATS[twig.actor or 0].colour, 3, 0.8
            chart.lines.append(Line([x, x + 9, x + 13, right], [y, y, row, row], *style))
            lines = [] if flat and child.ending else _lines(child, right - x - 16, most)
            for i, line in enumerate(reversed(lines)):
                dx, dy = -13 if child.cursor else -9, -text * (0.72 + i)
                chart.labels.append(Label(right, row, line, INK, text, "right", False, dx, dy))
        if column:  # the edge and its label can be clicked too
            left, right = lefts[column - 1] + 16, x - size / 2 - 5 * twig.cursor  # up to the dot
            chart.cells.append(
                Cell((left + right) / 2, y - 0.15, right - left, 0.85, FAINT, 0, _tip(twig), target)
            )
        if twig.cursor:
            chart.dots.append(Dot(x, y, PAPER, size + 10, "circle", 1, INK, _tip(twig), target))
        chart.dots.append(_dot(twig, x, y, size, target))
        inside = ""
        if twig.notes:
            chart.labels.append(Label(x, y, "✎", INK, 14, "right", dx=-11 - 4 * twig.cursor, dy=10))
        if twig.closed:
            chart.labels.append(Label(x, y, "+", INK, 15, "left", True, 9))
        if twig.information_set is not None:
            sets.setdefault(twig.information_set, []).append((x, y))
            inside = str(list(sets).index(twig.information_set) + 1) if numbered else ""
        elif twig.alike > 1:
            inside = str(twig.alike)
        if inside:
            ink = SEATS[twig.actor].ink if twig.actor is not None and twig.actor >= 0 else PAPER
            chart.labels.append(Label(x, y, inside, ink, 10, bold=True, dy=1))
        if twig.ending:
            chart.labels.append(
                Label(x, y, endings[id(twig)], INK, text, "left", dx=8 + 8 * twig.cursor)
            )
    _join_alike(chart, sets)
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
    reading = "Every way the game can go. Diamonds are chance, and the ends show the scores."
    if sets:
        reading += (
            f" Like numbers mark the {len(sets)} sets of positions that look alike to a seat."
        )
    if best:
        reading = f"{root.solution} {MIXED if sets else SOLVED}"
    return tree_chart(root, f"The whole tree of {game.title}", reading, width, numbered=True)


def played_chart(root: Twig, width: int = WIDTH) -> Chart:
    reading = f"{root.solution} {SOLVED}" if root.solution else PLAYED
    return tree_chart(root, "Lines played, and the moves ahead", reading, width)


SOLVED = "Each move shows its exact worth to the mover; ★ marks those of best play."
MIXED = "Strong edges are one best strategy, with how often it mixes its moves. Hover for values."
PLAYED = (
    "Strong edges were played: click to go there. Click + to look ahead. A number counts the "
    "positions that look the same from this seat; diamonds are chance, and ✎ holds notes."
)
