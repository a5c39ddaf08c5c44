"""A sheet from whatever the user has: a shipped table's id, a file, a paste or Python data."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from explorer.formats.payoffs.frame import Frame, letters
from explorer.formats.payoffs.gambit import is_gambit, read_gambit
from explorer.formats.payoffs.numbers import is_number
from explorer.formats.payoffs.reading import Hints, Reading, read_frame, read_sheet
from explorer.formats.payoffs.remarks import Remarks
from explorer.formats.payoffs.roles import CostColumn
from explorer.formats.tables import MAX_BYTES, Row, decode_table, is_workbook, parse_table
from explorer.formats.text import check_size as check_bytes
from explorer.formats.text import decode_text, read_bytes
from explorer.matrix_games.matrix import MOST_OPTIONS, matrix
from explorer.matrix_games.sheet import Sheet, check_size
from explorer.matrix_games.shipped import SHIPPED
from explorer.matrix_games.units import POWERS
from explorer.text.wording import unknown

TYPED = "Your table"


def from_text(text: str, title: str, hints: Hints) -> Reading:
    if is_gambit(text):
        check_bytes(len(text), title, MAX_BYTES)
        return read_gambit(text, title)
    return read_sheet(parse_table(text, title, spaces=True), title, hints)


def from_bytes(data: bytes, title: str, hints: Hints, encoding: str | None = None) -> Reading:
    if is_workbook(data):
        return read_sheet(decode_table(data, title), title, hints)
    return from_text(decode_text(data, title, MAX_BYTES, encoding), title, hints)


def reading_of(
    source: Any,
    decimal: str | None = None,
    encoding: str | None = None,
    cost_column: CostColumn = None,
    **changes: Any,
) -> Reading:
    # With costs still to come, the model that needs them has to wait.
    model = changes.get("model")
    if changes.get("costs") is not None and model in POWERS:
        model = "plain"
    reading = _read(source, Hints(model, decimal, cost_column), encoding)
    if cost_column is not None and (isinstance(source, Reading) or not reading.with_cost):
        raise ValueError("cost_column is for a file or a text with a header. Give this one costs=.")
    return replace(reading, sheet=reading.sheet.change(**changes)) if changes else reading


def _read(source: Any, hints: Hints, encoding: str | None) -> Reading:
    if isinstance(source, Reading):
        return source
    if isinstance(source, str) and ("\n" in source or "\r" in source):
        return from_text(source, TYPED, hints)
    if isinstance(source, str) and source in SHIPPED:
        return Reading(SHIPPED[source])
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if isinstance(source, str) and not path.suffix and not path.is_file():
            raise unknown("table", source, SHIPPED)
        reading = from_bytes(read_bytes(path, MAX_BYTES), path.name, hints, encoding)
        return replace(reading, file=path.resolve())
    return _from_data(source, hints)


def _from_data(data: Any, hints: Hints) -> Reading:
    """Lists or an array of numbers or of pairs; a dict of rows by name; or a DataFrame."""
    if hasattr(data, "columns"):
        if max(data.shape) > 2 * MOST_OPTIONS:
            check_size(*data.shape)
        if data.size and data.index.dtype.kind == "i" and not is_number(str(data.iloc[0, 0])):
            data = data.set_index(data.columns[0])
        heads, lines = list(data.columns), list(zip(data.index, data.to_numpy(), strict=True))
    elif isinstance(data, Mapping):
        if not all(isinstance(row, Collection) for row in data.values()):
            raise ValueError('Give each name its row of numbers: {"Rock": [0, -1, 1], ...}.')
        width = max(map(len, data.values()), default=0)
        if max(len(data), width) > 2 * MOST_OPTIONS:
            check_size(len(data), width)
        heads = list(data if width == len(data) else letters(width))
        if all(isinstance(row, Mapping) for row in data.values()):
            heads = list(dict.fromkeys(key for row in data.values() for key in row))
            data = {name: [row.get(key, "") for key in heads] for name, row in data.items()}
        lines = list(data.items())
    else:
        return Reading(_from_numbers(data, hints.model))
    body = [Row(n, [str(name), *map(_text, row)]) for n, (name, row) in enumerate(lines, 1)]
    frame = Frame("", list(map(str, heads)), body)
    return read_frame(frame, TYPED, replace(hints, decimal="."), Remarks())


def _text(cell: Any) -> str:
    return f"({', '.join(map(str, cell))})" if isinstance(cell, tuple | list) else str(cell)


def _from_numbers(data: Any, model: str | None) -> Sheet:
    try:
        paired = not isinstance(data[0][0], str) and all(len(c) == 2 for row in data for c in row)
    except (TypeError, LookupError):
        paired = False
    sides = [[[cell[k] for cell in row] for row in data] for k in (0, 1)] if paired else [data]
    ours, *theirs = (matrix(side) for side in sides)
    rows, columns = map(letters, ours.shape)
    model = model or ("general" if paired else "zero-sum")
    return Sheet(TYPED, rows, columns, ours, model, their_cells=theirs[0] if paired else None)
