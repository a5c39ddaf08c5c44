"""Which rows and columns are options, which holds the costs, and which are passed over."""

import math
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from explorer.formats.payoffs import names as words
from explorer.formats.payoffs.cells import is_blank, is_payoff
from explorer.formats.payoffs.names import is_a, key
from explorer.formats.payoffs.numbers import plain, rough_number
from explorer.formats.payoffs.remarks import Ambiguous, Remarks
from explorer.text.wording import listed, quoted, unknown

CostColumn = str | Literal[False] | None  # its name; there is none; or not said


class Line(NamedTuple):
    """A row or a column, its place among its kind, and its cells."""

    kind: str
    place: int
    name: str
    cells: Sequence[str]

    def __str__(self) -> str:
        return f"the {self.kind} {quoted(self.name or ', '.join(filter(None, self.cells)))}"

    def numbers(self, across: Sequence["Line"]) -> list[float]:
        return [rough_number(self.cells[line.place]) for line in across]


class Roles(NamedTuple):
    rows: list[Line]
    columns: list[Line]
    cost: Line | None


def find_roles(
    rows: list[Line], columns: list[Line], said: CostColumn, exact: bool, remarks: Remarks
) -> Roles:
    """In an `exact` table, such as one that we wrote, a name like Rank is an option's."""
    if exact and any(line.name == words.FINDINGS[0] for line in columns):
        columns = _without_findings(columns)
    cost = _said_cost(said, [*columns, *rows])
    rows, columns = ([line for line in side if line is not cost] for side in (rows, columns))
    spare = [*_spare(rows, columns, exact), *_spare(columns, rows, exact)]
    rows, columns = ([line for line in side if line not in spare] for side in (rows, columns))

    # Beside the same options on both sides, a line without a partner is seldom an option.
    lone_rows, lone_columns = _lone(rows, columns), _lone(columns, rows)
    extra_rows = [line for line in lone_rows if _costly(line) or is_a(words.SUMMARY, line.name)]
    paired = not exact and lone_rows == extra_rows and len(rows) - len(lone_rows) > 1
    lone = [*lone_columns, *lone_rows]
    if paired:
        totals = [line for line in lone_rows if is_a(words.SUMMARY, line.name)]
        totals += [c for c in lone_columns if _is_extra_total(c, columns, rows)]
        spare, lone = spare + totals, [line for line in lone if line not in totals]
    costs = [line for line in lone if is_a(words.COST, line.name) or (paired and _costly(line))]
    if exact:
        costs = [line for line in costs if plain(line.name) in ("cost", "price")]
    if said is None:
        cost = _only_cost(costs)
    if cost:
        spare += [line for line in costs if line is not cost]
    rows, columns = (
        [line for line in side if line not in spare and line is not cost]
        for side in (rows, columns)
    )
    if paired and said is None and not cost:
        _doubt_opponents(rows, columns, remarks)
    elif said is None and not cost and not exact:
        priced = (
            c for c in _lone(columns, rows) if _costly(c) and min(c.numbers(rows), default=0) > 0
        )
        remarks.doubts += map(_as_opponent, priced)
    remarks.passed_over += map(str, spare)
    return Roles(rows, columns, cost)


def _without_findings(columns: list[Line]) -> list[Line]:
    last = {line.name: line for line in columns if line.name in words.FINDINGS}
    return [line for line in columns if last.get(line.name) is not line]


def _said_cost(said: CostColumn, lines: list[Line]) -> Line | None:
    if said is None or said is False:
        return None
    for line in lines:
        if plain(line.name) == plain(str(said)):
            return line
    raise unknown("cost_column", said, (line.name for line in lines if line.kind == "column"))


def _lone(lines: list[Line], others: list[Line]) -> list[Line]:
    """Those whose name is not on the other side too."""
    shared = {key(line.name) for line in others} - {""}
    return [line for line in lines if key(line.name) not in shared]


def _costly(line: Line) -> bool:
    return is_a(words.COST, line.name) or is_a(words.MAYBE_COST, line.name)


def _aside(line: Line) -> bool:
    """Whether its name suggests that it is no option."""
    kinds = (words.SUMMARY, words.RANK, words.MAYBE_RANK)
    return _costly(line) or line.name in words.FINDINGS or any(is_a(k, line.name) for k in kinds)


def _spare(lines: list[Line], others: list[Line], exact: bool) -> list[Line]:
    """Totals, ranks and remarks, as far as their names and their own cells show it."""
    lone, across = _lone(lines, others), [line for line in others if not _aside(line)] or others

    def is_spare(line: Line) -> bool:
        cells = [line.cells[other.place] for other in across]
        if is_a(words.SUMMARY, line.name):
            if not any(map(is_payoff, cells)) or _adds_up(line, lines, across):
                return True
            return line in lone and is_a(words.TOTAL, line.name)
        if line not in lone:
            return False
        if not all(map(is_blank, cells)) and not any(re.search(r"\d", cell) for cell in cells):
            return len(cells) > 1 and len(lines) > 1
        numbers = line.numbers(across)
        counts = line is lines[0] and numbers in ([*range(k, k + len(cells))] for k in (0, 1))
        ranks = is_a(words.RANK, line.name) or (counts and is_a(words.MAYBE_RANK, line.name))
        is_rank = ranks and line.kind == "column" and len(lines) > 2
        return not exact and (is_rank or line.name in words.FINDINGS)

    return list(filter(is_spare, lines))


def _adds_up(line: Line, lines: list[Line], across: list[Line]) -> bool:
    """Whether its cells are the sums or the means of other lines', as far as they are rounded."""
    usual = [other for other in lines if other is not line and not _aside(other)]
    before = [
        o for o in lines if o.place < line.place and (o in usual or is_a(words.SUMMARY, o.name))
    ]
    cells = [line.cells[other.place] for other in across]
    decimals = max(len(match[1]) if (match := re.search(r"[.,](\d+)", c)) else 0 for c in cells)
    for parts in (usual, before):
        if len(parts) < 2:
            continue
        crossing = zip(*(part.numbers(across) for part in parts), strict=True)
        known = [[number for number in each if not math.isnan(number)] for each in crossing]
        sums = [sum(each) for each in known]
        means = [sum(each) / (len(each) or 1) for each in known]
        for expected in (sums, means):
            # Whole numbers may be rounded means only where they are large beside the rounding.
            slack = min(0.51 * 10**-decimals, 0.05 * max(map(abs, expected))) + 1e-9
            if all(
                abs(a - b) <= slack for a, b in zip(line.numbers(across), expected, strict=True)
            ):
                return True
    return False


def _is_extra_total(column: Line, columns: list[Line], rows: list[Line]) -> bool:
    """Such as a league table's Points, which are no cost."""
    across = [row for row in rows if not _aside(row)] or rows
    varied = len(set(column.numbers(across))) > 1 and len(across) > 2
    added = varied and not is_a(words.COST, column.name) and _adds_up(column, columns, across)
    return added or is_a(words.SUMMARY, column.name)


def _only_cost(costs: list[Line]) -> Line | None:
    best = [line for line in costs if is_a(words.COST, line.name)] or costs
    if len(best) > 1:
        raise Ambiguous(
            f"The costs are ambiguous: they could be {listed(best, 'or')}. "
            "Keep one, or name it with cost_column=.",
            {f"{line.name} is the cost": {"cost_column": line.name} for line in best},
        )
    return best[0] if best else None


def _doubt_opponents(rows: list[Line], columns: list[Line], remarks: Remarks) -> None:
    """A column with no row is an opponent, unless it looks like costs beside strengths."""
    lone = _lone(columns, rows)
    matching = [column for column in columns if column not in lone]
    strengths = not any(number < 0 for column in matching for number in column.numbers(rows))

    def looks(column: Line) -> tuple[bool, bool]:
        return key(column.name) == plain(column.name), any("%" in cell for cell in column.cells)

    for column in lone:
        apart = column.place < matching[0].place or looks(column) not in map(looks, matching)
        positive = all(number > 0 for number in column.numbers(rows))
        if not strengths or not positive or is_payoff(column.name):
            remarks.notes.append(f"{quoted(column.name)} is an opponent that has no row.")
        elif apart:
            raise Ambiguous(
                f"The column {quoted(column.name)} is ambiguous: it could hold costs, or be an "
                "opponent that has no row. Head it Cost, or give cost_column= its name or False.",
                {
                    "It is the cost": {"cost_column": column.name},
                    "It is an opponent": {"cost_column": False},
                },
            )
        else:
            remarks.doubts.append(_as_opponent(column))


def _as_opponent(column: Line) -> str:
    return f"{quoted(column.name)} has no row, and is read as an opponent, not as the cost."
