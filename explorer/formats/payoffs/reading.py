"""From a user's rows of text to a sheet: names, costs and payoffs."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from explorer.formats.payoffs.numbers import Cell, halves, is_number, plain, read_numbers
from explorer.formats.tables import Row
from explorer.matrix_games.sheet import MODELS, MOST_OPTIONS, Sheet, check_size
from explorer.matrix_games.units import POWERS

VERSION = 1
LONGEST_NAME = 60
# What an exported sheet adds after the table.
FINDINGS = ("Best mix", "Verdict", "Alone below", "Unused above")
TAG = re.compile(rf"({'|'.join(MODELS)})(?: v(\d+))?")
COST = re.compile(
    r"(?:(?:unit |gold )?(?:costs?|prices?)|gold|fee|コスト|費用|価格|値段)(?: ?[(\[].*| in \w+)?"
)
SUMMARY = re.compile(
    r"(?:grand )?totals?|sum|average|mean|notes?|comments?|remarks?|description"
    r"|合計|計|平均|備考|説明|メモ"
)
AGAINST = re.compile(r"^(?:vs\.? |against |対 ?)")


def read_sheet(
    table: Sequence[Row], title: str, model: str | None = None, decimal: str | None = None
) -> Sheet:
    """`decimal` is the decimal mark, for a table that leaves it open."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    height, width = len(table), max(len(row.cells) for row in table)
    if height > 2 * MOST_OPTIONS or width > 3 * MOST_OPTIONS:
        check_size(height, width)
    corner, columns, body = _frame(_names_first(_one_header(_rows(table))))
    if tag := TAG.fullmatch(plain(corner)):
        if int(tag[2] or VERSION) > VERSION:
            raise ValueError(f"{title} was saved by a newer version of Rule Explorer.")
        model, decimal = model or tag[1], decimal or (tag[2] and ".")
    return named_sheet(columns, body, title, model, decimal)


def named_sheet(
    columns: list[str], body: list[Row], title: str, model: str | None, decimal: str | None
) -> Sheet:
    """From the columns' names, and rows that each begin with theirs."""
    names = [row.cells[0] for row in body]
    grid = [_cells(row, columns) for row in body]

    down, across = _options(names, columns), _options(columns, names)
    if not down or not across:
        raise ValueError(f"{title} has no payoffs. It needs a row of numbers for each option.")
    check_size(len(down), len(across))
    rows = _named([Cell(names[i], f"Row {body[i].line}, column 1") for i in down])
    heads = _named([Cell(columns[j], f"The header, column {j + 2}") for j in across])
    keys, head_keys = [_key(name) for name in rows], [_key(name) for name in heads]
    matched = sorted(keys) == sorted(head_keys) and len(set(keys)) == len(keys)
    if matched:
        across, heads = [across[head_keys.index(key)] for key in keys], rows
    priced = [[grid[i][j] for i in down] for j in _costs(columns, across)]
    priced += [[grid[i][j] for j in across] for i in _costs(names, down)]
    if len(priced) > 1 or (_costs(names, down) and not matched):
        raise ValueError(f"{title} needs one column of costs, with a cost for each row.")
    if not matched and (model in POWERS or (priced and not model and set(keys) & set(head_keys))):
        raise _unmatched(rows, heads)

    cells = [grid[i][j] for i in down for j in across]
    sides = _sides(cells, model, guess=not priced and not decimal)
    values = read_numbers([*sides, *priced], decimal)
    ours, *theirs = (np.array(side).reshape(len(rows), -1) for side in values[: len(sides)])
    strengths = priced and rows == heads and ours.min() >= 0
    model = model or ("general" if theirs else "per-gold" if strengths else "zero-sum")
    costs = np.array(values[-1]) if priced else None
    return Sheet(title, rows, heads, ours, model, costs, theirs[0] if theirs else None)


def letters(count: int) -> tuple[str, ...]:
    """Names for options that have none."""
    return tuple(ascii_uppercase[i % 26] * (1 + i // 26) for i in range(count))


def _rows(table: Sequence[Row]) -> list[Row]:
    """Without Markdown's rules and closing notes, and with `(3, 0)` whole again."""
    rows = []
    for line, found in table:
        cells: list[str] = []
        for cell in found:
            if cells and re.fullmatch(r"\([^()]*", cells[-1]) and re.fullmatch(r"[^()]*\)", cell):
                cells[-1] += f", {cell}"
            else:
                cells.append(cell)
        if not all(re.fullmatch(r":?-{2,}:?|:-:?|-:|```\w*", cell) for cell in cells):
            rows.append(Row(line, cells))
    # One cell alone is a note if the table is square without it, or if it reads like a sentence.
    while len(rows) > 2 and len(rows[-1].cells) == 1 and not is_number(note := rows[-1].cells[0]):
        heads = set(map(_key, rows[0].cells))
        square = all(_key(row.cells[0]) in heads for row in rows[1:] if row.cells[1:])
        if _key(note) in heads or not (square or re.search(r"[:.※*#。]", plain(note))):
            break
        rows.pop()
    return rows or list(table)


def _wordy(cells: Sequence[str]) -> bool:
    return not any(map(is_number, cells))


def _one_header(rows: list[Row]) -> list[Row]:
    """Without a heading over the header, or a row of units under it."""
    if len(rows) < 3 or not _wordy(rows[0].cells + rows[1].cells):
        return rows
    upper, lower = (sum(map(bool, row.cells[1:])) for row in rows[:2])
    if lower > upper:
        return rows[1:]
    return [rows[0], *rows[2:]] if rows[1].cells[0][:1] in ("", "(", "[") else rows


def _names_first(rows: list[Row]) -> list[Row]:
    """The column of names may stand anywhere under a full header."""
    top, body = rows[0].cells, [row.cells for row in rows[1:]]
    if not body or not _wordy(top) or any(len(cells) != len(top) for cells in body):
        return rows
    for k, column in enumerate(zip(*body, strict=True)):
        if any(column) and _wordy(column) and not _is(SUMMARY, top[k]):
            if k and not (all(column) and all(is_number(cells[0]) for cells in body)):
                break
            return [Row(n, [cells[k], *cells[:k], *cells[k + 1 :]]) for n, cells in rows]
    return rows


def _frame(rows: list[Row]) -> tuple[str, list[str], list[Row]]:
    """The corner, the columns' names, and the other rows, each led by its name."""

    def worded(cells: Sequence[str]) -> bool:
        filled = [cell for cell in cells if cell]
        return 2 * sum(not is_number(cell) for cell in filled) > len(filled)

    top, rest = rows[0].cells, rows[1:]
    firsts = [row.cells[0] for row in rest]
    cornered = not is_number(top[0]) and (not top[0] or TAG.fullmatch(plain(top[0])))
    # Options may be numbers, such as bids, if the corner or the matching names show it.
    numbered = (
        bool(rest)
        and not is_number(top[0])
        and (top[1:] == firsts or bool(TAG.fullmatch(plain(top[0]))))
    )
    named = numbered or worded(firsts or top[:1])
    headed = numbered or worded(top[1:] or top) or bool(named and cornered)
    body = rest if headed else rows
    width = max((len(row.cells) for row in body), default=0)
    if headed and not named and len(top) == width and cornered:
        named = True
    if not named:
        body = [
            Row(n, [name, *cells])
            for (n, cells), name in zip(body, letters(len(body)), strict=True)
        ]
    if not headed:
        widths = [len(row.cells) - 1 for row in body]
        return "", list(letters(max(widths, key=widths.count))), body
    # Typed tables often leave the corner out.
    short = top[0] and all(len(row.cells) == len(top) + 1 for row in body[:1] + body[-1:])
    missing = not named or short or _key(top[0]) in map(_key, firsts)
    return ("", top, body) if missing else (top[0], top[1:], body)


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


def _is(kind: re.Pattern[str], name: str) -> bool:
    return bool(kind.fullmatch(plain(name)))


def _key(name: str) -> str:
    return AGAINST.sub("", plain(name))


def _options(names: list[str], others: list[str]) -> list[int]:
    """Which names are options, rather than costs, totals or findings."""
    shared = set(map(_key, others))
    return [
        i
        for i, name in enumerate(names)
        if (_key(name) in shared and not _is(SUMMARY, name))
        or not (_is(COST, name) or _is(SUMMARY, name) or name in FINDINGS)
    ]


def _costs(names: list[str], options: list[int]) -> list[int]:
    return [i for i, name in enumerate(names) if i not in options and _is(COST, name)]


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
        if _key(name) not in map(_key, rest)
    ]
    return ValueError(
        f"Strengths need the same names along both sides, but {', and '.join(lone[:2])}."
    )


def _sides(cells: list[Cell], model: str | None, guess: bool) -> list[list[Cell]]:
    """The row's cells, and the column's too if each cell holds a pair."""
    pairs = [halves(cell.text) for cell in cells]
    tight = [re.fullmatch(r"(-?[\d.]+) ?([,/]) ?(-?[\d.]+)", plain(cell.text)) for cell in cells]
    found = [match for match in tight if match]
    whole = len(found) == len(cells)
    by_zero = whole and any(m[2] == "/" and (m[3] == "0" or "-" in m[3]) for m in found)
    if model == "general" or by_zero or (whole and any(pairs)):
        pairs = [pair or ([m[1], m[3]] if m else []) for pair, m in zip(pairs, tight, strict=True)]
    elif whole and guess and not model and _could_be_pairs(found):
        raise cells[0].error(
            f"is ambiguous: it could be one number, or a payoff for each side. "
            f"Write pairs as ({found[0][1]}, {found[0][3]}), and numbers with a decimal point."
        )
    if not any(pairs):
        return [cells]
    odd = 2 * sum(map(bool, pairs)) < len(pairs)
    for cell, pair in zip(cells, pairs, strict=True):
        if odd and pair:
            raise cell.error("holds two numbers, but the other cells hold one.")
        if not odd and not pair and cell.text:
            raise cell.error("is not a pair of numbers, such as (3, 0).")
    return [
        [
            Cell(pair[side] if pair else "", cell.where)
            for cell, pair in zip(cells, pairs, strict=True)
        ]
        for side in (0, 1)
    ]


def _could_be_pairs(found: list[re.Match[str]]) -> bool:
    """Whether every cell is like `3,0` or `3/1`, with both halves as varied as payoffs are."""
    if not all(re.fullmatch(r"-?(?:0|[1-9]\d?)", half) for m in found for half in (m[1], m[3])):
        return False
    return len({m[3] for m in found}) > 1 and max(abs(int(m[1])) for m in found) > 1
