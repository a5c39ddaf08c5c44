"""A table's rows as a card list. Every error names its row and its column."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from typing import Any

from explorer.engine.rules.card_lists import RECORDED, CardList, Source
from explorer.engine.rules.card_rows import MAX_CELL, Value, column_key, kind_of
from explorer.formats.card_sheets.columns import Where, holds_numbers, numbers, words
from explorer.formats.tables import MAX_COLUMNS, MAX_ROWS, Row, Table
from explorer.text.wording import listed, plain, quoted

NAMES = {"name", "card", "card name", "title", "名前", "カード", "カード名", "名称"}
TOTALS = {"total", "totals", "sum", "grand total", "average", "合計", "総計", "平均"}


def list_from_table(
    table: Table,
    title: str,
    source: Source,
    text: Collection[str] = (),
    decimal: str | None = None,
) -> CardList:
    head, *body = _from_headings(table.rows)
    headings = _headings(head, title)
    body = _cards(body, headings, title)
    keys = list(map(column_key, headings))
    if strangers := [name for name in text if column_key(name) not in keys]:
        raise ValueError(
            f"{title}, row {head.line} has no column {quoted(strangers[0])}. "
            f"Its columns are {listed(keys)}."
        )
    as_text = {keys[0], *map(column_key, text)}

    def where(column: int, place: int) -> str:
        row = body[place]
        return f"{title}, row {row.line} ({row.cells[0]}), column {headings[column]}"

    values: dict[str, Sequence[Value]] = {}
    numeric: dict[str, Any] = {}
    for n, key in enumerate(keys):
        cells = [row.cells[n] if n < len(row.cells) else "" for row in body]
        if len(longest := max(cells, key=len)) > MAX_CELL:
            raise ValueError(f"{where(n, cells.index(longest))} is over {MAX_CELL:,} characters.")
        if key in as_text:
            values[key] = cells
        elif holds_numbers(key, cells):
            numeric[key] = cells, partial(where, n)
            _check_gaps(table, body, n, partial(where, n))
        else:
            values[key] = words(cells, partial(where, n))
    values |= numbers(numeric, decimal)
    cards = zip(*(values[key] for key in keys), strict=True)
    return CardList.of(title, headings, zip((r.line for r in body), cards, strict=True), source)


def _from_headings(rows: list[Row]) -> list[Row]:
    """Without the titles of a few cells, such as a name and a date, above a wider table."""
    filled = [sum(map(bool, row.cells)) for row in rows[:40]]
    for n, row in enumerate(rows[:10]):
        if plain(row.cells[0]) in NAMES and filled[n] > max(filled[:n], default=0):
            return rows[n:]
    return rows


def _check_gaps(table: Table, body: list[Row], column: int, where: Where) -> None:
    """A blank number is 0. But where all others have one, a row cut short is likelier a slip."""
    short = [n for n, row in enumerate(body) if len(row.cells) <= column]
    if len(short) * 2 >= len(body) or not all(all(r.cells[column : column + 1]) for r in body):
        return
    for place in short:
        row, width = body[place], table.places.widths.get(body[place].line)
        if len(row.cells) == 1 and len(table.places.columns) > 2:
            raise ValueError(
                f"{where(place)} is empty, and so is the rest of the row. If this is a card, "
                "write 0 there. If it is a heading or a remark, begin it with #."
            )
        if len(short) == 1 and width is not None and width <= table.places.columns[column]:
            raise ValueError(
                f"{where(place)} is missing, since the row has too few cells. Give it one for "
                "each column."
            )


def _headings(head: Row, title: str) -> list[str]:
    headings = [" ".join(cell.split()) for cell in head.cells]
    headings[0] = headings[0] or "name"
    numbered = sum(map(str.isdecimal, headings[1:])) * 2 >= max(1, len(headings) - 1)
    if numbered and plain(headings[0]) not in NAMES:
        raise ValueError(f"{title}, row {head.line} holds numbers. Put a row of headings first.")
    seen: dict[str, int] = {}
    for n, heading in enumerate(headings, 1):
        where = f"{title}, row {head.line}, column {n}"
        if not heading:
            raise ValueError(f"{where} has no heading. Give it one.")
        if (first := seen.setdefault(column_key(heading), n)) != n:
            raise ValueError(f"{where}: {quoted(heading)} is also the heading of column {first}.")
    return headings


def _ends_in_sums(body: list[Row]) -> bool:
    """Whether the last row has no name, and only the sums of the two or more rows above it."""
    if body[-1].cells[0].strip() or len(body) < 3:
        return False
    columns = zip_longest(*(row.cells for row in body), fillvalue="")
    with suppress(ValueError):
        filled = ([float(cell or 0) for cell in column] for column in columns if column[-1])
        return all(math.isclose(sum(above), last) for *above, last in filled)
    return False


def _cards(body: list[Row], headings: list[str], title: str) -> list[Row]:
    """Without remarks, repeated headings and a closing row of totals."""
    head = list(map(plain, headings))
    body = [
        row
        for row in body
        if not (len(row.cells) == 1 and row.cells[0].startswith(("#", "//", "※")))
        and not (plain(row.cells[0]) == head[0] and list(map(plain, row.cells)) == head)
    ]
    while len(body) > 1 and (plain(body[-1].cells[0]).rstrip(":") in TOTALS or _ends_in_sums(body)):
        body.pop()
    if not body:
        raise ValueError(f"{title} has headings but no cards.")
    lines: dict[str, int] = {}
    for row in body:
        name = row.cells[0] = " ".join(row.cells[0].split())
        where = f"{title}, row {row.line}"
        if not name:
            raise ValueError(f"{where}, column {headings[0]} is empty. Give the card a name.")
        if (first := lines.setdefault(plain(name), row.line)) != row.line:
            raise ValueError(
                f"{where}, column {headings[0]}: {quoted(name)} is already the name in row "
                f"{first}. Give each card a name of its own, and its copies in a column 'count'."
            )
        if len(row.cells) > len(headings):
            raise ValueError(
                f"{where} ({name}), column {len(row.cells)}: {quoted(row.cells[-1])} has no "
                "heading. Give the column one, or put quotation marks round a text with a comma."
            )
    return body


def stored_list(data: Any, default: CardList) -> CardList:
    """The list that a record holds. If the game's sheet is still the same, it is that sheet's."""
    try:
        headings, rows = data["columns"], data["rows"]
        kinds = ["text", *map(kind_of, rows[0][1:])]
        whole = (
            type(headings) is list
            and all(type(heading) is str for heading in headings)
            and len(set(map(column_key, headings))) == len(kinds) == len(headings) <= MAX_COLUMNS
            and len({row[0] for row in rows}) == len(rows) <= MAX_ROWS
            and all(type(row) is list and list(map(kind_of, row)) == kinds for row in rows)
            and type(before := data.get("before", {})) is dict
            and all(isinstance(cell, str) or math.isfinite(cell) for row in rows for cell in row)
        )
    except (TypeError, LookupError, OverflowError):
        whole = False
    if not whole:
        raise ValueError("Its card list is damaged.")
    source = default.source and default.source.detached()
    played = CardList.of(RECORDED, headings, enumerate(rows, 2), source)
    sheet = CardList(played.header, played.with_cells(before).values(), source)
    with suppress(ValueError):
        if (now := default.current()) == sheet:
            sheet = now
    return sheet.with_cells(played.cells_unlike(sheet))
