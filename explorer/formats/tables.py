"""The one reader and writer of users' tables: CSV, TSV, xlsx or a paste."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Any, NamedTuple

from explorer.formats.text import check_size, decode_text, read_bytes
from explorer.text.wording import FORMULA, as_text

MAX_BYTES = 4 * 2**20
MAX_ROWS, MAX_COLUMNS = 20_000, 256
SEPARATORS = "\t;,|，；"  # a tie goes to the earlier, so that decimal commas stay in their cells
Cell = str | int | float | None


class Row(NamedTuple):
    """A row's line in its file, from 1, and its cells as trimmed text."""

    line: int
    cells: list[str]


def read_table(
    path: str | PathLike[str], limit: int = MAX_BYTES, *, spaces: bool = False
) -> list[Row]:
    """The rows from the header down, without titles, empty rows or empty columns.

    Empty cells at the end of a row are dropped. With `spaces`, a text with no separator
    is split at its spaces.
    """
    return decode_table(read_bytes(path, limit), str(path), limit, spaces=spaces)


def decode_table(
    data: bytes, name: str, limit: int = MAX_BYTES, *, spaces: bool = False
) -> list[Row]:
    """The same, for bytes that came by upload."""
    check_size(len(data), name, limit)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"{name} is an old or locked Excel file. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return _tidy(_sheet_rows(data, name, limit), name)
    return parse_table(decode_text(data, name, limit), name, limit, spaces=spaces)


def parse_table(
    text: str, name: str = "The table", limit: int = MAX_BYTES, *, spaces: bool = False
) -> list[Row]:
    """The same, for a paste."""
    check_size(len(text), name, limit)
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()
    if lines and (stated := re.fullmatch(r'"?sep=([^"\n])"?\s*', lines[0])):
        separator, lines[0] = stated[1], "\n"
    else:
        sample = [line for line in lines[:500] if line.strip()][:50]
        separator = max(SEPARATORS, key=lambda each: _fit(sample, each))
        if spaces and not _fit(sample, separator):
            return _tidy((Row(n, line.split()) for n, line in enumerate(lines, 1)), name)
    return _tidy(_text_rows(lines, separator, name), name)


def _fit(lines: list[str], separator: str) -> int:
    """How many rows the separator splits, and how many of those alike."""
    try:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator) if row[1:])
    except csv.Error:
        return 0
    return widths.total() + max(widths.values(), default=0)


def _text_rows(lines: list[str], separator: str, name: str) -> Iterator[Row]:
    # The last line shows whether a quotation was left open, and swallowed the rest.
    reader = csv.reader([*lines, "\n", "end"], delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if line > len(lines):
                return
            if reader.line_num > len(lines):
                raise ValueError(f"{name}, line {line}: a quotation mark is never closed.")
            yield Row(line, [c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"{name}, line {line}: {error}.") from None


def _sheet_rows(data: bytes, name: str, limit: int) -> list[Row]:
    """The sheet that was open when the book was saved, or else the first with a table."""
    import openpyxl

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        rows: list[Row] = []
        if unpacked <= 4 * limit:
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
                for sheet in sorted(shown, key=lambda sheet: sheet is not book.active):
                    sheet.reset_dimensions()
                    found = zip(range(1, MAX_ROWS + 2), sheet.iter_rows(), strict=False)
                    here = [Row(n, [_cell_text(cell) for cell in row]) for n, row in found]
                    if any(_filled(row) > 1 for row in here):
                        return here
                    rows = rows or here
    except Exception as error:  # a damaged book fails in many ways
        raise ValueError(f"{name} is not a readable .xlsx workbook: {error}") from None
    check_size(unpacked, f"{name}, unpacked,", 4 * limit)
    return rows


def _cell_text(cell: Any) -> str:
    if isinstance(cell.value, bool) or not isinstance(cell.value, int | float):
        return "" if cell.value is None else str(cell.value).removesuffix(" 00:00:00")
    percent = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format or "")
    text = f"{cell.value * (100 if percent else 1):.15g}"
    # A fourth decimal, so that 1.234 can't be taken for a thousand and more.
    return text + "0" * bool(re.search(r"\.\d{3}$", text)) + "%" * percent


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _tidy(found: Iterable[Row], name: str) -> list[Row]:
    rows = []
    for row in found:
        cells = [cell.strip() for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise ValueError(f"{name}, line {row.line}: more than {MAX_COLUMNS} columns.")
        if cells and row.line > MAX_ROWS:
            raise ValueError(f"{name} is longer than the limit of {MAX_ROWS:,} lines.")
        if cells:
            rows.append(Row(row.line, cells))
    if not rows:
        raise ValueError(f"{name} is empty.")
    # A title is one cell that stands no further right than the table's first column.
    wide = next((n for n, row in enumerate(rows) if _filled(row) > 1), 0)
    left = min(next(n for n, cell in enumerate(row.cells) if cell) for row in rows[wide:])
    corner = wide and len(rows[wide - 1].cells) == len(rows[wide].cells) == left + 2
    rows = rows[wide - 1 if corner else wide :]
    used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
    return [Row(line, [cells[n] for n in used if n < len(cells)]) for line, cells in rows]


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """A CSV file, with the mark that makes Excel read it as UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows([as_text(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def xlsx_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """A workbook of one sheet, in which every text is stored as text."""
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, out = openpyxl.Workbook(), io.BytesIO()
    for down, row in enumerate(rows, 1):
        for across, value in enumerate(row, 1):
            cell = book.active.cell(down, across)
            if isinstance(value, str):
                cell.value, cell.data_type = ILLEGAL_CHARACTERS_RE.sub(" ", value), "s"
                cell.quotePrefix = bool(FORMULA.match(value))
            else:
                cell.value = value
    book.save(out)
    return out.getvalue()
