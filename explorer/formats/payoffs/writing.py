"""A sheet as rows for a spreadsheet, or as text to edit. Both read back as the same table."""

from contextlib import suppress
from math import isfinite
from pathlib import Path

from explorer.formats.payoffs.names import FINDINGS, TAG
from explorer.formats.payoffs.reading import VERSION
from explorer.formats.tables import Cell, csv_bytes, read_table, xlsx_bytes
from explorer.matrix_games.dominance import duplicates, removals
from explorer.matrix_games.equilibria import balances
from explorer.matrix_games.prices import price_ranges
from explorer.matrix_games.sheet import Sheet
from explorer.text.tables import aligned


def _exact(number: float) -> str:
    text = f"{number + 0.0:.15g}"
    return text + "0" * (text[-4:-3] == "." and "e" not in text)  # 1.125 might be a thousand


def table_rows(sheet: Sheet, corner: str) -> list[list[Cell]]:
    priced = sheet.costs is not None
    rows: list[list[Cell]] = [[corner, *["Cost"] * priced, *sheet.columns]]
    for i, name in enumerate(sheet.rows):
        cells = sheet.cells[i].tolist()
        if sheet.their_cells is not None:
            pairs = zip(cells, sheet.their_cells[i], strict=True)
            cells = [f"({_exact(ours)}, {_exact(theirs)})" for ours, theirs in pairs]
        rows.append([name, *[float(sheet.prices[i])] * priced, *cells])
    return rows


def sheet_text(sheet: Sheet) -> str:
    """Columns lined up between semicolons. The corner names the model."""

    def written(cell: Cell) -> str:
        if not isinstance(cell, str):
            return _exact(cell or 0)
        return '"' + cell.replace('"', '""') + '"' if set(cell) & set(';"') else cell

    rows = [[written(cell) for cell in row] for row in table_rows(sheet, sheet.model)]
    return "\n".join(aligned(rows, right=range(len(rows[0])), gap="; "))


def verdicts(sheet: Sheet) -> list[str]:
    """For each row, why it is of no use, if it isn't."""
    found = {
        step.option: f"{'Strictly' if step.strict else 'Weakly'} dominated (step {number})"
        for number, step in enumerate(removals(sheet), 1)
        if step.side != "column"
    }
    for group in duplicates(sheet):
        for name in group.options[1:] if group.side != "column" else ():
            found.setdefault(name, f"Same as {group.options[0]}")
    return [found.get(name, "") for name in sheet.rows]


def sheet_bytes(sheet: Sheet, suffix: str) -> bytes:
    """The table, and beside each row what was found about it."""
    if suffix.lower() not in (".xlsx", ".csv"):
        raise ValueError("A table is saved as .xlsx or .csv: end the file's name with one of them.")
    found: list[list[Cell]] = [[None, verdict, None, None] for verdict in verdicts(sheet)]
    with suppress(ValueError):  # too large to solve; the table is still worth saving
        best = balances(sheet)
        for line, share, (low, high) in zip(found, best.found[0].row, best.row_range, strict=True):
            line[0] = round(float(share), 6)
            if low < high:
                line[1] = f"Not unique: {low:.1%} to {high:.1%}. {line[1]}".strip()
    with suppress(ValueError):  # prices play no part
        for line, prices in zip(found, price_ranges(sheet), strict=True):
            ends = (prices.low, prices.high)
            line[2:] = [float(f"{end:.6g}") if isfinite(end) else None for end in ends]
    rows = table_rows(sheet, f"{sheet.model} v{VERSION}")
    rows[0] += FINDINGS
    for row, line in zip(rows[1:], found, strict=True):
        row += line
    return xlsx_bytes(rows) if suffix.lower() == ".xlsx" else csv_bytes(rows)


def check_replaceable(path: Path, source: Path | None) -> None:
    """A workbook, or the file that a table came from, is replaced only if it is an export."""
    if not path.is_file() or not path.stat().st_size:
        return
    is_source = bool(source and source.exists() and path.samefile(source))
    if not is_source and path.suffix.lower() != ".xlsx":
        return
    lost = "what it holds"
    with suppress(ValueError):
        rows, passed_over, _ = read_table(path)
        lost = "; ".join(passed_over) or lost
        if not passed_over and (tag := TAG.fullmatch(rows[0].cells[0])) and tag[2]:
            return
    raise ValueError(f"Saving over {path.name} would lose {lost}. Give the table another name.")
