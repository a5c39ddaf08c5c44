"""Looking again at the latest games of self-play, for terms that the network missed."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack
from threadpoolctl import threadpool_limits

from explorer.bots.learned.network import Network
from explorer.bots.learned.rows import Array
from explorer.bots.learned.terms import Term
from explorer.learning.layers import Batch
from explorer.learning.rounds import Round, edges_of, links
from explorer.learning.term_search import Equations, F, Sample, TermSearch

FEWEST_CHOICES, MOST_CHOICES, MOST_NUMBERS = 2_000, 60_000, 14e6  # that are kept
BLOCK = 6_000  # choices that are worked on at once
VALUE_TRACE, MOVE_TRACE = 0.8, 0.7
ECHO = 2  # the seats of a game share their surprises, so each counts for less than it seems


class Polish(NamedTuple):
    """Terms and their weights: for each question's moves, and for the value, summed over things.

    The network's own value then counts `trust` times.
    """

    moves: list[dict[Term, float]]
    value: dict[Term, float]
    trust: float

    def weighing_moves(self, by: float) -> "Polish":
        moves = [{term: by * n for term, n in each.items() if by} for each in self.moves]
        return self._replace(moves=moves)

    def on(self, network: Network, value: bool = True) -> Network:
        pairs = zip(network.moves, self.moves, strict=True)
        network = replace(
            network, moves=tuple(n.adding(terms) if terms else n for n, terms in pairs)
        )
        if not (value and self.value):
            return network
        whole, things = network.whole.scaled(self.trust), network.things.scaled(self.trust)
        return replace(network, whole=whole, things=things.adding(self.value))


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
        widths, blocks = [rows.shape[1] for last in list(self.rounds)[-1:] for rows in last[:3]], []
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


def enough(blocks: Sequence[Round]) -> bool:
    return sum(len(block.widths) for block in blocks) >= FEWEST_CHOICES


def _stacked(matrices: Sequence[Any], width: int) -> Any:
    wide = [csr_array((m.data, m.indices, m.indptr), (m.shape[0], width)) for m in matrices]
    return vstack(wide, "csr")


class ValueSearch(TermSearch):
    """Terms, summed over the things, that foretell a seat's rewards. Their weights are those of
    least-squares temporal differences, and their tests those of the method of moments."""

    prior = 3.0

    def __init__(self, blocks: Sequence[Round], known: Sequence[Term], lead_worth: float) -> None:
        samples = [
            Sample(b.positions, b.things, b.counts, np.ones(b.counts.sum()), b.values)
            for b in blocks
        ]
        super().__init__(samples, known)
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

    def __init__(self, samples: Sequence[Sample], known: Sequence[Term], edges: Array) -> None:
        super().__init__(samples, known)
        ends = np.cumsum([len(sample.base) for sample in samples[:-1]], dtype=int)
        self._edges = np.split(((edges - edges.mean()) / (edges.std() + 1e-9)).astype(F), ends)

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


def search_of_moves(
    blocks: Sequence[Round], edges: Sequence[Array], question: int, known: Sequence[Term]
) -> MoveSearch | None:
    """Among one question's choices, if they are enough.

    Secret ones must stay mixed.
    """
    asked = [np.flatnonzero((b.questions == question) & ~b.secret) for b in blocks]
    if sum(map(len, asked)) < FEWEST_CHOICES / 4:
        return None
    parts = []
    for block, picked in zip(blocks, asked, strict=True):
        every = Batch.of(block.positions, block.moves, block.widths)
        some, logs = every.some(picked), block.log_odds[every.places(picked)]
        weights = -np.exp(logs)
        weights[some.firsts + block.chosen[picked]] += 1
        parts.append((*some[:3], weights, some.sums(weights * logs)))
    samples, together = list[Sample](), ceil(len(parts) / ceil(sum(map(len, asked)) / BLOCK))
    while parts:
        positions, rows, *rest = zip(*parts[-together:], strict=True)
        del parts[-together:]  # for the memory
        if sum(map(len, rest[0])):
            samples.insert(0, Sample(vstack(positions), vstack(rows), *map(np.concatenate, rest)))
    own = np.concatenate([each[picked] for each, picked in zip(edges, asked, strict=True)])
    return MoveSearch(samples, known, own)


def polish_from(
    blocks: Sequence[Round],
    network: Network,
    lead_worth: float,
    between: Callable[[], None],
    steps: tuple[int, int],
) -> Polish:
    """In so many `steps` for the value, and for the moves. `between` them, it may be stopped."""
    if not enough(blocks):
        return Polish([{} for _ in network.moves], {}, 1)

    def found(search: TermSearch | None, steps: int) -> dict[Term, float]:
        for _ in range(steps):
            between()
            if not (search and search.grow()):
                break
        return search.found if search else {}

    # On a busy machine NumPy's threads wait for each other, which takes ten times as long.
    with threadpool_limits(1):
        values = ValueSearch(blocks, network.things.terms.terms, lead_worth)
        value = found(values, steps[0])
        edges, trust = values.edges(MOVE_TRACE), round(float(values.weights[0]), 2)
        del values
        known = enumerate(layer.terms.terms for layer in network.moves)
        moves = [found(search_of_moves(blocks, edges, *each), steps[1]) for each in known]
    return Polish(moves, value, trust)
