"""A sheet from whatever the user has: a shipped table's id, a file, a paste or Python data."""

from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from explorer.formats.payoffs.numbers import is_number
from explorer.formats.payoffs.reading import letters, named_sheet, read_sheet
from explorer.formats.tables import Row, decode_table, parse_table, read_table
from explorer.matrix_games.matrix import matrix
from explorer.matrix_games.sheet import MOST_OPTIONS, Sheet, check_size
from explorer.matrix_games.shipped import SHIPPED
from explorer.matrix_games.units import POWERS
from explorer.text.wording import unknown

MAX_BYTES = 2**19
TYPED = "Your table"


def from_text(text: str, model: str | None = None, decimal: str | None = None) -> Sheet:
    return read_sheet(parse_table(text, TYPED, MAX_BYTES, spaces=True), TYPED, model, decimal)


def from_upload(data: bytes, name: str) -> Sheet:
    return read_sheet(decode_table(data, name, MAX_BYTES, spaces=True), name)


def sheet_of(source: Any, decimal: str | None = None, **changes: Any) -> Sheet:
    # With costs still to come, the model that needs them has to wait.
    model = changes.get("model")
    if changes.get("costs") is not None and model in POWERS:
        model = "plain"
    return _read(source, model, decimal).change(**changes)


def _read(source: Any, model: str | None, decimal: str | None) -> Sheet:
    if isinstance(source, Sheet):
        return source
    if isinstance(source, str) and ("\n" in source or "\r" in source):
        return from_text(source, model, decimal)
    if isinstance(source, str) and source in SHIPPED:
        return SHIPPED[source]
    if isinstance(source, str | PathLike):
        path = Path(source)
        if isinstance(source, str) and not path.suffix and not path.is_file():
            raise unknown("table", source, SHIPPED)
        return read_sheet(read_table(path, MAX_BYTES, spaces=True), path.name, model, decimal)
    return _from_data(source, model)


def _from_data(data: Any, model: str | None) -> Sheet:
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
        return _from_numbers(data, model)
    body = [Row(n, [str(name), *map(_text, row)]) for n, (name, row) in enumerate(lines, 1)]
    return named_sheet(list(map(str, heads)), body, TYPED, model, ".")


def _text(cell: Any) -> str:
    return f"({', '.join(map(str, cell))})" if isinstance(cell, tuple | list) else str(cell)


def _from_numbers(data: Any, model: str | None) -> Sheet:
    try:
        paired = not isinstance(data[0][0], str) and all(len(c) == 2 for row in data for c in row)
    except (TypeError, LookupError):
        paired = False
    sides = [[[cell[k] for cell in row] for row in data] for k in (0, 1)] if paired else [data]
    ours, *theirs = (matrix(side, MOST_OPTIONS) for side in sides)
    rows, columns = map(letters, ours.shape)
    model = model or ("general" if paired else "zero-sum")
    return Sheet(TYPED, rows, columns, ours, model, their_cells=theirs[0] if paired else None)
