"""A network that does without trying its moves, taught to choose as one that tries them does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from explorer.bots.learned.effects import is_an_effect
from explorer.bots.learned.facts import is_a_long_shot
from explorer.bots.learned.network import Network
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.rows import Array
from explorer.learning.gradients import BATCH, MOVES
from explorer.learning.layers import Batch, Training, log_odds
from explorer.learning.rounds import Round

STEPS, RATE = 800, 0.01  # for each question


def asked_in(blocks: Sequence[Round], question: int) -> list[Batch]:
    asked = [(block, np.flatnonzero(block.questions == question)) for block in blocks]
    return [Batch.of(b.positions, b.moves, b.widths).some(own) for b, own in asked if len(own)]


def imitate(
    pupil: Training, batch: Batch, wanted: Array, rates: Sequence[float], rng: np.random.Generator
) -> None:
    """A step at each rate, toward the `wanted` chances of the moves in a batch that it took in."""
    for rate in rates:
        part = rng.permutation(len(batch.counts))[:BATCH]
        now = pupil.forward(some := batch.some(part))
        slopes = np.exp(log_odds(some, now.scores)) - wanted[batch.places(part)]
        pupil.step(some, now, slopes, rate)


def pupils_of(
    network: Network, blocks: Sequence[Round], seed: int, between: Callable[[], None]
) -> dict[int, Training]:
    """One for each question that some games asked. `between` steps, it may be stopped."""
    rng, pupils = np.random.default_rng(seed), {}
    kept = np.array([not is_an_effect(name) for name in network.move_names])
    heard = kept & [not is_a_long_shot(name) for name in network.move_names]
    for question, layer in enumerate(network.moves):
        pupil, terms = Training(MOVES, rng), layer.terms.terms
        pupil.add({t: 0 for t in terms if all(f.of_position or kept[f.number] for f in t)})
        if not (batches := asked_in(blocks, question)):
            continue
        visits = rng.permutation(len(batches) * max(1, 24 // len(batches)))
        for visit, number in enumerate(visits):
            between()
            batch = batches[number % len(batches)]
            wanted = np.exp(log_odds(batch, batch.scores(layer)))
            rates = [RATE * (1 - visit / len(visits))] * (STEPS // len(visits))
            imitate(pupil, pupil.take_in(batch, heard), wanted, rates, rng)
        pupils[question] = pupil
    return pupils


def quickened(teacher: Policy, pupils: Mapping[int, Training]) -> Policy:
    """A question without a pupil keeps its layer, to which the tries then say nothing."""
    network, layers = teacher.network, list(teacher.network.moves)
    for question, pupil in pupils.items():
        layers[question] = pupil.layer(*map(len, network.names[:2]))
    blind = replace(teacher.layout, tried=frozenset())
    return replace(teacher, layout=blind, network=replace(network, moves=tuple(layers)))
