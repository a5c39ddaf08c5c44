"""Saving changed cells back into a designer's sheet."""

import re
from pathlib import Path

from explorer.engine.rules.card_lists import CardList, Cells
from explorer.engine.rules.card_rows import Value, cell_text, place_of
from explorer.formats.card_sheets.sources import SheetSource
from explorer.formats.tables import Table, is_workbook
from explorer.formats.text_cells import Figure, Place, replace_in_text
from explorer.system.saving import SHEET, write_whole
from explorer.text.wording import listed, quoted

PACKAGE = Path(__file__).resolve().parents[2]
SIGNS = re.compile(r"[-−+]?([$€£¥₩₹\\] ?)?[-−]?[\d.,' ]*\d( ?[%$€£¥円点])?")


def why_not_saved(cards: CardList) -> str:
    """Why a list's changes can't be saved, or nothing."""
    if cards.path is None:
        return "These cards were not read from a file, so there is no sheet to save them in."
    if cards.path.resolve().is_relative_to(PACKAGE):
        return (
            f"{cards.title} comes with Rule Explorer. To save changes, make a copy of the game "
            "with: rule-explorer new NAME --like GAME"
        )
    return ""


def save_cells(cards: CardList, cells: Cells | None = None) -> CardList:
    """Write these cells, by default `cards.changes`, and return the sheet as it then is.

    Whatever else has been edited in the sheet meanwhile stays. If one cell can't be saved, none is.
    """
    if problem := why_not_saved(cards):
        raise ValueError(problem)
    source = cards.source
    assert isinstance(source, SheetSource) and source.path
    cells = cards.changes if cells is None else cells
    data = source.data()
    now = source.decode(data)
    wanted = now.with_cells(cells)
    if not wanted.changes:
        return now
    _refuse_clashes(cards.sheet, wanted)
    table = source.table(data)
    values = {
        _place(now, table, name, column): value
        for name, row in wanted.changes.items()
        for column, value in row.items()
    }
    if is_workbook(data):
        new = _workbook(data, table, wanted, values)
    else:
        texts = {place: _text(table, place, value, source) for place, value in values.items()}
        new = replace_in_text(data, now.title, table.places.separator, texts, source.encoding)
    try:
        problem = "" if source.decode(new) == wanted else "It would read back with other values."
    except ValueError as error:
        problem = f"It would not read back: {error}"
    if problem:
        raise ValueError(f"{now.title} was left as it is. {problem}")
    write_whole(source.path, new, SHEET)
    return source.decode(new)


def waiting_formulas(cards: CardList) -> str:
    """After a save: which columns have formulas, whose values only a spreadsheet can renew."""
    source = cards.source
    assert isinstance(source, SheetSource)
    if not is_workbook(data := source.data()):
        return ""
    from explorer.formats.workbook_cells import formula_cells

    table = source.table(data)
    lines = {row._line for row in cards.values()}
    used = {column for line, column in formula_cells(data, table.places.part) if line in lines}
    headings = zip(table.places.columns, cards.header.headings.values(), strict=False)
    names = [heading for column, heading in headings if column in used]
    return bool(names) * (
        f"The formulas under {listed(names)} keep their old values until you open "
        f"{cards.title} in a spreadsheet and save it."
    )


def _place(cards: CardList, table: Table, name: str, column: str) -> Place:
    return cards[name]._line, table.places.columns[1 + cards.columns.index(column)]


def _refuse_clashes(read: CardList, wanted: CardList) -> None:
    for name, cells in wanted.changes.items():
        row, was = wanted.sheet[name], vars(read[name]) if name in read else {}
        for column in cells:
            if was.get(column, row[column]) != row[column]:
                raise ValueError(
                    f"{place_of(row)}, column {column} has been changed to {quoted(row[column])} "
                    "since it was read, so nothing was saved. Load the game again."
                )


def _column(table: Table, place: Place) -> dict[int, str]:
    """The filled cells below the headings in this place's column, by line."""
    n = table.places.columns.index(place[1])
    return {line: cells[n] for line, cells in table.rows[1:] if any(cells[n : n + 1])}


def _signs(table: Table, place: Place) -> tuple[str, str]:
    """What stands before and after the digits: in the cell, or if it is blank, in its column."""
    column = _column(table, place)
    found = SIGNS.fullmatch(column.get(place[0]) or [*column.values(), ""][0])
    return (found[1] or "", found[2] or "") if found else ("", "")


def _text(table: Table, place: Place, value: Value, source: SheetSource) -> str:
    """A value, spelled as the sheet spells such values."""
    if isinstance(value, str | bool):
        return cell_text(value)
    digits = repr(abs(value))
    digits += "0" * bool(re.search(r"\.\d{3}$", digits))  # 1.234 could be taken for a thousand
    if isinstance(value, float) and (source.decimal or _decimal_mark(table)) == ",":
        digits = digits.replace(".", ",")
    before, after = _signs(table, place)
    return Figure(f"{'-' * (value < 0)}{before}{digits}{after}")


def _decimal_mark(table: Table) -> str:
    cells = (cell for row in table.rows for cell in row.cells if SIGNS.fullmatch(cell))
    marks = (found[1] for cell in cells if (found := re.search(r"([.,])(?!\d{3}\b)\d", cell)))
    return next(marks, "," if table.places.separator == ";" else ".")


def _workbook(data: bytes, table: Table, wanted: CardList, values: dict[Place, Value]) -> bytes:
    from explorer.formats.workbook_cells import Content, Percent, formula_cells, replace_in_workbook

    formulas = formula_cells(data, table.places.part)
    for name, cells in wanted.changes.items():
        for column in cells:
            if _place(wanted, table, name, column) in formulas:
                raise ValueError(
                    f"{place_of(wanted[name])}, column {column} holds a formula, so nothing was "
                    "saved. Change that cell in a spreadsheet."
                )
    contents: dict[Place, Content] = {}
    for place, value in values.items():
        in_percent = not isinstance(value, str | bool) and "%" in _signs(table, place)[1]
        contents[place] = Percent(float(value)) if in_percent else value
    return replace_in_workbook(data, table.places.part, contents)
