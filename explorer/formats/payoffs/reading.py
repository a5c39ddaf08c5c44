"""From a user's rows of text to a sheet: names, costs and payoffs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from explorer.formats.payoffs.cells import read_cells
from explorer.formats.payoffs.frame import Frame, find_frame
from explorer.formats.payoffs.names import TAG, key
from explorer.formats.payoffs.numbers import Cell, plain
from explorer.formats.payoffs.remarks import Remarks
from explorer.formats.payoffs.roles import CostColumn, Line, Roles, find_roles
from explorer.formats.tables import Row, Table
from explorer.matrix_games.matrix import MOST_OPTIONS
from explorer.matrix_games.sheet import Sheet, check_size
from explorer.matrix_games.units import POWERS
from explorer.text.wording import counted, quoted

VERSION = 1
LONGEST_NAME = 60
SAME_NAMES = ("symmetric", *POWERS)  # the models that need the same options on both sides


@dataclass(frozen=True)
class Hints:
    """What the user has said about a table, where its text leaves that open."""

    model: str | None = None
    decimal: str | None = None
    cost_column: CostColumn = None
    numbered: bool | None = None  # a first row or column of numbers holds names
    exact: bool = False  # we wrote its header, so every name there is an option's

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {self.decimal!r}.')


@dataclass(frozen=True)
class Reading:
    """A sheet, and how it was read. `with_cost` reads it again with one of `cost_choices`."""

    sheet: Sheet
    remarks: Remarks = field(default_factory=Remarks)
    cost_column: str = ""
    cost_choices: tuple[str, ...] = ()
    with_cost: Callable[[CostColumn], "Reading"] | None = None
    file: Path | None = None


def read_sheet(table: Table, title: str, hints: Hints) -> Reading:
    height, width = len(table.rows), max(len(row.cells) for row in table.rows)
    if height > 2 * MOST_OPTIONS:
        check_size(height, width)
    remarks = Remarks(passed_over=list(table.passed_over))
    frame = find_frame(table.rows, remarks, hints.numbered)
    if tag := TAG.fullmatch(plain(frame.corner)):
        if int(tag[2] or VERSION) > VERSION:
            raise ValueError(f"{title} was saved by a newer version of Rule Explorer.")
        hints = replace(hints, model=hints.model or tag[1])
        if tag[2]:
            hints = replace(hints, decimal=hints.decimal or ".", exact=True)
    return read_frame(frame, title, hints, remarks)


def read_frame(frame: Frame, title: str, hints: Hints, so_far: Remarks) -> Reading:
    remarks = Remarks([*so_far.notes], [*so_far.doubts], [*so_far.passed_over])
    grid = [_cells(row, frame.columns) for row in frame.body]
    roles = _roles(frame, grid, hints, remarks)
    if not roles.rows or not roles.columns:
        raise ValueError(f"{title} has no payoffs. It needs a row of numbers for each option.")
    check_size(len(roles.rows), len(roles.columns))
    down, across, cost = roles
    rows = _named([Cell(r.name, f"Row {frame.body[r.place].line}, column 1") for r in down])
    heads = _named([Cell(c.name, f"The header, column {c.place + 2}") for c in across])
    if order := _matching_order(rows, heads, plain if hints.exact else key):
        across, heads = [across[k] for k in order], rows
    # A side without names may take the other's.
    unnamed = len(rows) == len(heads) > 1 and not (frame.named_rows and frame.named_columns)
    names = rows if frame.named_rows else heads
    if unnamed and hints.model in SAME_NAMES:
        rows = heads = names
    overlap = set(map(key, rows)) & set(map(key, heads))
    if rows != heads and (hints.model in POWERS or (cost and not hints.model and overlap)):
        raise _unmatched(rows, heads)
    prices = []
    if cost and cost.kind == "column":
        prices = [grid[row.place][cost.place] for row in down]
    elif cost:
        if rows != heads:
            raise ValueError(f"{title} needs one column of costs, with a cost for each row.")
        prices = [grid[cost.place][column.place] for column in across]

    cells = [[grid[row.place][column.place] for column in across] for row in down]
    ours, theirs, costs = read_cells(cells, prices, hints.model, hints.decimal, remarks)
    strengths = cost and rows == heads and ours.min() >= 0
    usual = "general" if theirs is not None else "per-gold" if strengths else "zero-sum"
    sheet = Sheet(title, rows, heads, ours, hints.model or usual, costs, theirs)
    if unnamed and not cost and (square := replace(sheet, rows=names, columns=names)).symmetric:
        sheet = square
    remarks.notes[:0] = _outline(sheet, frame, cost)

    def with_cost(column: CostColumn) -> Reading:
        model = None if hints.model in POWERS and column is False else hints.model
        return read_frame(frame, title, replace(hints, cost_column=column, model=model), so_far)

    options = set(map(key, rows))
    choices = [name for name in frame.columns if name and key(name) not in options]
    choices = list(dict.fromkeys([cost.name, *choices] if cost else choices))
    return Reading(sheet, remarks, cost.name if cost else "", tuple(choices), with_cost)


def _roles(frame: Frame, grid: list[list[Cell]], hints: Hints, remarks: Remarks) -> Roles:
    texts = [[cell.text for cell in row] for row in grid]
    rows = [Line("row", i, row.cells[0], texts[i]) for i, row in enumerate(frame.body)]
    columns = [
        Line("column", j, name, [row[j] for row in texts]) for j, name in enumerate(frame.columns)
    ]
    if not rows or not columns:
        return Roles(rows, columns, None)
    said = hints.cost_column
    if hints.exact and said is None and frame.columns.count("Cost") > 1:
        said = "Cost"  # the costs, and then an option of that name
    lettered = not (frame.named_rows or frame.named_columns)
    return find_roles(rows, columns, said, hints.exact or lettered, remarks)


def _matching_order(
    rows: Sequence[str], columns: Sequence[str], loosely: Callable[[str], str]
) -> list[int]:
    """Where each row's own column is; or nothing, if the two sides differ."""
    for same in (str, plain, loosely):
        places = {same(name): k for k, name in enumerate(columns)}
        if len(places) == len(columns) and sorted(places) == sorted(map(same, rows)):
            return [places[same(name)] for name in rows]
    return []


def _outline(sheet: Sheet, frame: Frame, cost: Line | None) -> list[str]:
    same = (
        "the same options" if sheet.rows == sheet.columns else counted(len(sheet.columns), "column")
    )
    notes = [f"It has {counted(len(sheet.rows), 'row')} against {same}."]
    for kind, named in (("rows", frame.named_rows), ("columns", frame.named_columns)):
        if not named:
            lent = sheet.rows == sheet.columns and (frame.named_rows or frame.named_columns)
            given = "those of the other side" if lent else "letters"
            notes.append(f"The {kind} have no names, so they get {given}.")
    if cost:
        fee = "" if sheet.model in POWERS else ", which are fees taken off the payoffs"
        notes.append(f"The {cost.kind} {quoted(cost.name)} holds the costs{fee}.")
    return notes


def _cells(row: Row, columns: list[str]) -> list[Cell]:
    name, *cells = row.cells
    start = f"Row {row.line} ({name[:LONGEST_NAME]})" if name else f"Row {row.line}"
    if len(cells) > len(columns):
        raise ValueError(
            f'{start}, column {len(row.cells)}: "{cells[-1][:40]}" '
            f"is one cell too many. The table has {len(columns)} column(s) of numbers."
        )
    cells += [""] * (len(columns) - len(cells))
    return [
        Cell(cell, f"{start}, column {column[:LONGEST_NAME]}")
        for cell, column in zip(cells, columns, strict=True)
    ]


def _named(cells: list[Cell]) -> tuple[str, ...]:
    names: list[str] = []
    for cell in cells:
        name = " ".join(cell.text.split())
        if not name:
            raise ValueError(f"{cell.where} is empty. It needs the option's name.")
        if len(name) > LONGEST_NAME:
            raise cell.error(f"is longer than a name's limit of {LONGEST_NAME} letters.")
        if name in names:
            raise cell.error("is there twice. Give each option a name of its own.")
        names.append(name)
    return tuple(names)


def _unmatched(rows: Sequence[str], columns: Sequence[str]) -> ValueError:
    lone = [
        f'{kind} "{name}" has no {other}'
        for kind, other, names, rest in (
            ("row", "column", rows, columns),
            ("column", "row", columns, rows),
        )
        for name in names
        if key(name) not in map(key, rest)
    ]
    return ValueError(
        f"Strengths need the same names along both sides, but {', and '.join(lone[:2])}."
    )
