"""How far a game that has not come up yet could lie from those that have, and what that allows."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import exp, inf, sqrt

Limits = tuple[float, float]  # the least and the most that one game can give
OPEN: Limits = (-inf, inf)
SHARE: Limits = (0, 1)
GAP: Limits = (-1, 1)  # between two shares
NONE: Limits = (0, 0)  # between a game and itself
FEW_VALUES = 40  # up to which a loop is quicker than NumPy


def size_of(figures: Sequence[float]) -> float:
    """The range of some figures and 0, or 1 if they are all 0."""
    return (max(0, max(figures)) - min(0, min(figures))) or 1


def likely_limits(values: Sequence[float], figures: Sequence[float] = ()) -> Limits:
    """How far the next values may plausibly lie. The values may be gaps in `figures`.

    Values that all agree give no scale, so a rare game may differ by the whole size of the figures.
    Each value that does differ halves that guess.
    """
    ((usual, times),) = Counter(values).most_common(1)
    reach = size_of(figures or values) * 0.5 ** (len(values) - times)
    return min(min(values), usual - reach), max(max(values), usual + reach)


def highest_mean(values: Sequence[float], most: float, z: float) -> float:
    """The highest mean of any distribution up to `most` that Pearson's test lets these come from.

    For values of 0 and 1 this is the top of Wilson's interval. By duality it is the least, over
    c >= most, of c - mean(sqrt(c - x)) ** 2 * n / (n + z * z), which is convex in c.
    """
    counts, n = Counter(values), len(values)
    most = max(most, *counts)
    if not (span := most - min(counts)):
        return float(most)
    means = _root_means([(most - x) / span for x in counts], [k / n for k in counts.values()])
    kept = n / (n + z * z)
    low, high = -30.0, 10.0  # the logarithm of c - most, in spans
    for _ in range(24):
        root, inverse = means(exp(middle := (low + high) / 2))
        low, high = (middle, high) if kept * root * inverse > 1 else (low, middle)
    return min(most, float(most + span * (exp(middle) - kept * root**2)))


def _root_means(values: list[float], shares: list[float]) -> Callable[[float], tuple[float, float]]:
    """The means of sqrt(value + shift) and of its inverse, as a function of the shift."""
    if len(values) <= FEW_VALUES:
        pairs = list(zip(values, shares, strict=True))

        def by_loop(shift: float) -> tuple[float, float]:
            roots = inverses = 0.0
            for value, share in pairs:
                root = sqrt(value + shift)
                roots, inverses = roots + share * root, inverses + share / root
            return roots, inverses

        return by_loop

    import numpy as np

    array, weights = np.array(values, float), np.array(shares)

    def by_numpy(shift: float) -> tuple[float, float]:
        roots = np.sqrt(array + shift)
        return float(weights @ roots), float(weights @ (1 / roots))

    return by_numpy
