"""A network that does without trying its moves, taught to choose as one that tries them does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from explorer.bots.learned.effects import is_an_effect
from explorer.bots.learned.facts import is_a_long_shot
from explorer.bots.learned.network import Network
from explorer.bots.learned.policy import Policy
from explorer.learning.layers import Training
from explorer.learning.lessons import Course
from explorer.learning.rounds import Round
from explorer.learning.sources import Heard

STEPS = 800  # for each question


def pupils_of(
    network: Network, blocks: Sequence[Round], seed: int, between: Callable[[], None]
) -> dict[int, Training]:
    """One for each question that some games asked. `between` steps, it may be stopped."""
    course = Course(network, blocks, np.random.default_rng(seed), between)
    positions = np.ones(len(network.position_names), bool)
    kept = np.array([not is_an_effect(name) for name in network.move_names])
    layers = course.deafened(dict(enumerate(network.moves)), Heard(positions, kept))
    heard = kept & [not is_a_long_shot(name) for name in network.move_names]
    return course.pupils(layers, Heard(positions, heard), STEPS)


def quickened(teacher: Policy, pupils: Mapping[int, Training]) -> Policy:
    """A question without a pupil keeps its layer, to which the tries then say nothing."""
    network, layers = teacher.network, list(teacher.network.moves)
    for question, pupil in pupils.items():
        layers[question] = pupil.layer(*map(len, network.names[:2]))
    blind = replace(teacher.layout, tried=frozenset())
    return replace(teacher, layout=blind, network=replace(network, moves=tuple(layers)))
