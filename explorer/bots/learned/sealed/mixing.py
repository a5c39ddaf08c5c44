"""The best mix for a round of secret choices, from what each pair of moves leads to."""

from collections.abc import Callable, Sequence
from itertools import cycle, islice
from math import isqrt
from random import Random
from typing import Any

import numpy as np

from explorer.bots.learned.policy import Policy
from explorer.bots.learned.race import sureness
from explorer.bots.learned.rows import Array
from explorer.bots.learned.sealed.likings import Offer, foreseen
from explorer.bots.learned.sealed.rounds import SealedRound, round_at
from explorer.engine import Move, View
from explorer.engine.play.position import Position

WORLDS, MOST_TABLES = 2, 6  # games that fit the view, and tables of worths with different luck
TRUST = 0.07  # the reward that a move must gain for each point of priority that it lacks
FLOOR = 0.02  # of the chances, spread evenly, for moves that the network never makes
COVERED = 0.7  # of the network's mix, by the moves that are compared
STEPS = 100
Worth = Callable[[Position, float], float]  # of a position, with some luck


def best_mix(
    view: View[Any], policy: Policy, worth: Worth, pairs: int, rng: Random
) -> dict[Move, float]:
    """The chance of each move, from the worth of about so many `pairs` of moves.

    It is empty if the choice is in no sealed round, if the seat can't tell the rival's moves, or
    if its own are too many.
    """
    seat, rival, side = view.seat, 1 - view.seat, isqrt(max(0, pairs) // WORLDS)
    if side < 2:
        return {}
    rounds = [found for _ in range(WORLDS) if (found := round_at(view, rng))]
    if len(rounds) < WORLDS or len({tuple(r.view_of(rival).legal()) for r in rounds}) > 1:
        return {}
    own, theirs = (_offer(policy, *(r.view_of(each) for r in rounds)) for each in (seat, rival))
    stubborn = foreseen(_known_past(policy, rounds), theirs)
    free = 1 - stubborn.sum()
    rows = np.argsort(-own.chances, kind="stable")[:side]
    columns = np.argsort(-stubborn - free * theirs.chances, kind="stable")[:side]
    if own.chances[rows].sum() < COVERED:  # so narrow a mix would be easy to counter
        return {}
    moves, answers = [own.moves[n] for n in rows], [theirs.moves[n] for n in columns]
    tables = []
    for round in islice(cycle(rounds), min(MOST_TABLES, pairs // len(rows) // len(columns))):
        if not (ends := round.ends(seat, moves, answers)):
            return {}
        luck = rng.random()
        tables.append([[worth(end, luck) for end in row] for row in ends])
    gains = np.array(tables) - np.mean(tables, (1, 2), keepdims=True)
    table = gains.mean(0) * sureness(gains.var(0, ddof=1).mean() / len(gains))
    mix = balanced(table, own.chances[rows], theirs.chances[columns], stubborn[columns], free)
    return dict(zip(moves, mix.tolist(), strict=True))


def _offer(policy: Policy, *views: View[Any]) -> Offer:
    """Of one choice, in some worlds."""
    legal = views[0].legal()
    chances = np.mean([_softmax(policy.priorities(v, legal).astype(float)) for v in views], 0)
    return Offer(legal, (1 - FLOOR) * chances + FLOOR / len(legal))


def _known_past(policy: Policy, rounds: Sequence[SealedRound]) -> list[tuple[Offer, Move]]:
    """A choice that differs between the worlds has not been told. A typed one may be unlisted."""
    return [
        (_offer(policy, View(first.position, first.position.actor or 0)), first.move)
        for first, *rest in zip(*(round.past for round in rounds), strict=False)
        if all(other.move == first.move for other in rest) and first.move in first.position.legal()
    ]


def balanced(table: Array, own: Array, theirs: Array, stubborn: Array, free: float) -> Array:
    """The row player's mix, where each side is also drawn toward its usual chances.

    The rival makes each move with its `stubborn` chance, and with the chance `free` it answers the
    mix. This is magnetic mirror descent (Sokota and others), with a step of foresight.
    """
    rate = 1 / (TRUST + np.ptp(table))
    usual = now = np.log(own), np.log(theirs)

    def step(by: Sequence[Array]) -> tuple[Array, Array]:
        gains = table @ (stubborn + free * _softmax(by[1])), -_softmax(by[0]) @ table
        rows, columns = (
            (logs + rate * (gain + TRUST * pull)) / (1 + rate * TRUST)
            for logs, gain, pull in zip(now, gains, usual, strict=True)
        )
        return rows, columns

    for _ in range(STEPS):
        now = step(step(now))
    return _softmax(now[0])


def _softmax(logs: Array) -> Array:
    weights: Array = np.exp(logs - logs.max())
    return weights / float(weights.sum())
