"""Improving a network from its own games, by proximal policy optimisation (Schulman and others)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from explorer.bots.learned.facts import is_a_long_shot
from explorer.bots.learned.network import Network
from explorer.bots.learned.rows import Array
from explorer.learning.layers import Batch, F, Pace, Training, blended, log_odds
from explorer.learning.polishing import Polish
from explorer.learning.rounds import Round, edges_of, links
from explorer.learning.self_play import Experience
from explorer.learning.vocabulary import Vocabulary

PASSES, VALUE_PASSES, BATCH, SMALL_BATCH = 4, 3, 256, 64
RATE, CLIP, TRACE = 0.006, 0.25, 0.8
VARIETY = 0.05, 0.008  # the bonus for mixing its moves, at the start and at the end
SECRET_VARIETY, SECRET_RATE = 0.1, 0.2  # choices made at the same time chase each other in circles
RECALL = 0.6  # the pull toward even odds, beside that bonus
MARGIN = 1.0, 0.4  # the worth of a usual lead beside that of a win, likewise
SHORT_GAME = 25  # choices of a seat. In a longer game a lead is worth more, as the win is far off.
RARE, LASTING = 0.04, 0.7  # where wins are rarer and nothing scores, the most paid for a late loss
SMOOTHING = 0.3  # how fast the value in use follows the one in training
AVERAGED_FROM, SECRETS_AVERAGED_FROM = 0.75, 0.5  # the mean of a circle is near its middle
MOVES = Pace(0.3, 0.7, 0.15, 0.6, 2, 1)
WHOLE = Pace(0.3, 0, 0.05, 0.5, 0, 0.5)
THINGS = Pace(0.02, 0.7, 0.03, 0.1, 1.5, 0.5)


class Choices(NamedTuple):
    """For each: the place of the move made among those offered, and how much better it did."""

    chosen: Array
    edges: Array
    secret: Array
    odds: Array  # the log of its chance, when it was made


class Trainer:
    """`network` plays the next round. `average`, the mean of the last ones, is the better bot."""

    def __init__(self, seed: int, questions: int = 1) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._names = Vocabulary(), Vocabulary(), Vocabulary()
        self._moves = [Training(MOVES, rng) for _ in range(questions)]
        self._whole, self._things = Training(WHOLE, rng), Training(THINGS, rng)
        self._trace = 1.0  # until the value means something, a choice is judged by the whole game
        self._spread = self._length = 0.0  # of recent games: their last leads, and a seat's choices
        self._winning = 0.0  # likewise, the share of the seats that won
        self.network = self.average = Network.blank(questions)
        self.lead_worth, self._averaged, self._secrets = 0.0, 1, False

    def learn(self, played: Sequence[Experience], progress: float) -> Round | None:
        """Improve `network` from games that it played. `progress` runs from 0 to 1."""

        def gathered(*names: str) -> list[Array]:
            return [np.concatenate([getattr(each, name) for each in played]) for name in names]

        widths, counts, questions, chosen = gathered("widths", "counts", "questions", "chosen")
        secret, gains, wins, leads = gathered("secret", "gains", "wins", "leads")
        if not len(widths):
            return None
        old, following = self.network, links([each.following for each in played])
        positions, moves, things = (
            names.matrix([each.tables[table] for each in played])
            for table, names in enumerate(self._names)
        )
        heard = np.array([not is_a_long_shot(name) for name in self._names[1]])
        by_move, by_thing = Batch.of(positions, moves, widths), Batch.of(positions, things, counts)
        whole = Batch.of(positions, things[by_thing.firsts], np.ones_like(counts))
        self._spread += (0.1 if self._spread else 1) * (float(leads.std()) - self._spread)
        self._length += (0.1 if self._length else 1) * (len(widths) / len(leads) - self._length)
        margin = between(MARGIN, progress) * sqrt(max(1, self._length / SHORT_GAME))
        self.lead_worth = margin / self._spread if self._spread > 1e-9 else 0.0
        self._winning += 0.3 * ((wins > 0).sum() / len(leads) - self._winning)
        if not self.lead_worth and self._winning < RARE:
            wins = wins + (1 - self._winning / RARE) * _for_lasting(*gathered("lasted"))
        values = whole.scores(old.whole) + by_thing.sums(by_thing.scores(old.things))
        edges = edges_of(following, wins + self.lead_worth * gains, values, self._trace).astype(F)
        self._trace += (TRACE - self._trace) * SMOOTHING / 2
        rate, variety = RATE * (1 - 0.9 * progress), between(VARIETY, progress)
        self._fit_values(whole, by_thing, edges + values, rate)
        odds = np.zeros(moves.shape[0], F)
        for question, training in enumerate(self._moves):
            if len(asked := np.flatnonzero(questions == question)):
                batch = by_move.some(asked) if len(asked) < len(widths) else by_move
                odds[by_move.places(asked)] = own = log_odds(
                    batch, batch.scores(old.moves[question])
                )
                made = chosen[asked]
                choices = Choices(
                    made, _scaled(edges, asked), secret[asked], own[batch.firsts + made]
                )
                batch = training.take_in(batch, heard)
                self._fit_moves(training, batch, choices, len(widths), rate, variety)
        self._secrets |= bool(secret.any())
        self._publish(progress >= (SECRETS_AVERAGED_FROM if self._secrets else AVERAGED_FROM))
        ends = following, gains, wins
        return Round(
            positions, moves, things, widths, counts, questions, chosen, secret, *ends, odds, values
        )

    def add(self, polish: Polish) -> None:
        """Take in terms that a search has found. Their weights are trained with the rest."""
        for training, weights in zip(self._moves, polish.moves, strict=True):
            training.add(weights)
        self._things.add(dict.fromkeys(polish.value, 0))
        self.network = polish.on(self.network, value=False)

    def adopt(self, pupils: Mapping[int, Training]) -> None:
        """Go on from these layers for their questions, in the place of its own."""
        self._moves = [pupils.get(question, own) for question, own in enumerate(self._moves)]
        layers = tuple(each.layer(*map(len, self._names[:2])) for each in self._moves)
        self.network = self.average = replace(self.network, moves=layers)

    def _parts(self, count: int, steps: int, passes: int) -> Iterator[Array]:
        for _ in range(passes):
            yield from np.array_split(self._rng.permutation(count), max(1, min(count, steps)))

    def _fit_values(self, whole: Batch, things: Batch, targets: Array, rate: float) -> None:
        pairs = [(t, t.take_in(b)) for t, b in ((self._whole, whole), (self._things, things))]
        for part in self._parts(len(targets), len(targets) // BATCH, VALUE_PASSES):
            passes = [(t, some := b.some(part), t.forward(some)) for t, b in pairs]
            misses = sum(some.sums(now.scores) for _, some, now in passes) - targets[part]
            for training, some, now in passes:
                training.step(some, now, np.clip(misses, -3, 3)[some.owner], rate)

    def _fit_moves(
        self,
        training: Training,
        batch: Batch,
        choices: Choices,
        total: int,
        rate: float,
        variety: float,
    ) -> None:
        """A question that is seldom asked gets more than its share of the steps, but small ones."""
        count = len(batch.counts)
        steps = min(ceil(count / SMALL_BATCH), int(sqrt(count * total) / BATCH))
        rate *= 1 - (1 - SECRET_RATE) * float(choices.secret.mean())
        for part in self._parts(count, steps, PASSES):
            some, own = batch.some(part), Choices(*(each[part] for each in choices))
            now = training.forward(some)
            slopes = _slopes(some, log_odds(some, now.scores), own, variety)
            training.step(
                some, now, slopes, rate * min(1, sqrt(len(part) / min(total, SMALL_BATCH)))
            )

    def _publish(self, averaging: bool) -> None:
        """The value is an average over recent rounds, or the moves would chase its noise."""
        old, (positions, moves, things) = self.network, map(len, self._names)
        position_names, move_names, thing_names = map(tuple, self._names)
        self.network = new = Network(
            position_names,
            move_names,
            thing_names,
            tuple(training.layer(positions, moves) for training in self._moves),
            blended(old.whole, self._whole.layer(positions, things), SMOOTHING),
            blended(old.things, self._things.layer(positions, things), SMOOTHING),
        )
        self._averaged = self._averaged + 1 if averaging else 1
        old, share = self.average, 1 / self._averaged
        self.average = replace(
            new,
            moves=tuple(blended(*pair, share) for pair in zip(old.moves, new.moves, strict=True)),
            whole=blended(old.whole, new.whole, share),
            things=blended(old.things, new.things, share),
        )


def _for_lasting(lasted: Array) -> Array:
    """Until it finds a win, a later loss is the only sign of better play."""
    lost = lasted[lasted > 0] if lasted.any() else lasted
    paid: Array = LASTING / 2 * (1 + np.tanh((lasted - lost.mean()) / (2 * lost.std() + 1)))
    return paid * (lasted > 0)


def _scaled(edges: Array, asked: Array) -> Array:
    """One question's edges, in their own spread, or if they are few, nearer to that of all."""
    own, weight = edges[asked], len(asked) / (len(asked) + SMALL_BATCH)
    middle = weight * own.mean() + (1 - weight) * edges.mean()
    scaled: Array = (own - middle) / (weight * own.std() + (1 - weight) * edges.std() + 1e-6)
    return scaled.astype(F)


def clipped_slopes(
    batch: Batch, logs: Array, chosen: Array, edges: Array, odds: Array, bonus: Array
) -> Array:
    """Of the clipped loss and each choice's `bonus` for variety, by each move's priority."""
    owner, places, chances = batch.owner, batch.firsts + chosen, np.exp(logs)
    ratio = np.exp(np.minimum(logs[places] - odds, 2))
    pull = edges * ratio * np.where(edges > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
    entropy = -batch.sums(chances * logs)
    slopes: Array = chances * (pull[owner] + bonus[owner] * (logs + entropy[owner]))
    slopes[places] -= pull
    return slopes


def _slopes(batch: Batch, logs: Array, choices: Choices, variety: float) -> Array:
    bonus = np.where(choices.secret, SECRET_VARIETY, variety).astype(F)
    slopes = clipped_slopes(batch, logs, choices.chosen, choices.edges, choices.odds, bonus)
    # Unlike the bonus for variety, this pull toward even odds never lets a move be forgotten.
    slopes += F(RECALL * variety) * (np.exp(logs) - (1 / batch.counts).astype(F)[batch.owner])
    return slopes


def between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress
