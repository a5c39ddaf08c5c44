"""Telling what a column of a card sheet holds: numbers, truths or text."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from explorer.engine.rules.card_lists import BACKS, NOTES, TEXTS
from explorer.engine.rules.card_rows import MAX_NUMBER, Value
from explorer.formats.payoffs.numbers import Cell, halves, is_number, plain, read_numbers
from explorer.formats.payoffs.remarks import Remarks

WHOLE = re.compile(r"-?(0|[1-9]\d{0,14})", re.ASCII)
NONE = {"", "-", "–", "—", "−", "－", "ー"}  # what people write for nothing
TRUTHS = {"true": True, "false": False}
# On a card, 2/3 is attack and defence, 007 is a label, and "2 coins" or "2G" are words.
NO_NUMBER = re.compile(r"[/(]|^0\d|[a-df-z]|\d-$")
FORMULA_ERROR = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!)")
Where = Callable[[int], str]  # a cell's place in words, by its place in the column


@lru_cache(maxsize=4096)
def _is_number(text: str) -> bool:
    if WHOLE.fullmatch(text):
        return True
    if len(text) > 40 or NO_NUMBER.search(plain(text)):
        return False
    return is_number(text) and not halves(text)


def holds_numbers(key: str, cells: Sequence[str]) -> bool:
    """Whether at least half of the filled cells are numbers, unless the heading promises text."""
    filled = [text for text in cells if text not in NONE]
    numbers = sum(map(_is_number, filled))
    if key in BACKS or (key in (*TEXTS, *NOTES) and numbers < max(1, len(filled))):
        return False
    return 2 * numbers >= len(filled)


def words(cells: Sequence[str], where: Where) -> Sequence[Value]:
    for place, text in enumerate(cells):
        if FORMULA_ERROR.fullmatch(text):
            raise Cell(text, where(place)).error("is a formula that failed. Mend it in the sheet.")
    filled = {text.casefold() for text in cells if text}
    if filled and filled <= TRUTHS.keys():
        return [TRUTHS.get(text.casefold(), False) for text in cells]
    return cells


def numbers(
    columns: dict[str, tuple[Sequence[str], Where]], decimal: str | None
) -> dict[str, list[Value]]:
    """Each column's numbers. They are read together, since a sheet has one decimal mark."""
    found: dict[str, list[Value]] = {}
    hard: dict[str, dict[int, Cell]] = {}
    for key, (cells, where) in columns.items():
        found[key] = [int(text) if WHOLE.fullmatch(text) else 0 for text in cells]
        places = [n for n, text in enumerate(cells) if not (found[key][n] or text in (*NONE, "0"))]
        for place in places:
            if not _is_number(cells[place]):
                raise Cell(cells[place], where(place)).error(
                    "is not a number, as the others in its column are. Write a number or, if the "
                    f'column holds text, say so: card_list(..., text="{key}").'
                )
        if places:
            filled = (n for n, text in enumerate(cells) if text not in NONE)
            hard[key] = {n: Cell(cells[n], where(n)) for n in filled}
    read = read_numbers([list(cells.values()) for cells in hard.values()], decimal, Remarks())
    for key, values in zip(hard, read, strict=True):
        for (place, cell), value in zip(hard[key].items(), values, strict=True):
            if abs(value) >= MAX_NUMBER:
                raise cell.error("has more than 15 digits.")
            found[key][place] = value
    return found
