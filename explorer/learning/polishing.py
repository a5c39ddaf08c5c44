"""Looking again at the last games of self-play, for terms that the network missed."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from explorer.bots.learned.policy import Polish
from explorer.bots.learned.rows import Array
from explorer.bots.learned.terms import Term
from explorer.learning.rounds import Round, edges_of, links
from explorer.learning.term_search import Equations, F, Sample, TermSearch

FEWEST_CHOICES, MOST_CHOICES, MOST_NUMBERS = 2_000, 80_000, 30e6  # that are kept
BLOCK = 6_000  # choices that are worked on at once
VALUE_STEPS, MOVE_STEPS = 4, 3
VALUE_TRACE, MOVE_TRACE = 0.8, 0.7
ECHO = 2  # the seats of a game share their surprises, so each counts for less than it seems


class Recent:
    """The latest rounds, as many as there is room for."""

    def __init__(self) -> None:
        self.rounds = deque[Round]()

    def add(self, round: Round) -> None:
        self.rounds.append(round)
        while len(self.rounds) > 1 and (
            self.choices > MOST_CHOICES or self._numbers > MOST_NUMBERS
        ):
            self.rounds.popleft()

    @property
    def choices(self) -> int:
        return sum(len(round.widths) for round in self.rounds)

    @property
    def _numbers(self) -> int:
        return sum(rows.nnz for round in self.rounds for rows in round[:3])

    def blocks(self) -> list[Round]:
        """The rounds, joined into a few with the same columns. None is left here."""
        widths, blocks = [rows.shape[1] for rows in self.rounds[-1][:3]], []
        while self.rounds:
            some = [self.rounds.popleft()]
            while self.rounds and (
                sum(len(r.widths) for r in some) < BLOCK or self.choices < BLOCK / 2
            ):
                some.append(self.rounds.popleft())
            parts = [*zip(*some, strict=True)]
            rows = [_stacked(each, width) for each, width in zip(parts, widths, strict=False)]
            block = Round(*rows, *map(np.concatenate, parts[3:]))
            blocks.append(block._replace(following=links([round.following for round in some])))
        return blocks


def _stacked(matrices: Sequence[Any], width: int) -> Any:
    wide = [csr_array((m.data, m.indices, m.indptr), (m.shape[0], width)) for m in matrices]
    return vstack(wide, "csr").tocsc()


class ValueSearch(TermSearch):
    """Terms, summed over the things, that foretell a seat's rewards. Their weights are those of
    least-squares temporal differences, and their tests those of the method of moments."""

    prior = 3.0

    def __init__(self, blocks: Sequence[Round], lead_worth: float) -> None:
        super().__init__(
            [
                Sample(b.positions, b.things, b.counts, np.ones(b.counts.sum()), b.values)
                for b in blocks
            ]
        )
        self.weights[0] = 1
        self._following = [block.following for block in blocks]
        self._rewards = [(block.wins + lead_worth * block.gains).astype(F) for block in blocks]

    def edges(self, trace: float) -> list[Array]:
        values = map(self.fitted, self.samples)
        return [
            edges_of(*each, trace)
            for each in zip(self._following, self._rewards, values, strict=True)
        ]

    def misses(self) -> list[Array]:
        return self.edges(VALUE_TRACE)

    def equations(self, terms: Sequence[Term]) -> Equations:
        size = len(terms) + 1
        left, noise, right = np.zeros((size, size)), np.zeros((size, size)), np.zeros(size)
        for sample, following, rewards in zip(
            self.samples, self._following, self._rewards, strict=True
        ):
            table = np.ascontiguousarray(sample.table(terms).T)
            changes = table - table[following] * (following >= 0)[:, None]
            surprises = (rewards - changes[:, : len(self.weights)] @ self.weights) ** 2
            usual = float(surprises.mean()) + 1e-6
            _trace(table, following)
            left += table.T @ changes / usual
            right += table.T @ rewards / usual
            table *= np.sqrt((surprises + usual) / 2)[:, None]
            noise += ECHO * (table.T @ table) / usual**2
        weighed = np.linalg.solve(noise + np.diag(1e-4 * np.diag(noise) + 1e-9), left).T
        left = weighed @ left
        return Equations((left + left.T) / 2, weighed @ right, np.ones(size))


def _trace(table: Array, following: Array) -> None:
    """Add to each choice's line a fading share of the lines of the seat's earlier choices."""
    places = np.setdiff1d(np.arange(len(following)), following)
    while len(places := places[following[places] >= 0]):
        table[following[places]] += F(VALUE_TRACE) * table[places]
        places = following[places]


class MoveSearch(TermSearch):
    """Terms that foretell how much better a move does than the network's usual one there.

    The weights are in the spread of those edges.
    """

    prior = 10.0

    def __init__(self, blocks: Sequence[Round], edges: Sequence[Array]) -> None:
        samples = []
        for block in blocks:
            firsts = np.cumsum(block.widths) - block.widths
            weights = -np.exp(block.log_odds)
            weights[firsts + block.chosen] += 1
            weights *= np.repeat(~block.secret, block.widths)  # those must stay mixed
            base = np.add.reduceat(weights * block.log_odds, firsts)
            samples.append(Sample(block.positions, block.moves, block.widths, weights, base))
        super().__init__(samples)
        self._edges = [((each - each.mean()) / (each.std() + 1e-9)).astype(F) for each in edges]

    def misses(self) -> list[Array]:
        return [e - self.fitted(s) for s, e in zip(self.samples, self._edges, strict=True)]

    def equations(self, terms: Sequence[Term]) -> Equations:
        size = len(terms) + 1
        left, right, spread = np.zeros((size, size)), np.zeros(size), np.zeros(size)
        for sample, edges, miss in zip(self.samples, self._edges, self.misses(), strict=True):
            table = sample.table(terms)
            left += table @ table.T
            right += table @ edges
            spread += (table * table) @ (miss * miss + 1) / 2
        return Equations(left, right, np.maximum(0.5, spread / (np.diag(left) + 1e-9)))


def polish_from(
    recent: Recent, lead_worth: float, thing_names: Sequence[str], between: Callable[[], None]
) -> Polish:
    """`between` is called between its steps, and may stop it by raising."""
    if recent.choices < FEWEST_CHOICES:
        return Polish()

    def run(search: TermSearch, steps: int) -> None:
        for _ in range(steps):
            between()
            if not search.grow():
                break

    blocks = recent.blocks()
    run(values := ValueSearch(blocks, lead_worth), VALUE_STEPS)
    run(moves := MoveSearch(blocks, values.edges(MOVE_TRACE)), MOVE_STEPS)
    return Polish(moves.found, values.found, round(float(values.weights[0]), 2), tuple(thing_names))
