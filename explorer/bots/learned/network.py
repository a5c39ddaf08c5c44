"""A small network that gives each legal move a priority, and a position a value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from explorer.bots.learned.rows import Array, Reading
from explorer.bots.learned.scoring import UNITS, Scorer
from explorer.bots.learned.terms import Term, Terms


@dataclass(frozen=True, eq=False)
class Layer:
    """Scores some rows of a position, such as its moves, through one hidden layer.

    Each table has a line for each name or term, and a last line of zeros for new ones.
    """

    position: Array
    row: Array
    term: Array
    out: Array
    terms: Terms = field(default_factory=Terms)

    @classmethod
    def blank(cls) -> "Layer":
        table = np.zeros((1, UNITS + 1), np.float32)
        return cls(table, table, table, table[0])

    @cached_property
    def scores(self) -> Scorer:
        return Scorer(self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in self.__dataclass_fields__}

    def adding(self, weights: Mapping[Term, float]) -> "Layer":
        """The same layer, with these terms added to its score."""
        terms = self.terms.adding(weights)
        table = np.pad(self.term, ((0, len(terms) - len(self.terms)), (0, 0)))
        table[:-1, -1] += [weights.get(term, 0) for term in terms.terms]
        return replace(self, term=table, terms=terms)

    def scaled(self, by: float) -> "Layer":
        """Its last weight `out` stays 1."""
        inner, outer = (np.array([a] * UNITS + [b], np.float32) for a, b in ((1, by), (by, 1)))
        position, row, term = (table * inner for table in (self.position, self.row, self.term))
        return Layer(position, row, term, self.out * outer, self.terms)


@dataclass(frozen=True, eq=False)
class Network:
    """A layer over the moves for each question, and two for the value.

    The value is a score for the `whole` position, plus one for each of its `things`.
    """

    position_names: tuple[str, ...]
    move_names: tuple[str, ...]
    thing_names: tuple[str, ...]
    moves: tuple[Layer, ...]
    whole: Layer
    things: Layer

    @classmethod
    def blank(cls, questions: int = 1) -> "Network":
        return cls((), (), (), (Layer.blank(),) * questions, Layer.blank(), Layer.blank())

    @property
    def names(self) -> tuple[tuple[str, ...], ...]:
        return self.position_names, self.move_names, self.thing_names

    def priorities(self, reading: Reading) -> Array:
        return self.moves[reading.question].scores(reading.position, reading.moves)

    def value(self, reading: Reading) -> float:
        position, things = reading.position, reading.things
        whole = self.whole.scores(position, things[:1])
        return float(whole[0] + self.things.scores(position, things).sum())
