"""The plain data that reads as a grid."""

import re
from collections.abc import Hashable, Iterable, Sequence
from math import isqrt
from typing import Any, NamedTuple

from explorer.drawing.values import entries_of, parts_of

AXES = (("y", "x"), ("row", "col"), ("row", "column"))
OWNERS = ("owner", "seat", "player")
MOST_CELLS = 400
SQUARE = re.compile(r"([a-sA-S])(1\d|[1-9])")


class Grid(NamedTuple):
    """Each cell is what a move may call it, and its value. The edges may have labels."""

    rows: list[list[tuple[Hashable, object]]]
    ranks: Sequence[str] = ()
    files: Sequence[str] = ()


def grid_of(value: Any, start: Any, named: Iterable[str]) -> Grid | None:
    """Of a list of lists, a square list, rows of text, or a dict keyed by pairs or by squares.

    A dict's grid also spans its keys at the `start`, and the squares that moves have `named`.
    """
    if is_a_picture(start) and isinstance(value, list | tuple) and {*map(type, value)} == {str}:
        value = [*map(list, value)]
    if not isinstance(value, list | dict) or len(value) > MOST_CELLS:
        return None
    if isinstance(value, dict):
        keys = [*value, *(start if isinstance(start, dict) else ())]
        return (_of_pairs(value, keys) or _of_squares(value, keys, named)) if keys else None
    if value and all(isinstance(row, list) and len(row) == len(value[0]) for row in value):
        cells = {(r, c): x for r, row in enumerate(value) for c, x in enumerate(row)}
        return _of_pairs(cells, [*cells]) if min(len(value), len(value[0])) > 2 else None
    side, was = isqrt(len(value)), start if type(start) is list and len(start) == len(value) else ()
    has_gaps = any(x is None or (type(x) is str and x in " .") for x in (*value, *was))
    if side**2 == len(value) > 4 and has_gaps:
        return Grid([[(i, value[i]) for i in range(r, r + side)] for r in range(0, side**2, side)])
    return None


def grid_of_pieces(value: Any, start: Any) -> Grid | None:
    """Of objects or dictionaries that say where they stand, such as units with an x and a y."""
    pieces = _standing(value)
    if not (grid := pieces and _of_pairs(pieces, [(0, 0), *pieces, *_standing(start)])):
        return None
    for row in grid.rows:  # a click names the piece that stands there
        row[:] = [(pieces[cell]["name"] if piece else None, piece) for cell, piece in row]
    return grid


def _standing(value: Any) -> dict[Any, dict[str, Any]]:
    """By its row and column, each piece's name and owner."""
    found = {}
    for key, piece in entries_of(value).items():
        own = parts_of(piece)
        for down, across in (axes for axes in AXES if all(type(own.get(a)) is int for a in axes)):
            owner = {word: own[word] for word in OWNERS if word in own}
            found[own[down], own[across]] = {"name": str(own.get("name", key)), **owner}
    return found


def is_a_picture(value: Any) -> bool:
    """Whether it is a board written as rows of text, on which most cells are still alike."""
    if not (isinstance(value, list | tuple) and len(value) > 2 and {*map(type, value)} == {str}):
        return False
    text = "".join(value)
    return (
        {*map(len, value)} == {len(value[0])}
        and len(value[0]) > 2
        and any(2 * text.count(letter) > len(text) for letter in set(text))
    )


def _span(numbers: Iterable[int]) -> range:
    return range(min(each := [*numbers]), max(each) + 1)


def _of_pairs(value: dict[Any, Any], keys: Sequence[Any]) -> Grid | None:
    if not all(type(key) is tuple and list(map(type, key)) == [int, int] for key in keys):
        return None
    down, across = map(_span, zip(*keys, strict=True))
    if (down.stop - down.start) * (across.stop - across.start) > MOST_CELLS:
        return None
    rows: list[list[tuple[Hashable, object]]] = [
        [((r, c), value.get((r, c))) for c in across] for r in down
    ]
    return Grid(rows, [*map(str, down)], [*map(str, across)])


def _of_squares(value: dict[Any, Any], keys: Sequence[Any], named: Iterable[str]) -> Grid | None:
    """As in chess, a1 is at the bottom left. Cards such as R7 and G2 start at no A."""
    if not all(type(key) is str and SQUARE.fullmatch(key) for key in keys):
        return None
    squares = [*keys, *filter(SQUARE.fullmatch, named)]
    files = [*map(chr, _span(ord(square[0]) for square in squares))]
    ranks = [*map(str, reversed(_span([1, *(int(square[1:]) for square in squares)])))]
    if files[0] not in "aA" or not 1 < len(files) < 20 or len(ranks) < 2:
        return None
    return Grid([[(f + r, value.get(f + r)) for f in files] for r in ranks], ranks, files)
