"""Dominated options, removed one at a time, and duplicates."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from explorer.matrix_games.matrix import Array, difference, first_twins, levelled
from explorer.matrix_games.programs import TOLERANCE, Program, maximise
from explorer.matrix_games.sheet import Sheet
from explorer.matrix_games.wording import mix_text
from explorer.text.wording import listed

SIDES = ("row", "column")


@dataclass(frozen=True, repr=False)
class Removal:
    """`by` does better than `option` everywhere (`strict`), or somewhere and never worse.

    `side` is "row", "column", or "both" in a symmetric table.
    """

    option: str
    side: str
    strict: bool
    by: dict[str, float]

    @property
    def mixed(self) -> bool:
        return len(self.by) > 1

    def __repr__(self) -> str:
        whose = "The column " if self.side == "column" else ""
        by = f"a mix of {mix_text(self.by)}" if self.mixed else next(iter(self.by))
        return (
            f"{whose}{self.option} is {'strictly' if self.strict else 'weakly'} dominated by {by}"
        )


@dataclass(frozen=True, repr=False)
class Duplicates:
    options: tuple[str, ...]
    side: str

    def __repr__(self) -> str:
        whose = "The columns " if self.side == "column" else ""
        return f"{whose}{listed(self.options)} are duplicates"


class Finding(NamedTuple):
    side: int
    option: int
    strict: bool
    by: dict[int, float]


@lru_cache(maxsize=8)
def removals(sheet: Sheet, weak: bool = True) -> tuple[Removal, ...]:
    """Strict steps come first: they lose no equilibrium, and their order does not matter."""
    tables = (sheet.ours,) if sheet.symmetric else (sheet.ours, sheet.theirs.T)
    names = (sheet.rows, sheet.columns)
    rows = list(range(len(sheet.rows)))
    kept = (rows, rows if sheet.symmetric else list(range(len(sheet.columns))))
    steps: list[Removal] = []
    while findings := _next_findings(tables, kept, weak):
        for side, option, strict, by in findings:
            if by.keys() <= set(kept[side]):
                kept[side].remove(option)
                mix = {names[side][k]: share for k, share in by.items()}
                whose = "both" if sheet.symmetric else SIDES[side]
                steps.append(Removal(names[side][option], whose, strict, mix))
    return tuple(steps)


def _next_findings(
    tables: tuple[Array, ...], kept: tuple[list[int], list[int]], weak: bool
) -> list[Finding]:
    """All strict findings of the simplest kind, or else one weak one."""
    doubts = []  # side, option, and how much better each kept option does than it
    for side, table in enumerate(tables):
        part = table[np.ix_(kept[side], kept[1 - side])]
        gaps = difference(part[None], part[:, None])
        doubts += [(side, kept[side][i], gaps[i]) for i in _doubtful(gaps)]

    def single(strict: bool) -> Iterator[Finding]:
        for side, option, gaps in doubts:
            beats = (gaps > 0).all(axis=1) if strict else (gaps >= 0).all(axis=1) & gaps.any(axis=1)
            if beats.any():
                best = int(np.argmax(np.where(beats, gaps.sum(axis=1), -np.inf)))
                yield Finding(side, option, strict, {kept[side][best]: 1.0})

    def mixed(strict: bool) -> Iterator[Finding]:
        hopeful = [d for d in doubts if ((d[2] > 0).any(axis=0).all() if strict else d[2].any())]
        answers = maximise([_program(gaps, strict) for *_, gaps in hopeful])
        for (side, option, gaps), answer in zip(hopeful, answers, strict=True):
            if answer is not None and (mix := _checked(gaps, answer.x[:-1], strict)) is not None:
                by = {k: float(share) for k, share in zip(kept[side], mix, strict=True) if share}
                yield Finding(side, option, strict, by)

    if found := list(single(True)) or list(mixed(True)):
        return found
    return (list(single(False)) or list(mixed(False)))[:1] if weak else []


@lru_cache(maxsize=64)
def _probes(size: int) -> Array:
    return np.asarray(np.random.default_rng(0).dirichlet([0.3] * size, 200).T + 1e-4)


def _doubtful(gaps: Array) -> list[int]:
    """Spares most linear programs: the sole best reply to a mix is not dominated."""
    # Less than 0 by more than rounding, for every other option.
    losing = (gaps + TOLERANCE * np.abs(gaps)) @ _probes(gaps.shape[2]) < 0
    return [i for i, most in enumerate(losing.sum(axis=1).max(axis=1)) if most < len(gaps) - 1]


def _program(gaps: Array, strict: bool) -> Program:
    """Weights for the options that differ, then a margin by which they win in every column."""
    columns = levelled(levelled(gaps).T)
    count = columns.shape[1]
    rows = np.block([[-columns, np.ones((len(columns), 1))], [np.ones(count), 0]])
    gain = np.r_[np.zeros(count), 1] if strict else np.r_[columns.sum(axis=0), 0]
    return Program(gain, rows, np.r_[np.zeros(len(columns)), 1])


def _checked(gaps: Array, weights: Array, strict: bool) -> Array | None:
    """The mix that the weights stand for, if it really does dominate."""
    sizes = np.abs(gaps).max(axis=1)
    mix = np.zeros(len(gaps))
    mix[sizes > 0] = np.where(weights > TOLERANCE, weights, 0) / sizes[sizes > 0]
    gain, doubt = mix @ gaps, TOLERANCE * (mix @ np.abs(gaps))
    wins = (gain > doubt).all() if strict else (gain > doubt).any() and (gain >= -doubt).all()
    return mix / mix.sum() if wins else None


def duplicates(sheet: Sheet) -> list[Duplicates]:
    """Groups of options that give both sides the same payoffs."""
    found = []
    sides = [
        (sheet.rows, np.hstack([sheet.ours, sheet.theirs]), "both" if sheet.symmetric else "row")
    ]
    if not sheet.symmetric:
        sides.append((sheet.columns, np.vstack([sheet.ours, sheet.theirs]).T, "column"))
    for names, table, side in sides:
        first = first_twins(table)
        for leader in sorted(set(first)):
            if len(group := np.flatnonzero(first == leader)) > 1:
                found.append(Duplicates(tuple(names[i] for i in group), side))
    return found
