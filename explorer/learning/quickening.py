"""A network that does without trying its moves, taught to choose as one that tries them does."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from explorer.bots.learned.effects import is_an_effect
from explorer.bots.learned.network import Network
from explorer.bots.learned.policy import Policy
from explorer.learning.gradients import BATCH, MOVES
from explorer.learning.layers import Batch, Training, log_odds
from explorer.learning.rounds import Round

STEPS, RATE = 800, 0.01  # for each question


def pupils_of(
    network: Network, blocks: Sequence[Round], seed: int, between: Callable[[], None]
) -> list[Training]:
    """One for each question, from the choices in some games. `between` steps, it may be stopped."""
    rng, pupils = np.random.default_rng(seed), []
    kept = np.array([not is_an_effect(name) for name in network.move_names])
    for question, layer in enumerate(network.moves):
        pupil, terms = Training(MOVES, rng), layer.terms.terms
        pupil.add({t: 0 for t in terms if all(f.of_position or kept[f.number] for f in t)})
        asked = [(block, np.flatnonzero(block.questions == question)) for block in blocks]
        batches = [
            Batch.of(b.positions, b.moves, b.widths).some(own) for b, own in asked if len(own)
        ]
        visits = rng.permutation(len(batches) * max(1, 24 // max(1, len(batches))))
        for visit, number in enumerate(visits):
            between()
            batch = batches[number % len(batches)]
            wanted = np.exp(log_odds(batch, batch.scores(layer)))
            batch = pupil.take_in(batch, kept)
            for _ in range(STEPS // len(visits)):
                part = rng.permutation(len(batch.counts))[:BATCH]
                now = pupil.forward(some := batch.some(part))
                slopes = np.exp(log_odds(some, now.scores)) - wanted[batch.places(part)]
                pupil.step(some, now, slopes, RATE * (1 - visit / len(visits)))
        pupils.append(pupil)
    return pupils


def quickened(teacher: Policy, pupils: Sequence[Training]) -> Policy:
    network = teacher.network
    layers = tuple(pupil.layer(*map(len, network.names[:2])) for pupil in pupils)
    blind = replace(teacher.layout, tried=frozenset())
    return Policy(blind, replace(network, moves=layers), teacher.heat)
