"""Games that hide nothing: list every situation ahead, then iterate values until they settle.

Chance and cycles are allowed. A game that goes on for ever is worth a draw, or a loss to
a side with no rival.
"""

from array import array
from collections import deque
from collections.abc import Callable, Hashable, Sequence

from explorer.analysis.solving.stakes import (
    TIE,
    Ending,
    Scale,
    Solution,
    ending,
    payoffs,
    too_large,
)
from explorer.engine import CHANCE, Move
from explorer.engine.play.position import Position, after

NEAR_THE_LIMIT = 200  # decisions left, below which the turn limit is part of a situation
SETTLED = 1e-11
MAX_SWEEPS = 100_000
Allowed = Callable[[Position], Sequence[Move]]


class Graph:
    """Situations, their moves, and each move's chances of leading to each situation."""

    def __init__(self, start: Position, fields: set[str], limit: int, allowed: Allowed) -> None:
        self.game, self.fields, self.limit = start.game, sorted(fields), limit
        self.counted = self.game.options.turn_limit - start.decisions < NEAR_THE_LIMIT
        self.numbers: dict[Hashable, int] = {}
        self.endings: dict[Ending, int] = {}
        self.seats, self.first_move = array("b"), array("q")
        self.first_result, self.targets, self.chances = array("q", [0]), array("q"), array("d")
        self.turns = array("q")  # the first move of each situation in which a seat is to move
        self.delays: list[int] = []  # of each move that gains: the sweeps until its value settled
        self.waiting: deque[Position] = deque()
        self._number(start)
        # A field that is read for the first time may split situations: the caller starts again.
        while self.waiting and len(fields) == len(self.fields):
            self._expand(self.waiting.popleft(), allowed)
        self.numbers.clear()

    def _number(self, position: Position) -> int:
        key: Hashable
        if position.actor is None:
            key = "over", ending(position)
        else:
            key = position.situation(self.fields)
            key = (position.decisions, key) if self.counted else key
        number = self.numbers.get(key)
        if number is None:
            number = self.numbers[key] = len(self.numbers)
            if number >= self.limit:
                raise too_large(self.game, self.limit)
            self.waiting.append(position)
        return number

    def _expand(self, position: Position, allowed: Allowed) -> None:
        self.seats.append(max(position.actor or 0, 0))
        self.first_move.append(len(self.first_result) - 1)
        if position.actor is None:
            self.endings[ending(position)] = number = len(self.seats) - 1
            self._row([(number, 1.0)])
        elif position.actor is CHANCE:
            self._row(self._results(position))
        else:
            if not (moves := allowed(position)):
                raise ValueError(f"{self.game.title} has a dead end, with no legal move.")
            self.turns.append(self.first_move[-1])
            for move in moves:
                later = after(position, move)
                lucky = later.actor is CHANCE
                self._row(self._results(later) if lucky else [(self._number(later), 1.0)])

    def _results(self, position: Position) -> list[tuple[int, float]]:
        odds = position.chances()
        return [(self._number(after(position, m)), float(odds[m])) for m in position.legal()]

    def _row(self, results: list[tuple[int, float]]) -> None:
        for number, chance in results:
            self.targets.append(number)
            self.chances.append(chance)
        self.first_result.append(len(self.targets))

    def surest(self, gains: Sequence[float], first: int) -> list[int]:
        """The places of a turn's best moves, from the mover's gains. Of those that gain something,
        only the quickest count, as the others may go round for ever. Call `solve` first."""
        best = [n for n, gain in enumerate(gains) if gain > max(gains) - TIE]
        least = min(self.delays[first + n] for n in best)
        return [n for n in best if self.delays[first + n] == least]

    def solve(self) -> tuple[Scale, float, list[float]]:
        """The scale, the payoff from the start, and that after each move of each situation."""
        import numpy as np
        from scipy.sparse import csr_array

        size, firsts = len(self.seats), np.asarray(self.first_move)
        shape = (len(self.first_result) - 1, size)
        leads_to = csr_array((self.chances, self.targets, self.first_result), shape=shape)
        scale, paid = payoffs(self.game, list(self.endings))
        signs = np.asarray(scale.signs, dtype=float)[np.asarray(self.seats)]
        movers = np.repeat(signs, np.diff(firsts, append=shape[0]))
        values = np.zeros(size)
        values[list(self.endings.values())] = paid
        reached, delays = np.zeros(shape[0]), np.zeros(shape[0], int)
        for sweep in range(MAX_SWEEPS):
            reached, before = leads_to @ values, reached
            delays[np.abs(reached - before) > TIE] = sweep
            values, old = signs * np.maximum.reduceat(movers * reached, firsts), values
            if np.abs(values - old).max() < SETTLED:
                self.delays = (delays * (movers * reached > TIE)).tolist()
                return scale, float(values[0]), reached.tolist()
        raise ValueError(f"{self.game.title}'s values had not settled after {MAX_SWEEPS:,} sweeps.")


def graph_from(start: Position, limit: int, allowed: Allowed) -> Graph:
    """The situations ahead, told apart by the fields that the rules read."""
    read: set[str] = set()
    start = start.watched(read)
    graph = Graph(start, read, limit, allowed)
    while len(read) > len(graph.fields):
        graph = Graph(start, read, limit, allowed)
    return graph


def solve_open(start: Position, limit: int, allowed: Allowed = lambda p: p.legal()) -> Solution:
    """Solve from a position. `allowed` may tie the seats to fewer moves than the legal ones."""
    graph = graph_from(start, limit, allowed)
    scale, value, values = graph.solve()
    moves = () if start.actor in (None, CHANCE) else allowed(start)
    gains = [scale.signs[start.actor or 0] * each for each in values[: len(moves)]]
    mix = {moves[graph.surest(gains, 0)[0]]: 1.0} if moves else {}
    return Solution(scale, value, dict(zip(moves, values, strict=False)), mix, len(graph.seats))
