"""Where to draw the places of a network."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from math import atan2, cos, dist, isqrt, sin, tau
from statistics import median
from typing import Any

Spots = dict[Any, tuple[float, float]]
WORK, MOST_SPREAD = 400_000, 200  # pairs of places that are moved apart; places


def spread_out(neighbours: Mapping[Any, Sequence[Hashable]]) -> Spots:
    """Places about as far apart as their links make them, the long way across."""
    places = list(neighbours)
    if len(places) > MOST_SPREAD:
        return {place: divmod(n, isqrt(len(places))) for n, place in enumerate(places)}
    hops, count = _hops(neighbours), len(places)
    tries = max(1, min(6, WORK // (60 * count * count)))
    rounds = max(10, min(60, WORK // (count * count)))
    points = min((_relaxed(hops, start, rounds) for start in range(tries)), key=lambda p: p[0])[1]
    middle = sum(points) / count
    angle = atan2((spin := sum((p - middle) ** 2 for p in points)).imag, spin.real) / 2
    turned = [(point - middle) * complex(cos(angle), -sin(angle)) for point in points]
    return {place: (p.real, p.imag) for place, p in zip(places, turned, strict=True)}


def _hops(neighbours: Mapping[Any, Sequence[Hashable]]) -> list[list[int]]:
    """The links between each pair, either way. Parts that are not joined lie just out of reach."""
    both = {place: set(near) for place, near in neighbours.items()}
    for place, near in neighbours.items():
        for other in near:
            both[other].add(place)
    found = []
    for start in both:
        steps, waiting = {start: 0}, [start]
        for place in waiting:
            for other in both[place] - steps.keys():
                steps[other] = steps[place] + 1
                waiting.append(other)
        found.append(steps)
    far = 1 + max(max(steps.values()) for steps in found)
    return [[steps.get(place, far) for place in both] for steps in found]


def _relaxed(hops: list[list[int]], start: int, rounds: int) -> tuple[float, list[complex]]:
    """Stress majorization from a spiral: its stress, and the points."""
    count = len(hops)
    turn = tau / count if not start else 2.4 * start
    points = [(1 + n / count) * complex(cos(n * turn), sin(n * turn)) for n in range(count)]
    for _ in range(rounds if count > 1 else 0):
        for n, row in enumerate(hops):
            here, total, weight = points[n], 0j, 0.0
            for there, wanted in zip(points, row, strict=True):
                if wanted:
                    total += (
                        there + wanted * (here - there) / (abs(here - there) or 1)
                    ) / wanted**2
                    weight += 1 / wanted**2
            points[n] = total / weight
    pairs = combinations(range(count), 2)
    return sum((abs(points[a] - points[b]) / hops[a][b] - 1) ** 2 for a, b in pairs), points


def spaced(spots: Spots) -> Spots:
    """Scaled so that a place usually has its nearest about 1 away."""
    points = list(spots.values())
    sample = points[:: 1 + len(points) // MOST_SPREAD]
    unit = median(min((dist(a, b) for b in points if b != a), default=1) for a in sample)
    return {place: (x / unit, y / unit) for place, (x, y) in spots.items()}
