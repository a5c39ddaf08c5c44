"""Improving a network from its own games, by proximal policy optimisation (Schulman and others).

The arithmetic is all sparse or elementwise, so it runs on one thread, and always in one order.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from explorer.bots.learned.policy import MOVE_UNITS, VALUE_UNITS, Network
from explorer.bots.learned.rows import Array
from explorer.learning.rounds import Round, edges_of, links
from explorer.learning.self_play import Experience
from explorer.learning.vocabulary import Vocabulary

PASSES, BATCH = 4, 256
RATE, CLIP, TRACE = 0.004, 0.25, 0.8
VARIETY = 0.03, 0.005  # the bonus for mixing its moves, at the start and at the end
SECRET_VARIETY = 0.1  # choices made at the same time chase each other in circles
RECALL = 1.0  # the pull toward even odds, beside that bonus
MARGIN = 1.0, 0.4  # the worth of a usual lead beside that of a win, likewise
SMOOTHING, FADE = 0.3, 0.002  # how fast the value in use follows the one in training, and forgets
DAMPING, USUAL_ROW = 0.4, 100  # steps shrink for rare names, and for rows longer than this
F = np.float32
MOVE_RATE = 2.0
AVERAGED_FROM, SECRETS_AVERAGED_FROM = 0.75, 0.5  # the mean of a circle is near its middle
POSITION_RATES = np.array([1.0] * (MOVE_UNITS + VALUE_UNITS) + [0.15], F)


class Adam:
    """Adam's steps, but smaller for a weight whose name is seldom met."""

    def __init__(self, weights: Array) -> None:
        self.weights, self._steps = weights.astype(F), 0
        self._mean, self._square = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def extend(self, rows: Array) -> None:
        self.weights = np.concatenate([self.weights, rows.astype(F)])
        self._mean, self._square = (
            np.concatenate([old, np.zeros(rows.shape, F)]) for old in (self._mean, self._square)
        )

    def step(self, slope: Array, rate: float | Array) -> None:
        self._steps += 1
        self._mean += F(0.2) * (slope - self._mean)
        self._square += F(max(0.01, 1 / self._steps)) * (slope * slope - self._square)
        floor = F(DAMPING) * self._square.mean(0) + F(1e-16)
        self.weights -= rate * self._mean / np.sqrt(self._square + floor)


class Inputs:
    """The names of one table, their weights, and a shift and scale to even out their numbers."""

    def __init__(self, width: int, centred: bool, rng: np.random.Generator) -> None:
        self.names = Vocabulary()
        self.table = Adam(np.zeros((1, width)))
        self._centred, self._rng, self._rows = centred, rng, 0.0
        self._sums = np.zeros((3, 1))  # of uses, values and squares
        self.shift, self.scale = np.zeros(1, F), np.ones(1, F)

    def take_in(self, rows: Any) -> Any:
        """The same rows, scaled."""
        self._rescale(rows, len(self.scale))
        scaled = rows.copy()
        scaled.data /= self.scale[rows.indices]
        return scaled

    def _rescale(self, matrix: Any, old: int) -> None:
        """Follow the numbers' spread, leaving what the old names compute as it was."""
        size, data, raw = len(self.names), matrix.data.astype(float), self.raw()
        sums = [np.bincount(matrix.indices, w, size) for w in (data != 0, data, data * data)]
        self._sums = 0.9 * np.pad(self._sums, ((0, 0), (0, size - old))) + sums
        self._rows = 0.9 * self._rows + matrix.shape[0]
        uses, mean, square = (self._sums + 1e-30) / self._rows
        spread = square - mean * mean if self._centred else square
        scale = np.sqrt(np.maximum(spread, square / 16) / uses)
        self.scale, self.shift = scale.astype(F), (mean / scale * self._centred).astype(F)
        self.scale[0], self.shift[0] = 1, 0
        per_row = max(4.0, matrix.nnz / max(1, matrix.shape[0]))
        fresh = self._rng.normal(0, 0.7 / per_row**0.5, (size - old, raw.shape[1]))
        fresh[:, -1] = 0
        self.table.extend(fresh * (1 if old == 1 else 0.2))
        weights = self.table.weights
        weights[:old] = raw * self.scale[:old, None]
        weights[0] += np.einsum("n,nu->u", self.shift[:old], weights[:old])

    def raw(self) -> Array:
        """The weights of the numbers as a view gives them."""
        weights = self.table.weights
        raw: Array = weights / self.scale[:, None]
        raw[0] -= np.einsum("n,nu->u", self.shift, weights)
        return raw

    def units(self, rows: Any) -> Array:
        units: Array = rows @ self.table.weights
        if self._centred:
            units -= np.einsum("n,nu->u", self.shift, self.table.weights)
        return units

    def step(self, rows: Any, slopes: Array, rate: float | Array) -> None:
        slope = rows.T @ slopes
        if self._centred:
            slope -= np.outer(self.shift, slopes.sum(0))
        self.table.step(slope, rate)


class Batch(NamedTuple):
    """Some choices. `owner` gives each move's choice, and `firsts` each choice's first move."""

    positions: Any
    moves: Any
    owner: Array
    firsts: Array


class Pass(NamedTuple):
    move_units: Array
    value_units: Array
    log_odds: Array
    values: Array


class Trainer:
    """`network` plays the next round. `average`, the mean of the last ones, is the better bot."""

    def __init__(self, seed: int) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._positions = Inputs(MOVE_UNITS + VALUE_UNITS + 1, True, rng)
        self._moves = Inputs(MOVE_UNITS + 1, False, rng)
        self._to_priority = Adam(rng.choice([-0.1, 0.1], MOVE_UNITS))
        self._to_value = Adam(rng.choice([-0.05, 0.05], VALUE_UNITS))
        self._trace = 1.0  # until the value means something, a choice is judged by the whole game
        self._spread = 0.0  # of the leads at the ends of recent games
        self.network, self.lead_worth = Network.blank(), 0.0
        self.thing_names, self.average = Vocabulary(), self.network
        self._averaged, self._secrets = 1, False

    def learn(self, played: Sequence[Experience], progress: float) -> Round | None:
        """Improve `network` from games that it played. `progress` runs from 0 to 1."""
        widths, counts, chosen, secret, gains, wins, leads = (
            np.concatenate([getattr(each, name) for each in played])
            for name in ("widths", "counts", "chosen", "secret", "gains", "wins", "leads")
        )
        if not len(widths):
            return None
        old, following = self.network, links([each.following for each in played])
        rows = (
            self._positions.names.matrix([e.positions for e in played], len(old.position_names)),
            self._moves.names.matrix([e.moves for e in played], len(old.move_names)),
            self.thing_names.matrix([e.things for e in played], 0),
        )
        positions, moves = self._positions.take_in(rows[0]), self._moves.take_in(rows[1])
        firsts = np.cumsum(widths) - widths

        def batch(picked: Array) -> Batch:
            own = np.cumsum(widths[picked]) - widths[picked]
            owner = np.repeat(np.arange(len(picked)), widths[picked])
            places = firsts[picked][owner] + np.arange(len(owner)) - own[owner]
            return Batch(positions[picked], moves[places], owner, own)

        whole = batch(np.arange(len(widths)))
        before = self._forward(whole)
        self._spread += (0.1 if self._spread else 1) * (float(leads.std()) - self._spread)
        self.lead_worth = _between(MARGIN, progress) / self._spread if self._spread > 1e-9 else 0.0
        values = self._steady_values(positions)
        edges = edges_of(following, wins + self.lead_worth * gains, values, self._trace)
        self._trace += (TRACE - self._trace) * SMOOTHING / 2
        targets = (edges + values).astype(F)
        edges = ((edges - edges.mean()) / (edges.std() + 1e-6)).astype(F)
        odds = before.log_odds[firsts + chosen]
        rate, variety = RATE * (1 - 0.9 * progress), _between(VARIETY, progress)
        for _ in range(PASSES):
            order = self._rng.permutation(len(widths))
            for part in np.array_split(order, max(1, len(order) // BATCH)):
                aims = chosen[part], odds[part], edges[part], targets[part], secret[part]
                self._step(batch(part), *aims, rate, variety)
        self._publish()
        self._secrets |= bool(secret.any())
        late = progress >= (SECRETS_AVERAGED_FROM if self._secrets else AVERAGED_FROM)
        self._averaged = self._averaged + 1 if late else 1
        self.average = _blend(self.average, self.network, 1 / self._averaged)
        ends = following, gains, wins
        return Round(*rows, widths, counts, chosen, secret, *ends, before.log_odds, values)

    def _steady_values(self, positions: Any) -> Array:
        """By the network in use, for which any name that is new counts for nothing."""
        network, scale = self.network, self._positions.scale
        known = len(network.position_names)
        units = positions[:, :known] @ (network.position[:-1, MOVE_UNITS:] * scale[:known, None])
        values: Array = np.einsum("cu,u->c", np.maximum(units[:, :-1], 0), network.to_value)
        values += units[:, -1]
        return values

    def _publish(self) -> None:
        """The value is an average over recent rounds, or the moves would chase its noise."""
        old, to_value = self.network, self._to_value.weights.copy()
        position, move = (np.pad(t.raw(), ((0, 1), (0, 0))) for t in (self._positions, self._moves))
        if known := len(old.position_names):
            position[:, MOVE_UNITS:] *= F(SMOOTHING)
            position[:known, MOVE_UNITS:] += F(1 - SMOOTHING) * old.position[:-1, MOVE_UNITS:]
            to_value += F(1 - SMOOTHING) * (old.to_value - to_value)
        names = tuple(self._positions.names), tuple(self._moves.names)
        self.network = Network(*names, position, move, self._to_priority.weights.copy(), to_value)

    def _forward(self, batch: Batch) -> Pass:
        shared, own = self._positions.units(batch.positions), self._moves.units(batch.moves)
        move_units = np.maximum(own[:, :-1] + shared[batch.owner, :MOVE_UNITS], 0)
        value_units = np.maximum(shared[:, MOVE_UNITS:-1], 0)
        priorities = np.einsum("mu,u->m", move_units, self._to_priority.weights) + own[:, -1]
        priorities -= np.maximum.reduceat(priorities, batch.firsts)[batch.owner]
        totals = np.add.reduceat(np.exp(priorities), batch.firsts)
        values = np.einsum("cu,u->c", value_units, self._to_value.weights) + shared[:, -1]
        return Pass(move_units, value_units, priorities - np.log(totals)[batch.owner], values)

    def _step(
        self,
        batch: Batch,
        chosen: Array,
        odds: Array,
        edges: Array,
        targets: Array,
        secret: Array,
        rate: float,
        variety: float,
    ) -> None:
        now, owner, places = self._forward(batch), batch.owner, batch.firsts + chosen
        chances = np.exp(now.log_odds)
        ratio = np.exp(np.minimum(now.log_odds[places] - odds, 2))
        pull = edges * ratio * np.where(edges > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
        entropy = -np.add.reduceat(chances * now.log_odds, batch.firsts)
        bonus = np.where(secret, SECRET_VARIETY, variety).astype(F)
        by_priority = chances * (pull[owner] + bonus[owner] * (now.log_odds + entropy[owner]))
        by_priority[places] -= pull
        # Unlike the bonus for variety, this pull toward even odds never lets a move be forgotten.
        even = (1 / np.bincount(owner)).astype(F)[owner]
        by_priority += F(RECALL * variety) * (chances - even)
        by_value = np.clip(now.values - targets, -3, 3)
        by_move = np.outer(by_priority, self._to_priority.weights) * (now.move_units > 0)
        by_position = np.column_stack(
            [
                np.add.reduceat(by_move, batch.firsts),
                np.outer(by_value, self._to_value.weights) * (now.value_units > 0),
                F(0.1) * by_value,
            ]
        )
        self._moves.step(batch.moves, np.column_stack([by_move, by_priority]), rate * MOVE_RATE)
        crowding = max(1.0, batch.positions.nnz / len(chosen) / USUAL_ROW)
        self._positions.step(batch.positions, by_position, rate / crowding * POSITION_RATES)
        self._positions.table.weights[1:] *= F(1 - FADE * rate / RATE)
        self._to_priority.step(np.einsum("m,mu->u", by_priority, now.move_units), rate)
        self._to_value.step(np.einsum("c,cu->u", by_value, now.value_units), rate / 2)


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


def _blend(old: Network, new: Network, share: float) -> Network:
    """`new` has this share in it, and may know more names."""
    if share == 1:
        return new
    blended = {}
    for name in ("position", "move", "to_priority", "to_value"):
        was, now = getattr(old, name), getattr(new, name)
        blended[name] = F(share) * now
        blended[name][: len(was)] += F(1 - share) * was
    return replace(new, **blended)
