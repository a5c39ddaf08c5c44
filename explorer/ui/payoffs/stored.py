"""The lab's autosave: its own and its changed tables, and the text that is being typed."""

import json
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np

from explorer.charts.chart import short
from explorer.formats.json_text import parse_json
from explorer.formats.payoffs.reading import Reading
from explorer.formats.payoffs.remarks import Remarks
from explorer.matrix_games.sheet import Sheet
from explorer.matrix_games.shipped import SHIPPED
from explorer.text.wording import counted

FORMAT, KIND = 1, "payoff lab"
ARRAYS = ("cells", "costs", "their_cells")


class Work(NamedTuple):
    """Each table as it was opened and as it is now, the one on show last."""

    tables: list[tuple[Reading, Sheet]]
    draft: str

    def __str__(self) -> str:
        if not self.tables:
            return "a table that was being typed"
        more = len(self.tables) - 1
        return short(self.tables[-1][1].title, 30) + f" and {counted(more, 'other')}" * bool(more)


def work_text(work: Work) -> str:
    tables = [
        {"opened": _stored(reading.sheet), "now": _stored(sheet), **asdict(reading.remarks)}
        for reading, sheet in work.tables
    ]
    return json.dumps({"format": FORMAT, "kind": KIND, "tables": tables, "draft": work.draft})


def parse_work(text: str) -> Work:
    stored = parse_json(text, "It is nested too deeply.")
    try:
        if (stored["format"], stored["kind"]) != (FORMAT, KIND):
            raise ValueError("It was saved by another version of Rule Explorer.")
        tables = []
        for table in stored["tables"]:
            opened, now = _sheet(table.pop("opened")), _sheet(table.pop("now"))
            tables.append((Reading(opened, Remarks(**table)), now))
        return Work(tables, str(stored["draft"]))
    except (LookupError, TypeError, AttributeError):
        raise ValueError("The saved tables are damaged.") from None


def _stored(sheet: Sheet) -> dict[str, Any]:
    """A shipped table is named, since a file can't hold the recipe behind its settings."""
    kin = (
        name
        for name, each in SHIPPED.items()
        if (each.rows, each.about, each.offered) == (sheet.rows, sheet.about, sheet.offered)
    )
    arrays = {name: getattr(sheet, name) for name in ARRAYS}
    return {
        "shipped": next(kin, None),
        **{name: getattr(sheet, name) for name in ("title", "rows", "columns", "model")},
        **{name: None if array is None else array.tolist() for name, array in arrays.items()},
        "settings": {name: float(value) for name, value in sheet.settings.items()},
    }


def _sheet(stored: dict[str, Any]) -> Sheet:
    fields: dict[str, Any] = {name: str(stored[name]) for name in ("title", "model")}
    fields |= {name: tuple(map(str, stored[name])) for name in ("rows", "columns")}
    fields |= {name: np.array(stored[name], float) for name in ARRAYS if stored[name] is not None}
    if not stored["shipped"]:
        return Sheet(**fields)
    shipped = SHIPPED[stored["shipped"]]
    if stored["settings"]:
        return replace(shipped, settings=stored["settings"], **fields)
    return replace(shipped, dials=(), settings={}, recipe=None, **fields)
