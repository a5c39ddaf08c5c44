"""Finding a short condition under which a move is made, and putting it in the game's words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from explorer.bots.learned.layout import Numbers
from explorer.bots.learned.rows import Array
from explorer.engine import seat_name

MOST_CUTS = 40
SECOND = 0.08  # what a second test must add to the correlation
OFFERED = "it can choose "


class Test(NamedTuple):
    """A number is at least `cut`, or else at most. A `flag` is only ever 0 or 1."""

    name: str
    cut: float
    at_least: bool
    flag: bool

    def holds(self, facts: Numbers) -> bool:
        value = facts.get(self.name, 0)
        return value >= self.cut if self.at_least else value <= self.cut

    def __str__(self) -> str:
        name, bound = in_words(self.name), f"{self.cut:g} or {'more' if self.at_least else 'less'}"
        if self.flag and (verb := re.search(r" (is|can|holds) ", name)):
            denial = {"is": " is not ", "can": " can't ", "holds": " does not hold "}[verb[1]]
            return name if self.at_least else name.replace(verb[0], denial, 1)
        if name.endswith(" face down"):
            return f"the number of face-down cards in {name.removesuffix(' face down')} is {bound}"
        if " holds " in name:
            place, _, card = name.partition(" holds ")
            how_many = "no" if (self.cut, self.at_least) == (0, False) else f"{bound} of"
            return f"{place} holds {how_many} {card.removeprefix('any ')}"
        if name.endswith(" count"):
            return f"the size of {name.removesuffix(' count')} is {bound}"
        return f"{name} is {bound}"


def in_words(name: str) -> str:
    """The name of a fact, as "its hand holds K" for "hand (own) holds K"."""
    if name.startswith(OFFERED):
        return name
    if seat := re.fullmatch(r"seat = (\d)", name):
        return f"it is {seat_name(int(seat[1]))}"
    if made := re.fullmatch(r"times (.*) \(own\)", name):
        return f"the number of times that it has chosen `{made[1]}`"
    name = re.sub(r"^(.*) lead$", r"its lead in \1", name.replace("_", " "))
    name = re.sub(r"^(.*) is (ahead|behind)$", r"it is \2 in \1", name)
    name = re.sub(r"^(.*?) \(own\)", r"its \1", name)
    name = re.sub(r"^(.*?) \(next\)", r"the next seat's \1", name)
    return re.sub(r"^(.*?) \((\d) seats on\)", r"`\1` of the seat \2 places on", name)


@lru_cache(maxsize=8192)
def is_telling(name: str) -> bool:
    """Whether a fact would mean something to a reader."""
    if name.startswith("times "):
        return name.endswith("(own)")
    technical = name in ("always", "legal moves") or "*" in name or name.endswith(" size")
    return name.startswith("seat = ") or not (technical or " = " in name)


def condition(cases: Sequence[Numbers], made: Sequence[bool], least: float) -> list[Test]:
    """One test or two that together best pick out the cases in which the move was made.

    There are none unless the first test's correlation with those is at `least` so much.
    """
    names = sorted({name for case in cases for name in case}, key=lambda name: (len(name), name))
    columns = {name: np.array([case.get(name, 0) for case in cases]) for name in names}
    wanted, within = np.array(made), np.ones(len(made), bool)
    tests, fit = list[Test](), least - SECOND
    for _ in range(2):
        found = [each for name in names if (each := _best_cut(name, columns[name], within, wanted))]
        # A short name wins a near tie, since it is usually one of the game's own fields.
        best = max(found, key=lambda each: each[0] - len(each[1].name) / 2000, default=None)
        if best is None or best[0] < fit + SECOND:
            break
        fit, test = best
        tests.append(test)
        within &= np.array([test.holds(case) for case in cases])
    return tests


def _fit(picked: Array, wanted: Array) -> Array:
    """For each column, its correlation with what is wanted."""
    some, made = picked.mean(0), wanted.mean()
    spread = np.sqrt(some * (1 - some) * made * (1 - made))
    fit: Array = ((picked & wanted[:, None]).mean(0) - some * made) / np.maximum(spread, 1e-9)
    return fit


def _best_cut(name: str, column: Array, within: Array, wanted: Array) -> tuple[float, Test] | None:
    cuts = np.unique(column)
    if len(cuts) < 2:
        return None
    flag, cuts = cuts.tolist() == [0, 1], cuts[:: -(-len(cuts) // MOST_CUTS)]
    picked = np.hstack([column[:, None] >= cuts, column[:, None] <= cuts]) & within[:, None]
    fits = _fit(picked, wanted)
    best = int(fits.argmax())
    return float(fits[best]), Test(name, float(cuts[best % len(cuts)]), best < len(cuts), flag)
