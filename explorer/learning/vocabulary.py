"""Numbering the names that the workers met, and making one matrix of their rows."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from explorer.learning.self_play import Noted

MOST_NAMES, FEWEST_USES = 3_000, 4


class Vocabulary(dict[str, int]):
    """A name keeps its number for good."""

    def __init__(self) -> None:
        super().__init__(always=0)

    def matrix(self, parts: Sequence[Noted]) -> Any:
        """New names that were met often enough are added."""
        uses = Counter[str]()
        for part in parts:
            counts = np.bincount(part.ids, minlength=part.known + len(part.new))[part.known :]
            uses.update(dict(zip(part.new, counts.tolist(), strict=True)))
        for name in sorted(uses, key=lambda name: (-uses[name], name)):
            if uses[name] >= FEWEST_USES and len(self) < MOST_NAMES:
                self.setdefault(name, len(self))
        numbers = ([*range(part.known), *(self.get(n, -1) for n in part.new)] for part in parts)
        ids = np.concatenate(
            [np.array(own, np.int32)[part.ids] for own, part in zip(numbers, parts, strict=True)]
        )
        values = np.concatenate([part.values for part in parts]) * (ids >= 0)
        ends = np.cumsum([0, *(len(part.ids) for part in parts)])
        starts = [part.starts + end for part, end in zip(parts, ends, strict=False)]
        edges = np.concatenate([*starts, ends[-1:]]).astype(np.int32)
        matrix = csr_array((values, ids.clip(0), edges), shape=(len(edges) - 1, len(self)))
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix
