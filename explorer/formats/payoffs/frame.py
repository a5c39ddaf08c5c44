"""Finding the header and the column of names among a user's rows."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from explorer.formats.payoffs.cells import is_blank, is_payoff, mirror_total
from explorer.formats.payoffs.names import COST, MAYBE_COST, SUMMARY, TAG, is_a, key
from explorer.formats.payoffs.numbers import is_number, rough_number
from explorer.formats.payoffs.remarks import Ambiguous, Remarks
from explorer.formats.tables import Row, without_empty_columns


class Frame(NamedTuple):
    """Each row of `body` begins with its name. A side without names has letters for them."""

    corner: str
    columns: list[str]
    body: list[Row]
    named_rows: bool = True
    named_columns: bool = True


def letters(count: int) -> tuple[str, ...]:
    """Names for options that have none."""
    return tuple(ascii_uppercase[i % 26] * (1 + i // 26) for i in range(count))


def find_frame(table: Sequence[Row], remarks: Remarks, numbered: bool | None = None) -> Frame:
    """`numbered` says whether a first row or column of numbers holds names, if that is open."""
    rows = _without_notes(_one_header(_rejoined(table), remarks), remarks)
    rows = _names_first(without_empty_columns(rows))
    top, rest = rows[0].cells, rows[1:]
    headed, named = _has_names(top, [row.cells for row in rest], remarks, numbered)
    body = rest if headed else rows
    if not named:
        names = letters(len(body))
        body = [Row(n, [name, *cells]) for (n, cells), name in zip(body, names, strict=True)]
    if not headed:
        widths = [len(row.cells) - 1 for row in body]
        width = widths[0] if _lacks_last_cell(widths) else max(widths, key=widths.count)
        return Frame("", list(letters(width)), body, named, False)
    # Typed tables often leave the corner out.
    short = top[0] and all(len(row.cells) == len(top) + 1 for row in body[:1] + body[-1:])
    if not named or short or (top[0] and key(top[0]) in (key(row.cells[0]) for row in body)):
        return Frame("", top, body, named)
    return Frame(top[0], top[1:], body)


def _lacks_last_cell(widths: list[int]) -> bool:
    """As a square table does whose diagonal is blank."""
    return widths[0] == len(widths) == widths[-1] + 1


def _wordy(cells: Sequence[str]) -> bool:
    return not any(map(is_payoff, cells))


def _mostly_words(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if not is_blank(cell)] or list(filter(None, cells))
    return 2 * sum(not is_payoff(cell) for cell in filled) > len(filled)


def _rejoined(table: Sequence[Row]) -> list[Row]:
    """Without Markdown's rules, and with `(3, 0)` whole again."""
    rows = []
    for line, found in table:
        cells: list[str] = []
        for cell in found:
            if cells and re.fullmatch(r"\([^()]*", cells[-1]) and re.fullmatch(r"[^()]*\)", cell):
                cells[-1] += f", {cell}"
            else:
                cells.append(cell)
        if not all(re.fullmatch(r":?-{2,}:?|:-:?|-:", cell) for cell in cells):
            rows.append(Row(line, cells))
    return rows or list(table)


def _one_header(rows: list[Row], remarks: Remarks) -> list[Row]:
    """Without headings over the header, or a row of units under it."""
    keys = {key(cell) for row in rows for cell in row.cells[:3] if cell and not is_payoff(cell)}

    def is_header(row: Row) -> bool:
        return _wordy(row.cells) and sum(key(cell) in keys for cell in row.cells[3:]) > 0

    def filled(row: Row) -> int:
        return sum(map(bool, row.cells[1:]))

    def heads_the_rest(k: int) -> bool:
        wider = all(filled(row) < filled(rows[k]) for row in rows[:k])
        headed = _wordy(rows[k].cells) and not _wordy(rows[k + 1].cells)
        return wider and headed and (is_header(rows[k]) or all(_wordy(r.cells) for r in rows[:k]))

    top = next(filter(heads_the_rest, range(1, min(len(rows) - 1, 10))), 0)
    remarks.passed_over += map(str, rows[:top])
    rows = rows[top:]
    two_of_words = len(rows) > 2 and _wordy(rows[0].cells + rows[1].cells)
    if two_of_words and rows[1].cells[0][:1] in ("", "(", "[", "-"):
        remarks.passed_over.append(str(rows.pop(1)))
    return rows


def _without_notes(rows: list[Row], remarks: Remarks) -> list[Row]:
    """Without repeats of the header, or notes: cells that stand alone in a table that is square
    without them, or that read like a sentence."""
    heads = set(map(key, rows[0].cells))
    full = [row for row in rows[1:] if row.cells[1:]]
    square = all(key(row.cells[0]) in heads or is_a(SUMMARY, row.cells[0]) for row in full)
    kept = rows[:1]
    for row in rows[1:]:
        text = row.cells[0]
        alone = full and not row.cells[1:] and not is_payoff(text) and key(text) not in heads
        sentence = re.search(r"[:.※*#。]", key(text)) or len(text.split()) > 3
        if (alone and (square or sentence)) or (row.cells == rows[0].cells and _wordy(row.cells)):
            remarks.passed_over.append(str(row))
        else:
            kept.append(row)
    return kept


def _names_first(rows: list[Row]) -> list[Row]:
    """The column of names may stand anywhere under a header."""
    top, body = rows[0].cells, [row.cells for row in rows[1:]]
    lasts = [cells[len(top)] if len(cells) == len(top) + 1 else "" for cells in body]
    if all(lasts) and _mostly_words(lasts) and not _mostly_words([cells[0] for cells in body]):
        top = [*top, ""]  # the names come last, under an empty corner
    if not body or not _mostly_words(top[:2]) or max(map(len, body)) != len(top):
        return rows
    body = [cells + [""] * (len(top) - len(cells)) for cells in body]
    columns, heads = list(zip(*body, strict=True)), set(map(key, top)) - {""}
    worded = [
        k
        for k, column in enumerate(columns)
        if _wordy(column) and not is_a(SUMMARY, top[k]) and (all(column) if k else any(column))
    ]
    if not worded:
        return rows
    k = max(worded, key=lambda k: len(heads & set(map(key, columns[k]))))
    matches = len(heads & set(map(key, columns[k]))) > 1
    if not matches and not all(is_payoff(cells[0]) for cells in body):
        return rows
    lines = zip(rows, [top, *body], strict=True)
    return [Row(row.line, [cells[k], *cells[:k], *cells[k + 1 :]]) for row, cells in lines]


def _has_names(
    top: list[str], rest: list[list[str]], remarks: Remarks, numbered: bool | None
) -> tuple[bool, bool]:
    """Whether the first row holds names, and whether the first column does."""
    corner, firsts = top[0], [cells[0] for cells in rest]
    headed, named = _mostly_words(top[1:] or top), _mostly_words(firsts or top[:1])
    if not rest or is_payoff(corner):
        return headed, named
    # Options may be numbers, such as bids, if the corner or the numbers' order shows it.
    if is_a(TAG, corner) or "\\" in corner[1:-1] or sorted(top[1:]) == sorted(firsts):
        return True, True
    if not headed and not named:
        both = _in_order(top[1:]) and _in_order(firsts) and all(map(all, rest))
        return both, both
    width = max(map(len, rest))
    if not corner or (headed and named) or width != len(top):
        return headed or not corner, named or (not corner and width == len(top))
    lines = [top, *(cells + [""] * (width - len(cells)) for cells in rest)]
    if named:
        return _are_names(lines, "row", remarks, numbered), True
    if is_a(COST, corner) or is_a(MAYBE_COST, corner):
        return True, False
    columns = [list(column) for column in zip(*lines, strict=True)]
    return True, _are_names(columns, "column", remarks, numbered)


def _steps(cells: Sequence[str]) -> list[float]:
    numbers = [rough_number(cell) for cell in cells if is_number(cell)]
    return [round(after - before, 9) for before, after in pairwise(numbers)]


def _in_order(cells: Sequence[str]) -> bool:
    steps = _steps(cells)
    return bool(steps) and (all(step > 0 for step in steps) or all(step < 0 for step in steps))


def _are_names(lines: list[list[str]], kind: str, remarks: Remarks, said: bool | None) -> bool:
    """Whether the numbers in the first of these rows or columns name options."""
    if said is not None:
        return said
    first, *others = (line[1:] for line in lines)
    counts_up = _in_order(first) and _steps(first)[0] > 0 and rough_number(first[0]) >= 0
    if not counts_up or all(map(_in_order, others)):
        return False
    if mirror_total([[rough_number(cell) for cell in line[1:]] for line in lines]) is not None:
        return False
    even, square = len(first) > 2 and len(set(_steps(first))) == 1, len(others) == len(first)
    shown = ", ".join(first[:4]) + ", …" * bool(first[4:])
    if even and square:
        remarks.doubts.append(f"The first {kind} ({shown}) is read as names, not as payoffs.")
    elif (even or square) and (first[2:] or first == ["1", "2"]):
        raise Ambiguous(
            f"The first {kind} is ambiguous: {shown} could be options' names, or payoffs. "
            f"If they are names, leave the corner empty. If not, add a {kind} of names.",
            {"They are names": {"numbered": True}, "They are payoffs": {"numbered": False}},
        )
    return even and square
