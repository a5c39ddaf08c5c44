"""The lab's HTML: the table with its findings, the steps of dominance, and the best reply."""

from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from explorer.charts.payoffs import Style, style
from explorer.matrix_games.dominance import duplicates, removals
from explorer.matrix_games.equilibria import Balances
from explorer.matrix_games.population import best_replies, expected
from explorer.matrix_games.sheet import LARGE, MODELS
from explorer.matrix_games.wording import mix_text, number_text, range_text
from explorer.text.wording import listed
from explorer.ui.kit.templates import render
from explorer.ui.payoffs.open_tables import OpenTables


class Heading(NamedTuple):
    """A row or a column. `mark` is "gone", "going" or "by", in the steps of dominance."""

    name: str
    style: Style
    mark: str = ""


def _lines(names: tuple[str, ...], marks: dict[str, str]) -> list[Heading]:
    return [Heading(name, style(i), marks.get(name, "")) for i, name in enumerate(names)]


def _grid(tables: OpenTables, cells: Any, theirs: Any, spare: int = 0) -> dict[str, Any]:
    """Cells as (text, heat): warm where the row does worse than average, cool where better."""
    sheet, shown = tables.sheet, tables.shown_columns
    lead = sheet.ours - (0 if sheet.ours.min() < 0 < sheet.ours.max() else sheet.ours.mean())
    heats = (lead / (np.abs(lead).max() or 1) * 34)[:, shown].round().astype(int).tolist()
    texts = [[number_text(cell) for cell in row] for row in cells[:, shown].tolist()]
    if theirs is not None:
        texts = [
            [f"{text}, {number_text(cell)}" for text, cell in zip(*both, strict=True)]
            for both in zip(texts, theirs[:, shown].tolist(), strict=True)
        ]
    letters = len(shown) * (max(len(text) for row in texts for text in row) + 2)
    size = max(0.85, min(1.5, 38 / (letters + spare), 7 / len(sheet.rows)))
    return {"texts": texts, "heats": heats, "size": round(size, 2), "shown": shown}


def table(tables: OpenTables, solved: Balances | ValueError) -> str:
    sheet = tables.sheet
    shares = []
    if isinstance(solved, Balances):
        mix = solved.found[tables.balance].row.tolist()
        ranges = solved.row_range if sheet.zero_sum else [(share, share) for share in mix]
        shares = [
            (round(low * 100), round(high * 100), range_text(low, high)) for low, high in ranges
        ]
    return render(
        "payoffs-table",
        **_grid(tables, sheet.cells, sheet.their_cells, spare=10),
        rows=_lines(sheet.rows, {}),
        columns=_lines(sheet.columns, {}),
        costs=None if sheet.costs is None else list(map(number_text, sheet.costs)),
        shares=shares,
        picked=tables.cell,
        findings=_findings(tables, solved),
        balances=len(solved.found) if isinstance(solved, Balances) else 0,
        balance=tables.balance,
        note=f"{MODELS[sheet.model]} {sheet.about}",
        reading=tables.reading,
    )


def _findings(tables: OpenTables, solved: Balances | ValueError) -> list[tuple[str, str]]:
    sheet = tables.sheet
    found = (
        [("Not solved.", str(solved))]
        if isinstance(solved, ValueError)
        else _balance(tables, solved)
    )
    if max(sheet.cells.shape) <= LARGE and (steps := removals(sheet)):  # else it takes seconds
        more = f", and {len(steps) - 1} more can go after it" if steps[1:] else ""
        found.append(("Dominance.", f"{steps[0]}{more}."))
    found += [("Same payoffs.", f"{group}.") for group in duplicates(sheet)[:3]]
    return found


def _balance(tables: OpenTables, solved: Balances) -> list[tuple[str, str]]:
    sheet, shown = tables.sheet, solved.found[tables.balance]
    ours, theirs = number_text(shown.value), number_text(shown.their_value)
    against = mix_text(dict(zip(sheet.columns, shown.column, strict=True)))
    if not sheet.zero_sum:
        head = "One equilibrium." if solved.unique else "Not unique."
        return [(head, f"They play {against}. You get {ours}, and they get {theirs}.")]
    idle = [name for name, (_, most) in zip(sheet.rows, solved.row_range, strict=True) if not most]
    named = listed(idle, "or") if len(idle) <= 4 else f"{len(idle)} of the options"
    head = f"Nobody uses {named}." if idle else "Every option is in use."
    floor = "never loses on average" if ours == "0" else f"averages at least {ours}"
    found = [(head, f"The best mix {floor}, whatever they do.")]
    if any(low < high for low, high in solved.row_range):
        found.append(("Not unique.", "Many mixes do as well. Each share has the range shown."))
    elif not solved.unique:
        found.append(("Not unique for them.", f"One of their best mixes is {against}."))
    elif not sheet.symmetric:
        found.append(("They play", f"{against}."))
    return found


def dominance(tables: OpenTables) -> str:
    sheet, steps = tables.sheet, removals(tables.sheet)
    coming = steps[tables.step] if tables.step < len(steps) else None

    def lines(names: tuple[str, ...], side: str) -> list[Heading]:
        marks = {s.option: "gone" for s in steps[: tables.step] if s.side in (side, "both")}
        if coming and (coming.side == "column") == (side == "column"):
            marks |= dict.fromkeys(coming.by, "by") | {coming.option: "going"}
        return _lines(names, marks)

    rows, columns = lines(sheet.rows, "row"), lines(sheet.columns, "column")
    return render(
        "payoffs-dominance",
        **_grid(tables, sheet.ours, None if sheet.zero_sum or sheet.symmetric else sheet.theirs),
        rows=rows,
        columns=columns,
        steps=steps,
        step=tables.step,
        coming=coming,
        left=listed([row.name for row in rows if row.mark != "gone"]),
        twins=duplicates(sheet),
    )


def board(tables: OpenTables, svg: str) -> str:
    sheet = tables.sheet
    best = best_replies(sheet, tables.mix)
    return render(
        "payoffs-board",
        svg=Markup(svg),
        best=[(style(i), sheet.rows[i]) for i in best],
        tie=len(best) == len(sheet.rows) > 1,
        gain=number_text(expected(sheet, tables.mix).max()),
        sliced=len(sheet.columns) > 3,
    )
