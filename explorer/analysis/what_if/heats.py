"""Finding the promising moves among many, with few games.

A Bayesian linear model shares what one game shows among all the moves with a part in common, and
Thompson sampling sends the next games to moves that may be the best. It only chooses: no figure
that is shown comes from the model.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.analysis.what_if.tryouts import End, Tryouts, spread_of, worth
from explorer.engine import Move
from explorer.engine.rules.streams import stream

Array = NDArray[Any]
WIDTH = 6  # moves in one world
REFIT = 0.15  # more games, as a share of those so far, between two fits of the model
MOST_TRAITS = 250
EFFECT = 0.4  # how much moves are expected to differ, in spreads of one game's result
LIKED = 0.5  # the start that a bot's own choices get, in such differences
QUIETEST = 0.1  # games that all agree are still taken to have this much noise, in spreads


def _parts(value: Any, place: tuple[Hashable, ...]) -> Iterator[tuple[Hashable, Any]]:
    yield place, value
    if isinstance(value, tuple):
        for number, item in enumerate(value):
            yield from _parts(item, (*place, number))


def traits_of(moves: Sequence[Move]) -> Array:
    """A row a move: its kind, each of its parts, and the size of each number in them."""
    parts = [dict(_parts(move.parts, (move.kind,))) for move in moves]
    names = [
        [move.kind, (move,), *((place, str(value)) for place, value in list(own.items())[1:])]
        for move, own in zip(moves, parts, strict=True)
    ]
    commonest = Counter(name for own in names for name in own).most_common(MOST_TRAITS)
    columns = [[float(name in own) for own in names] for name, _ in commonest]
    for place in dict.fromkeys(p for own in parts for p in own if type(own[p]) in (int, float)):
        sizes = np.array(
            [own[place] if type(own.get(place)) in (int, float) else np.nan for own in parts]
        )
        if scale := np.nanstd(sizes):
            sizes = np.nan_to_num((sizes - np.nanmean(sizes)) / scale)
            columns += [sizes.tolist(), (sizes**2 / 2).tolist()]
    traits = np.array(columns).T
    traits -= traits.mean(0)
    return traits / (np.sqrt((traits**2).sum(1).mean()) or 1)  # type: ignore[no-any-return]


class Heats:
    """`always` are tried in every world, and `liked` are what the bots would play."""

    def __init__(
        self,
        tryouts: Tryouts,
        moves: Sequence[Move],
        liked: Sequence[Move] = (),
        always: Sequence[Move] = (),
    ) -> None:
        self._tryouts, self.moves, self._always = tryouts, list(moves), list(always)
        self._places, self._traits = {m: n for n, m in enumerate(moves)}, traits_of(moves)
        self._rng = np.random.default_rng(stream(tryouts.rollouts.seed, "heats").getrandbits(64))
        self._prior = np.zeros(self._traits.shape[1])
        if liked:
            self._prior = LIKED * EFFECT * self._traits[[self._places[m] for m in liked]].mean(0)
        self._means, self._doubts = self._traits @ self._prior, EFFECT * self._traits
        self.rows: list[dict[Move, End]] = []  # the games of each world
        self.spent = 0  # games

    def ranked(self) -> list[Move]:
        return self._in_order(self._means)

    def _in_order(self, merits: Array) -> list[Move]:
        return [self.moves[n] for n in np.argsort(-merits.round(9), kind="stable")]

    def hope(self, move: Move, doubts: float) -> float:
        """The most that another move gains over this, in spreads, plus so many standard errors."""
        own = self._places[move]
        errors = np.sqrt(((self._doubts - self._doubts[own]) ** 2).sum(1))
        gains = self._means - self._means[own] + doubts * errors
        return float(np.delete(gains, own).max())

    def try_each(self) -> Iterator[None]:
        """A game for every move."""
        order = [self.moves[n] for n in self._rng.permutation(len(self.moves))]
        for first in range(0, len(order), WIDTH):
            yield from self._world(order[first : first + WIDTH])
        self._fit()

    def spend(self, games: float) -> Iterator[None]:
        """Play on until there have been so many games in all."""
        while self.spent < games:
            enough = min(games, self.spent + max(2 * WIDTH, REFIT * self.spent))
            while self.spent < enough:
                yield from self._world(self._drawn())
            self._fit()

    def _drawn(self) -> list[Move]:
        """The moves for one world: each is the best left by one draw from the model."""
        chosen = dict.fromkeys(self._always)
        half = max(2, (len(self.moves) + 1) // 2 + len(self._always))
        while len(chosen) < min(WIDTH, half, len(self.moves)):
            draw = self._means + self._doubts @ self._rng.standard_normal(self._doubts.shape[1])
            chosen[next(move for move in self._in_order(draw) if move not in chosen)] = None
        return list(chosen)

    def _world(self, moves: Sequence[Move]) -> Iterator[None]:
        row = {}
        for move in moves:
            row[move] = yield from self._tryouts.end(move, len(self.rows))
            yield
        self.rows.append(row)
        self.spent += len(row)

    def _fit(self) -> None:
        aim, xs, ys = self._tryouts.aim, [], []
        leads = float(np.std([end.lead for row in self.rows for end in row.values()])) or 1
        for row in self.rows:  # only differences within a world count
            x = self._traits[[self._places[move] for move in row]]
            # A lead in score tells close games from lost ones, which the result alone does not.
            y = (
                np.array([worth(aim, e) / spread_of(aim) + e.lead / leads for e in row.values()])
                / 2
            )
            xs.append(x - x.mean(0))
            ys.append(y - y.mean())
        x, y = np.vstack(xs), np.concatenate(ys)
        noise = max((y @ y + 1) / (len(y) - len(ys) + 1), QUIETEST**2)
        covariance = np.linalg.inv(np.eye(len(self._prior)) / EFFECT**2 + x.T @ x / noise)
        self._means = self._traits @ covariance @ (self._prior / EFFECT**2 + x.T @ y / noise)
        self._doubts = self._traits @ np.linalg.cholesky(covariance)
