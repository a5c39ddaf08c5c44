"""Every way in which a race can finish, with its chance. Nothing is sampled.

Characters move independently. So once it is fixed who arrives first, and in which round, each
of the others has a distribution of its own over the squares. A finish is a few groups of tied
characters on falling squares, and its chance is a running sum over those squares.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.games.battle_chase.options import Die
from explorer.games.battle_chase.payouts import PAYS

Floats = NDArray[np.float64]
Groups = tuple[int, ...]  # for each place, the set of characters that hold it, a bit each


class Finishes(NamedTuple):
    chances: Floats
    holds: NDArray[np.bool_]  # by place, character and finish


def _journey(die: Die, square: int, goal: int, rolls: int) -> Floats:
    """After each number of rolls, the chance of each square short of the goal."""
    step, found = np.bincount(die) / len(die), np.zeros((rolls + 1, goal))
    found[0, square] = 1
    for count in range(rolls):
        found[count + 1] = np.convolve(found[count], step)[:goal]
    return found


def _arrivals(die: Die, journey: Floats) -> Floats:
    """The chance that each roll is the one that reaches the goal."""
    gaps = np.arange(journey.shape[1], 0, -1)
    reaching: Floats = (np.array(die) >= gaps[:, None]).mean(axis=1)
    return journey[:-1] @ reaching


def _behind(winner: int, at: dict[int, Floats], start: Floats) -> Iterator[tuple[Groups, float]]:
    """Each way to fill the places behind the winner. Arrays run by round and square."""
    below = {who: np.cumsum(p, axis=1) - p for who, p in at.items()}

    @cache
    def splits(some: tuple[int, ...]) -> tuple[list[int], Floats]:
        """For each subset: the chance that it is on a square, with the rest of `some` behind."""
        sets, table = [0], np.ones((1, start.size))
        for who in some:
            sets += [group | 1 << who for group in sets]
            table = np.concatenate([table * below[who].ravel(), table * at[who].ravel()])
        return sets, table

    def fill(ahead: Groups, clear: Floats, left: tuple[int, ...]) -> Iterator[tuple[Groups, float]]:
        # `clear` is the chance that the groups ahead are in order, and all beyond a square.
        half, places = len(left) // 2, len(PAYS) - len(ahead)
        (lows, low), (highs, high) = splits(left[:half]), splits(left[half:])
        chances = np.einsum("ax,bx->ab", low * clear.ravel(), high).ravel().tolist()
        for group, chance in zip((a | b for a in lows for b in highs), chances, strict=True):
            if not group or chance <= 0:
                continue
            if group.bit_count() >= places:
                yield ahead + (group,) * places, chance
                continue
            on = clear * np.prod([at[who] for who in left if group >> who & 1], axis=0)
            beyond = np.zeros_like(on)
            beyond[:, :-1] = np.cumsum(on[:, :0:-1], axis=1)[:, ::-1]
            rest = tuple(who for who in left if not group >> who & 1)
            yield from fill(ahead + (group,) * group.bit_count(), beyond, rest)

    return fill((1 << winner,), start, tuple(at))


def _running(
    dice: Sequence[Die], squares: Sequence[int], goal: int, turn: int
) -> Iterator[tuple[Groups, float]]:
    rolls = min(
        -(-(goal - x) // min(die)) for die, x in zip(dice, squares, strict=True) if min(die)
    )
    journeys = [_journey(die, x, goal, rolls) for die, x in zip(dice, squares, strict=True)]
    order = [(turn + i) % len(dice) for i in range(len(dice))]
    for i, winner in enumerate(order):
        # Those who move before the winner have had one roll more than those who move after.
        at = {who: journeys[who][1:] for who in order[:i]}
        at |= {who: journeys[who][:-1] for who in order[i + 1 :]}
        start = np.repeat(_arrivals(dice[winner], journeys[winner])[:, None], goal, axis=1)
        yield from _behind(winner, at, start)


@lru_cache(maxsize=8)
def finishes(dice: tuple[Die, ...], squares: tuple[int, ...], goal: int, turn: int) -> Finishes:
    """From these squares, with character number `turn` to roll next."""
    found: list[tuple[Groups, float]]
    if max(squares) >= goal:
        levels = sorted(squares, reverse=True)[: len(PAYS)]
        found = [(tuple(sum((x == n) << i for i, x in enumerate(squares)) for n in levels), 1.0)]
    else:
        found = list(_running(dice, squares, goal, turn))
    sets = np.array([groups for groups, _ in found]).T
    holds = (sets[:, None, :] >> np.arange(len(dice))[:, None] & 1).astype(bool, order="C")
    return Finishes(np.array([chance for _, chance in found]), holds)
