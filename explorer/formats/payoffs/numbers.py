"""Numbers as people write them. What one cell leaves open, the others settle, or it is an error."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from explorer.formats.payoffs.remarks import Ambiguous, Remarks

SIGNS = str.maketrans("−‐‒–—▲△⁄’", "-------/'")
MONEY = "[$€£¥₩₹\\\\]"  # Shift-JIS has its yen sign where the backslash is
UNITS = f"%|{MONEY}|gp?|gold|coins?|pts?|points?|hp|usd|eur|gbp|jpy|円|点|ゴールド"
SAME = {"gp": "g", "gold": "g", "ゴールド": "g", "coins": "coin", "円": "¥", "\\": "¥"}
SAME |= dict.fromkeys(("pts", "point", "points", "点"), "pt")
NUMBER = re.compile(
    rf"(?P<sign>[-+±]?) ?(?P<money>{MONEY}|usd|eur|gbp|jpy)? ?(?P<inner>-?)"
    r"(?P<digits>\d[\d.,' ]*?|[.,]\d+)(?P<power>e[-+]?\d+)?(?: ?/ ?(?P<under>\d+))?"
    rf"(?P<after>-?) ?(?P<unit>{UNITS})?",
    re.ASCII,
)
DATE = re.compile(r"\d+[-/.]\d\d?[-/.]\d+|\d\d?-[A-Z][a-z]{2}|\d+月\d+日|\d+:\d\d:\d\d")
LONGEST = 60


class Cell(NamedTuple):
    """A cell's text, and its place in words."""

    text: str
    where: str

    def __str__(self) -> str:
        shown = self.text if len(self.text) <= 40 else f"{self.text[:40]}…"
        return f'{self.where}: "{shown}"'

    def error(self, problem: str) -> ValueError:
        return ValueError(f"{self} {problem}")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Full-width and typographic characters as their plain twins, and no invisible ones."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞²³¹⁰-⁹])", "?", text)  # or 1½ would turn into 11/2
    text = unicodedata.normalize("NFKC", text).translate(SIGNS).casefold()
    text = re.sub(r"^ー(?=\d)", "-", text)
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def _match(text: str) -> re.Match[str] | None:
    text = plain(text[: LONGEST + 1]).removeprefix("'")
    if in_brackets := re.fullmatch(r"\((.*)\)", text):  # an accountant's minus
        text = f"-{in_brackets[1]}"
    found = NUMBER.fullmatch(text) if len(text) <= LONGEST else None
    return found if found and sum(bool(found[s]) for s in ("sign", "inner", "after")) < 2 else None


def halves(text: str) -> list[str]:
    """The two payoffs of `(3, 0)`, `3, 0`, `3; 0` or `3 | 0`; or nothing."""
    text = plain(text[: 2 * LONGEST])
    bracketed = re.fullmatch(r"[(\[](.*)[)\]]", text)
    inner = bracketed[1] if bracketed else text
    for mark in ("[;|、]", ", |,(?=-)", *[","] * bool(bracketed)):
        if len(parts := re.split(mark, inner)) == 2 and all(map(_match, parts)):
            return parts
    return []


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    return bool(_match(text) or halves(text))


@lru_cache(maxsize=4096)
def rough_number(text: str) -> float:
    """The likeliest value, or NaN: enough to tell what a row or a column is for."""
    cell = Cell(text, "")
    try:
        return _value(cell, *_parse(cell), {"."})
    except ValueError:
        return math.nan


def _readings(digits: str) -> dict[str, float]:
    """The value under each decimal mark that makes sense of the digits."""
    found = {}
    for mark, other in (".,", ",."):
        whole = rf"\d*|[1-9]\d{{0,2}}([{other}' ])\d{{3}}(?:\1\d{{3}})*"
        if re.fullmatch(rf"(?:{whole})(?:[{mark}]\d*)?", digits):
            found[mark] = float(re.sub(f"[{other}' ]", "", digits).replace(mark, "."))
    return found


def read_numbers(
    groups: Sequence[Sequence[Cell]], decimal: str | None, remarks: Remarks
) -> list[list[float]]:
    """Each group's numbers. A group shares one unit, and all share one decimal mark."""
    parsed = [[(cell, *_parse(cell)) for cell in group] for group in groups]
    every = [readings for group in parsed for *_, readings in group]
    marks = {decimal} if decimal else {mark for r in every if len(r) == 1 for mark in r}
    sure = [max(r.values()) for r in every if len(set(r.values())) == 1]
    dotted = all("," not in found["digits"] for group in parsed for _, found, _ in group)
    if not marks and dotted and max(sure, default=0) < 100:
        marks = {"."}  # among small numbers, 1.125 is not a thousand
    results = []
    for group in parsed:
        values = [_value(cell, found, readings, marks) for cell, found, readings in group]
        units = [(cell, found["unit"] or found["money"]) for cell, found, _ in group]
        _check_units(units, values, remarks)
        results.append(values)
    return results


def _parse(cell: Cell) -> tuple[re.Match[str], dict[str, float]]:
    if not cell.text:
        raise ValueError(f"{cell.where} is empty. Write its number.")
    found = _match(cell.text)
    if not found or not (readings := _readings(found["digits"].strip())):
        hint = " A spreadsheet may have made a date of it: format the cells as text."
        raise cell.error(f"is not a number.{hint * bool(DATE.fullmatch(cell.text))}")
    return found, readings


def _value(cell: Cell, found: re.Match[str], readings: dict[str, float], marks: set[str]) -> float:
    values = set(readings.values())
    if len(values) > 1 and len(marks) != 1:
        low, high = sorted(values)
        raise Ambiguous(
            f"{cell} is ambiguous: it could be {high:.0f} or {low:g}. "
            f"Write {high:.0f} or {low:.4f}.",
            {f"It is {value:g}": {"decimal": mark} for mark, value in readings.items()},
        )
    value = values.pop() if len(values) == 1 else readings[next(iter(marks))]
    value = float(f"{value:.20f}{found['power']}") if found["power"] else value
    under = int(found["under"] or 1)
    if not under or not math.isfinite(value):
        raise cell.error("is not a finite number.")
    return (-value if "-" in found.group("sign", "inner", "after") else value) / under + 0.0


def _check_units(
    cells: list[tuple[Cell, str | None]], values: list[float], remarks: Remarks
) -> None:
    """A unit is only a label: 130% is 130. That is safe unless the other cells mean 1.3."""
    marked = [(cell, unit) for cell, unit in cells if unit]
    for cell, unit in marked:
        if SAME.get(unit, unit) != SAME.get(marked[0][1], marked[0][1]):
            raise cell.error(f'has another unit than "{marked[0][0].text}".')
    sizes = [(abs(value), cell, unit) for value, (cell, unit) in zip(values, cells, strict=True)]
    percents = [size for size, _, unit in sizes if unit == "%" and size]
    bare = [(size, cell) for size, cell, unit in sizes if not unit and size]
    if not percents or not bare:
        return
    size, cell = max(bare)
    if 4 * median(size for size, _ in bare) < median(percents) or 20 * size <= max(percents):
        raise cell.error(
            f"is ambiguous beside percentages: it could be {size:g}% or {size * 100:g}%. "
            "Give every cell a % sign, or none."
        )
    remarks.doubts.append(f"Cells without a % sign are percentages too: {size:g} is {size:g}%.")
