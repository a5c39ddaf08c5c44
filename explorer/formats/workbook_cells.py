"""Replacing some cells of an .xlsx workbook. All else in it stays as it is.

openpyxl would write the book anew, without its pictures and its formulas' stored values.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.sax.saxutils import escape

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import coordinate_to_tuple, get_column_letter

ROW = re.compile(r"<((?:\w+:)?)row\b([^>]*?)(?:/>|>(.*?)</\1row>)", re.DOTALL)
CELL = re.compile(r"<((?:\w+:)?)c\b([^>]*?)(?:/>|>(.*?)</\1c>)", re.DOTALL)
FORMULA = re.compile(r"<(?:\w+:)?f[\s/>]")
BOOK = "xl/workbook.xml"
Place = tuple[int, int]  # a row, from 1, and a column, from 0


class Percent(NamedTuple):
    """A number for a cell that shows a % sign."""

    number: float


Content = str | int | float | bool | Percent


def formula_cells(data: bytes, part: str) -> set[Place]:
    xml = zipfile.ZipFile(io.BytesIO(data)).read(part).decode()
    return {
        (line, column)
        for line, row in _rows(xml)
        for column, cell in _cells(row[3] or "")
        if FORMULA.search(cell[3] or "")
    }


def replace_in_workbook(data: bytes, part: str, cells: Mapping[Place, Content]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for entry in old.infolist():
            content = old.read(entry)
            if entry.filename == part:
                content = _replaced(content.decode(), cells).encode()
            elif entry.filename == BOOK:
                content = _recalculating(content.decode()).encode()
            new.writestr(entry, content)
    return out.getvalue()


def _attribute(attributes: str, name: str) -> str | None:
    found = re.search(rf"""\s{name}\s*=\s*["']([^"']*)""", attributes)
    return found[1] if found else None


def _rows(xml: str) -> Iterator[tuple[int, re.Match[str]]]:
    line = 0
    for row in ROW.finditer(xml):
        line = int(_attribute(row[2], "r") or line + 1)
        yield line, row


def _cells(xml: str) -> Iterator[tuple[int, re.Match[str]]]:
    column = -1
    for cell in CELL.finditer(xml):
        address = _attribute(cell[2], "r")
        column = coordinate_to_tuple(address)[1] - 1 if address else column + 1
        yield column, cell


def _replaced(xml: str, cells: Mapping[Place, Content]) -> str:
    by_line: dict[int, dict[int, Content]] = {}
    for (line, column), value in cells.items():
        by_line.setdefault(line, {})[column] = value
    parts, read = [], 0
    for line, row in _rows(xml):
        if line in by_line:
            had = dict(_cells(row[3]))
            made = {column: cell[0] for column, cell in had.items()}
            for column, value in by_line[line].items():
                address = f"{get_column_letter(column + 1)}{line}"
                old = had[column][2] if column in had else ""
                made[column] = _cell(row[1], address, old, value)
            parts += [xml[read : row.start(3)], *(made[column] for column in sorted(made))]
            read = row.start(3) + max(cell.end() for cell in had.values())
    return "".join([*parts, xml[read:]])


def _cell(prefix: str, address: str, old: str, value: Content) -> str:
    """A cell in the style that it had. Text is stored as text, so it is never a formula."""
    style = _attribute(old, "s")
    if isinstance(value, Percent):
        formatted = style and _attribute(old, "t") in (None, "n")
        value = round(value.number / 100, 15) if formatted else f"{value.number}%"
    kind, inside = "n", f"<{prefix}v>{value}</{prefix}v>"
    if isinstance(value, bool):
        kind, inside = "b", f"<{prefix}v>{value:d}</{prefix}v>"
    elif isinstance(value, str):
        text = escape(ILLEGAL_CHARACTERS_RE.sub(" ", value))
        kind = "inlineStr"
        inside = f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'
    head = f'<{prefix}c r="{address}"' + (f' s="{style}"' if style else "")
    return f"{head}/>" if value == "" else f'{head} t="{kind}">{inside}</{prefix}c>'


def _recalculating(xml: str) -> str:
    """Ask the spreadsheet to work out the formulas afresh when it next opens the book."""
    xml = re.sub(r"""\sfullCalcOnLoad\s*=\s*["']\w*["']""", "", xml)
    return re.sub(r"<(\w+:)?calcPr\b", r'\g<0> fullCalcOnLoad="1"', xml)
