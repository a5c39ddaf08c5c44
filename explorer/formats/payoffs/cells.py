"""What a table's cells hold: numbers, pairs of them, or a match-up chart's scores."""

import math
import re
from collections.abc import Sequence
from itertools import combinations
from statistics import median
from typing import NamedTuple

import numpy as np

from explorer.formats.payoffs.numbers import Cell, halves, is_number, plain, read_numbers
from explorer.formats.payoffs.remarks import Ambiguous, Remarks
from explorer.matrix_games.matrix import Array

BLANK = re.compile(r"[-―ー─/\\x×*·・.=]*|n/?a|nan|none|mirror")
SCORE = re.compile(r"(\d+(?:[.,]\d+)?) ?[-:ー] ?(\d+(?:[.,]\d+)?)", re.ASCII)
TIGHT = re.compile(r"(-?[\d.]+) ?([,/]) ?(-?[\d.]+)", re.ASCII)
USUAL_TOTALS = (0, 1, 10, 100)


class Numbers(NamedTuple):
    ours: Array
    theirs: Array | None
    costs: Array | None


def is_blank(text: str) -> bool:
    """Whether it is empty, or a mark such as a chart has where an option meets itself."""
    return bool(BLANK.fullmatch(plain(text)))


def is_payoff(text: str) -> bool:
    return is_number(text) or bool(SCORE.fullmatch(plain(text)))


def mirror_total(table: Sequence[Sequence[float]], slack: float = 1e-9) -> float | None:
    """What opposite cells add up to, if they all do, to within a part of the table's range."""
    if len(table) < 2 or len(table) != len(table[0]):
        return None
    pairs = [(table[i][j], table[j][i]) for i, j in combinations(range(len(table)), 2)]
    sums = [a + b for a, b in pairs]
    if any(map(math.isnan, sums)):
        return None
    total, spread = float(f"{median(sums):.12g}"), max(abs(a - b) for a, b in pairs)
    usual = min(USUAL_TOTALS, key=lambda each: abs(each - total))
    for each, allowed in [(usual, slack), (total, 1e-9)][: len(pairs)]:  # one pair proves nothing
        if all(abs(found - each) <= allowed * (spread or abs(each)) for found in sums):
            return each
    return None


def read_cells(
    grid: list[list[Cell]],
    prices: list[Cell],
    model: str | None,
    decimal: str | None,
    remarks: Remarks,
) -> Numbers:
    shape = len(grid), len(grid[0])
    own = [grid[i][i] for i in range(len(grid))] if shape[0] == shape[1] > 1 else []
    mirrors = {cell for cell in own if is_blank(cell.text) or plain(cell.text) == "0-0"}
    if len(mirrors) < len(own):
        mirrors = set()
    cells = [cell for row in grid for cell in row if cell not in mirrors]
    scored = 2 * sum(bool(SCORE.fullmatch(plain(cell.text))) for cell in cells) > len(cells)
    if scored:
        sides = [_wins(cells, remarks)]
    else:
        sides = _sides(cells, model, guess=not prices and not decimal)
    *values, costs = read_numbers([*sides, prices], decimal, remarks)
    given = np.array([[cell not in mirrors for cell in row] for row in grid])
    tables = [np.full(shape, math.nan) for _ in values]
    for table, side in zip(tables, values, strict=True):
        table[given] = side
    if mirrors:
        _fill_diagonal(tables, own[0], remarks)
    return Numbers(tables[0], tables[1] if tables[1:] else None, np.array(costs) if costs else None)


def _fill_diagonal(tables: list[Array], first: Cell, remarks: Remarks) -> None:
    """A mirror match is even. Charts that are rounded or voted on may be a little out."""
    for table in tables:
        total = mirror_total(table.tolist(), slack=0.25)
        if total is None:
            raise ValueError(
                f"{first.where} is empty, and opposite cells have no common total that would "
                "fill it. Write what each option gets against itself."
            )
        np.fill_diagonal(table, total / 2)
    remarks.notes.append(
        f"Opposite cells add up to {total:g}, so a mirror match is {table[0, 0]:g}."
    )


def _wins(cells: list[Cell], remarks: Remarks) -> list[Cell]:
    """Of `6-4`, the 6. Where the totals differ, the share of wins in per cent."""
    matches = [SCORE.fullmatch(plain(cell.text)) for cell in cells]
    scores = [[float(half.replace(",", ".")) for half in m.groups()] if m else [] for m in matches]
    even = len({round(sum(score), 9) for score in scores if score}) == 1
    found = []
    for cell, score in zip(cells, scores, strict=True):
        if not even and not any(score):
            raise cell.error("is not a record of wins and losses, such as 6-4.")
        if score:
            value = score[0] if even else 100 * score[0] / sum(score)
            cell = Cell(f"{value:.15f}", cell.where)
        found.append(cell)
    counts = "the row's wins" if even else "the row's share of the wins, in per cent"
    remarks.notes.append(f"A cell such as 6-4 is wins and losses, and counts as {counts}.")
    return found


def _sides(cells: list[Cell], model: str | None, guess: bool) -> list[list[Cell]]:
    """The row's cells, and the column's too if each cell holds a pair."""
    pairs = [halves(cell.text) for cell in cells]
    tight = [TIGHT.fullmatch(plain(cell.text)) for cell in cells]
    found = [match for match in tight if match]
    whole = len(found) == len(cells)
    by_zero = whole and any(m[2] == "/" and (m[3] == "0" or "-" in m[3]) for m in found)
    if model == "general" or by_zero or (whole and any(pairs)):
        pairs = [pair or ([m[1], m[3]] if m else []) for pair, m in zip(pairs, tight, strict=True)]
    elif whole and guess and not model and _could_be_pairs(found):
        raise Ambiguous(
            f"{cells[0]} is ambiguous: it could be one number, or a payoff for each side. "
            f"Write pairs as ({found[0][1]}, {found[0][3]}), and numbers with a decimal point.",
            {"They are pairs": {"model": "general"}, "They are numbers": {"decimal": ","}},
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
    """Whether every cell is like `3,0` or `3/1`, with halves that could both be payoffs."""
    if not all(re.fullmatch(r"-?(?:0|[1-9]\d*)", half) for m in found for half in (m[1], m[3])):
        return False
    firsts, seconds = ([abs(int(m[k])) for m in found] for k in (1, 3))
    if len(set(seconds)) == 1:
        return False
    if max(firsts) <= 1:  # 0,5 and 1/4 are numbers, but 1,1 and 0,2 may not be
        return len(set(firsts)) > 1 and max(seconds) < 5
    return max(firsts) < 100 or 10 * max(seconds) >= max(firsts)
