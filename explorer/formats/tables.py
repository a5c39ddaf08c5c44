"""The one reader and writer of users' tables: CSV, TSV, xlsx or a paste."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, NamedTuple

from explorer.formats.text import check_size, decode_text, read_bytes
from explorer.text.wording import FORMULA, as_text, quoted

MAX_BYTES = 4 * 2**20
MAX_ROWS, MAX_COLUMNS = 20_000, 256
SEPARATORS = "\t;,|，；"  # a tie goes to the earlier, so that decimal commas stay in their cells
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
FENCE = re.compile(r"```\w*\s*")  # as around a table copied from a chat
Cell = str | int | float | None
# One of a workbook's sheets: its title, or a rank from a title and headings. The least is read.
SheetChoice = str | Callable[[str, list[str]], int] | None


class Row(NamedTuple):
    """A row's line in its file, from 1, and its cells as trimmed text."""

    line: int
    cells: list[str]

    def __str__(self) -> str:
        return f"line {self.line}, {quoted(', '.join(filter(None, self.cells)))}"


class Places(NamedTuple):
    """Where a table's cells stand in its file."""

    columns: Sequence[int] = ()  # each column's place there, from 0
    separator: str = ""  # of a text
    widths: Mapping[int, int] = {}  # how many cells each line of a text has, empty ones too
    part: str = ""  # of a workbook: the sheet's file within it


class Table(NamedTuple):
    """The rows from the header down, and in words what else the file holds."""

    rows: list[Row]
    passed_over: list[str]
    places: Places = Places()


def passed_over_text(parts: Sequence[str]) -> str:
    return f"Passed over: {'; '.join(parts)}."


def read_table(path: str | PathLike[str], encoding: str | None = None) -> Table:
    """Without titles, empty rows, empty columns or empty cells at the end of a row."""
    return decode_table(read_bytes(path, MAX_BYTES), str(path), encoding)


def decode_table(
    data: bytes, name: str, encoding: str | None = None, sheet: SheetChoice = None
) -> Table:
    """The same, for bytes that came by upload. `sheet` chooses one of a workbook's."""
    if is_workbook(data):
        return _workbook_table(data, name, sheet)
    return parse_table(decode_text(data, name, MAX_BYTES, encoding), name)


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def _workbook_table(data: bytes, name: str, sheet: SheetChoice) -> Table:
    from explorer.formats.workbooks import read_workbook

    check_size(len(data), name, MAX_BYTES)
    if data.startswith(OLD_EXCEL):
        raise ValueError(f"{name} is an old or locked Excel file. Save it as .xlsx or CSV.")
    if b"application/vnd.oasis.opendocument" in data[:200]:
        raise ValueError(f"{name} is an OpenDocument file. Save it as .xlsx or CSV.")
    cells, other_sheets, part = read_workbook(data, name, 4 * MAX_BYTES, sheet)
    for line, row in cells.items():
        _check_place(line, max(row), name)
    rows, titles, places = _tidy(
        (Row(n, [row.get(k + 1, "") for k in range(max(row))]) for n, row in cells.items()), name
    )
    others = (f"the sheet {quoted(title)}" for title in other_sheets)
    return Table(rows, [*others, *titles], places._replace(part=part, widths={}))


def parse_table(text: str, name: str = "The table", *, spaces: bool = False) -> Table:
    """The same, for a paste. With `spaces`, a text with no separator is split at its spaces."""
    check_size(len(text), name, MAX_BYTES)
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()
    lines = ["\n" if FENCE.fullmatch(line) else line for line in lines]
    if lines and (stated := re.fullmatch(r'"?sep=([^"\n])"?\s*', lines[0])):
        separator, lines[0] = stated[1], "\n"
    else:
        sample = [line for line in lines[:500] if line.strip()][:50]
        separator = max(SEPARATORS, key=lambda each: _fit(sample, each))
        if spaces and not _fit(sample, separator):
            return _tidy((Row(n, line.split()) for n, line in enumerate(lines, 1)), name)
    return _tidy(_text_rows(lines, separator, name), name, separator)


def frame_table(frame: Any, name: str) -> Table:
    """The same, for a DataFrame. An index of names is its first column."""
    _check_place(len(frame), len(frame.columns), name)
    if frame.index.name is not None or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(names=frame.index.name or "", allow_duplicates=True)
    cells = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
    lines = enumerate([frame.columns, *cells], 1)
    return _tidy((Row(n, list(map(str, row))) for n, row in lines), name)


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
            spanned = lines[line - 1 : reader.line_num]
            if reader.line_num > len(lines) or _swallows_rows(spanned, separator, len(cells)):
                raise ValueError(
                    f"{name}, line {line}: a quotation mark is never closed. "
                    "Close it, or take it out."
                )
            yield Row(line, [c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"{name}, line {line}: {error}.") from None


def _swallows_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether one row's several lines are really rows, joined by two stray quotation marks."""
    if len(lines) == 1:
        return False
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return width > 1 and all(line.count(separator) == width - 1 for line in lines if line.strip())


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _check_place(line: int, column: int, name: str) -> None:
    if column > MAX_COLUMNS:
        raise ValueError(f"{name}, line {line}: more than {MAX_COLUMNS} columns.")
    if line > MAX_ROWS:
        raise ValueError(f"{name} reaches line {line:,}, past the limit of {MAX_ROWS:,} lines.")


def _tidy(found: Iterable[Row], name: str, separator: str = "") -> Table:
    rows, widths = [], {}
    for row in found:
        cells = [cell.strip() for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            _check_place(row.line, len(cells), name)
            rows.append(Row(row.line, cells))
            widths[row.line] = len(row.cells)
    if not rows:
        raise ValueError(f"{name} is empty.")
    # A title is one cell that stands no further right than the table's first column.
    wide = next((n for n, row in enumerate(rows) if _filled(row) > 1), 0)
    left = min(next(n for n, cell in enumerate(row.cells) if cell) for row in rows[wide:])
    corner = wide and len(rows[wide - 1].cells) == len(rows[wide].cells) == left + 2
    top = wide - 1 if corner else wide
    places = Places(_used_columns(rows[top:]), separator, widths if separator else {})
    return Table(without_empty_columns(rows[top:]), list(map(str, rows[:top])), places)


def _used_columns(rows: list[Row]) -> list[int]:
    return sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})


def without_empty_columns(rows: list[Row]) -> list[Row]:
    used = _used_columns(rows)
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
