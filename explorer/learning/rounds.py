"""What is kept of a round of self-play, and how its choices are judged."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from explorer.bots.learned.rows import Array


class Round(NamedTuple):
    """Sparse rows of numbers, with what the network thought before it had learned from them."""

    positions: Any
    moves: Any
    things: Any
    widths: Array  # each choice's moves
    counts: Array  # and its things
    questions: Array
    chosen: Array
    secret: Array
    following: Array
    gains: Array
    wins: Array
    log_odds: Array  # of each move
    values: Array


def links(followings: Sequence[Array]) -> Array:
    """Each choice's next one, once several lots of them are laid end to end."""
    starts = np.cumsum([0, *map(len, followings)])
    pairs = zip(followings, starts, strict=False)
    return np.concatenate([np.where(each < 0, -1, each + start) for each, start in pairs])


def edges_of(following: Array, rewards: Array, values: Array, trace: float) -> Array:
    """How much better each choice turned out than expected, by generalised advantage estimation."""
    surprises = (rewards + np.append(values, 0)[following] - values).tolist()
    edges, later = [0.0] * (len(following) + 1), following.tolist()
    for place in range(len(following) - 1, -1, -1):
        edges[place] = surprises[place] + trace * edges[later[place]]
    return np.array(edges[:-1])
