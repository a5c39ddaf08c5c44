"""A table with names, costs and a model, and the payoffs that follow from them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from explorer.matrix_games.matrix import MOST_OPTIONS, ROUNDING, Array, difference
from explorer.matrix_games.units import POWERS
from explorer.text.wording import unknown

LARGE = 30  # more options than this are too many to show at once
GREATEST = 1e100
MODELS = {
    "zero-sum": "Each cell is what the row wins and the column loses.",
    "symmetric": "Each cell is what the row gets. The other player reads the same table.",
    "general": "Each cell is what the row gets, then what the column gets.",
    "plain": "Payoff: my strength minus yours. Costs are ignored.",
    "per-gold": "Equal budgets. Payoff: my strength ÷ my cost, minus yours.",
    "square-law": "Equal budgets, and numbers count twice. Payoff: strength ÷ cost², minus yours.",
}


class Dial(NamedTuple):
    """A setting of a shipped table."""

    name: str
    label: str
    default: float
    low: float
    high: float
    step: float
    percent: bool = False


@dataclass(frozen=True, eq=False)
class Sheet:
    """`cells` are strengths under a combat model, and otherwise the row's payoffs.

    Outside the combat models a cost is a fee, taken off the payoffs of whoever picks that row.
    """

    title: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: Array
    model: str = "zero-sum"
    costs: Array | None = None
    their_cells: Array | None = None
    about: str = ""
    offered: tuple[str, ...] = tuple(MODELS)
    dials: tuple[Dial, ...] = ()
    settings: Mapping[str, float] = field(default_factory=dict)
    recipe: Callable[..., Array] | None = None  # works the cells out from the settings

    def __post_init__(self) -> None:
        check_size(len(self.rows), len(self.columns))
        if self.model not in MODELS:
            raise unknown("model", self.model, MODELS)
        if problem := self._unfit(self.model):
            raise ValueError(f"The model {self.model} {problem}.")
        with np.errstate(all="ignore"):
            sizes = [np.abs(part).max() for part in (self.cells, self.ours, self.theirs)]
        if not all(size <= GREATEST for size in sizes):
            raise ValueError(f"A payoff is beyond the limit of {GREATEST:g}. Use a larger unit.")

    def _unfit(self, model: str) -> str:
        """Why a model can't be used, if it can't."""
        if model not in self.offered:
            return f"does not fit this table. Choose from: {', '.join(self.offered)}"
        if (model == "general") != (self.their_cells is not None):
            return f"needs {'two payoffs' if model == 'general' else 'one number'} in each cell"
        if model not in ("general", "zero-sum") and self.rows != self.columns:
            return "needs the same options down the side and along the top"
        if model in POWERS and self.cells.min() < 0:
            i, j = np.argwhere(self.cells < 0)[0]
            return f"needs strengths of 0 or more: see row {self.rows[i]}, column {self.rows[j]}"
        if POWERS.get(model) and self.prices.min() <= 0:
            return f"needs a cost above 0 for {self.rows[self.prices.argmin()]}"
        return ""

    @property
    def models(self) -> list[str]:
        return [model for model in MODELS if not self._unfit(model)]

    @property
    def prices(self) -> Array:
        return np.zeros(len(self.rows)) if self.costs is None else self.costs

    @cached_property
    def _their_cells(self) -> Array:
        if self.their_cells is not None:
            return self.their_cells
        return self.cells.T if self.model == "symmetric" else -self.cells

    @cached_property
    def zero_sum(self) -> bool:
        """Whether one side's gain is the other's loss."""
        return self.model in POWERS or _constant_sum(self.cells, self._their_cells)

    @cached_property
    def symmetric(self) -> bool:
        """Whether both sides face the same choice."""
        if self.rows != self.columns:
            return False
        return self.model in POWERS or _constant_sum(self.cells, -self._their_cells.T)

    @cached_property
    def damage(self) -> Array:
        return np.asarray(self.cells / self.prices[:, None] ** POWERS[self.model])

    @cached_property
    def ours(self) -> Array:
        """The row player's payoffs."""
        if self.model in POWERS:
            return difference(self.damage, self.damage.T)
        fees = self.prices[:, None]
        return difference(self.cells, fees - fees.T if self.symmetric and self.zero_sum else fees)

    @cached_property
    def theirs(self) -> Array:
        """The column player's payoffs, in the same places."""
        if self.model in POWERS:
            return -self.ours
        if self.zero_sum:
            return difference(self.cells[0, 0] + self._their_cells[0, 0], self.ours)
        return difference(self._their_cells, self.prices if self.symmetric else 0.0)

    def change(
        self,
        model: str | None = None,
        costs: Mapping[str, float] | Sequence[float] | None = None,
        cells: Mapping[tuple[str, str], Any] | None = None,
        **settings: float,
    ) -> "Sheet":
        sheet = self._with_settings(settings) if settings else self
        if cells:
            sheet = sheet._with_cells(cells)
        prices = sheet.costs if costs is None else by_name(costs, self.rows, sheet.prices, "cost")
        return replace(sheet, model=model or sheet.model, costs=prices)

    def _with_settings(self, changes: Mapping[str, float]) -> "Sheet":
        dials = {dial.name: dial for dial in self.dials}
        for name, value in changes.items():
            if name not in dials:
                raise unknown("setting", name, ["model", "costs", "cells", *dials])
            low, high, whole = dials[name].low, dials[name].high, dials[name].step == 1
            if not low <= _finite(value, name) <= high or (whole and value % 1):
                kind = "a whole number" if whole else "a number"
                raise ValueError(f"{name} must be {kind} from {low:g} to {high:g}, not {value}.")
        assert self.recipe
        settings = {**self.settings, **changes}
        return replace(self, settings=settings, cells=self.recipe(**settings))

    def _with_cells(self, changes: Mapping[tuple[str, str], Any]) -> "Sheet":
        """In a symmetric zero-sum table of payoffs, the opposite cell follows."""
        cells = self.cells.copy()
        theirs = None if self.their_cells is None else self.their_cells.copy()
        for key, value in changes.items():
            if not isinstance(key, tuple) or len(key) != 2:
                raise ValueError(f"Name a cell as (row, column), not as {key!r}.")
            i, j = place(key[0], self.rows), place(key[1], self.columns)
            where = f"Row {self.rows[i]}, column {self.columns[j]}"
            if theirs is not None and isinstance(value, tuple | list) and len(value) == 2:
                value, theirs[i, j] = value[0], _finite(value[1], where)
            value = _finite(value, where)
            if self.model == "zero-sum" and self.symmetric:
                cells[j, i] = 2 * self.cells[0, 0] - value
            cells[i, j] = value
        return replace(self, cells=cells, their_cells=theirs, dials=(), settings={}, recipe=None)


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MOST_OPTIONS:
        raise ValueError(
            f"The table has {rows:,} rows and {columns:,} columns. "
            f"The limit is {MOST_OPTIONS} options a side."
        )


def place(name: str, names: Sequence[str]) -> int:
    """Where an option stands. Letter case is forgiven."""
    if name in names:
        return names.index(name)
    folded = [each.casefold() for each in names]
    if str(name).casefold() not in folded:
        raise unknown("option", name, names)
    return folded.index(str(name).casefold())


def by_name(given: Any, names: Sequence[str], rest: Array, what: str) -> Array:
    """A number for each option, from a list of them all or a dict of some."""
    if not hasattr(given, "items"):
        if not hasattr(given, "__len__") or len(given) != len(names):
            raise ValueError(f"Give a {what} for each of: {', '.join(names)}.")
        given = dict(zip(names, given, strict=True))
    found = rest.copy()
    for name, value in given.items():
        found[place(name, names)] = _finite(value, f"The {what} of {name}")
    return found


def _finite(value: Any, what: str) -> float:
    if not isinstance(value, Real) or not abs(float(value)) <= GREATEST:
        raise ValueError(f"{what} must be a number up to {GREATEST:g} in size, not {value!r:.40}.")
    return float(value)


def _constant_sum(a: Array, b: Array) -> bool:
    sizes = np.abs(a) + np.abs(b)
    return bool((np.abs(a + b - (a + b)[0, 0]) <= ROUNDING * (sizes + sizes[0, 0])).all())
