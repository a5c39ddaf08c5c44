"""The cells of an .xlsx workbook, as the text that a spreadsheet shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from explorer.formats.tables import SheetChoice
from explorer.formats.text import check_size
from explorer.text.wording import plain, unknown

Cells = dict[int, dict[int, str]]  # by row and column, both from 1


class _Parser(WorkSheetParser):  # type: ignore[misc]
    """Gives only the cells that the file stores. `iter_rows` would fill in the gaps between them,
    which takes a minute if a far-off cell is formatted."""

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        no_value = cell["value"] is None and element.get("t") != "str"
        if no_value and element.find(FORMULA_TAG) is not None:
            cell["data_type"] = "f"
        return cell


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # a damaged book fails in many ways
        raise ValueError(f"{name} is not a readable .xlsx workbook: {error}") from None


def read_workbook(
    data: bytes, name: str, unpacked_limit: int, choice: SheetChoice = None
) -> tuple[Cells, list[str], str]:
    """One sheet's cells, the names of the others that hold anything, and its file in the book.

    With no `choice` it is the sheet that was open when the book was saved, or else the first
    with a table.
    """
    with _reading(name):
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    check_size(unpacked, f"{name}, unpacked,", unpacked_limit)
    with _reading(name):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        used = [sheet for sheet in book.worksheets if any(_filled_rows(sheet))]
        shown = [sheet for sheet in used if sheet.sheet_state == "visible"]
        if isinstance(choice, str):
            shown = [sheet for sheet in used if plain(sheet.title) == plain(choice)]
        elif choice:
            shown.sort(key=lambda sheet: choice(sheet.title, _headings(sheet)))
        else:
            shown.sort(key=lambda sheet: sheet is not book.active)
        chosen = next(filter(_headings, shown), shown[0] if shown else None)
        rows = list(_filled_rows(chosen)) if chosen else []
        cells = {row[0].row: {cell.column: _text(cell) for cell in row} for row in rows}
    if isinstance(choice, str) and chosen is None:
        raise unknown(f"sheet of {name}:", choice, [sheet.title for sheet in used])
    for row in rows:
        if any(cell.data_type == "f" for cell in row):
            raise ValueError(
                f"{name}, row {row[0].row} has formulas with no stored values. "
                "Open the workbook in a spreadsheet, and save it again."
            )
    others = [sheet.title for sheet in used if sheet is not chosen]
    return cells, others, chosen._worksheet_path if chosen else ""


def _headings(sheet: Any) -> list[str]:
    """The first row of several cells."""
    return next(([_text(cell) for cell in row] for row in _filled_rows(sheet) if row[1:]), [])


def _filled_rows(sheet: Any) -> Iterator[list[Any]]:
    book = sheet.parent
    with sheet._get_source() as source:
        parser = _Parser(
            source, sheet._shared_strings, True, book.epoch, book._date_formats,
            book._timedelta_formats,
        )  # fmt: skip
        for _, row in parser.parse():
            if filled := [ReadOnlyCell(sheet, **cell) for cell in row if _is_filled(cell)]:
                yield filled


def _is_filled(cell: dict[str, Any]) -> bool:
    value = cell["value"]
    return cell["data_type"] == "f" or (value is not None and bool(str(value).strip()))


@lru_cache(maxsize=256)
def _shows_percent(number_format: str) -> bool:
    return "%" in re.sub(r'"[^"]*"|\\.', "", number_format)


def _text(cell: Any) -> str:
    if isinstance(cell.value, bool) or not isinstance(cell.value, int | float):
        return str(cell.value).removesuffix(" 00:00:00")
    percent = _shows_percent(cell.number_format or "")
    text = f"{cell.value * (100 if percent else 1):.15g}"
    # A fourth decimal, so that 1.234 can't be taken for a thousand and more.
    return text + "0" * (text[-4:-3] == ".") + "%" * percent
