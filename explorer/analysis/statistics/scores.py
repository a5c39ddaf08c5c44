"""Mean scores, whose intervals stay within the scores that a game can give."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from explorer.analysis.statistics.estimates import Estimate, mean, paired, within
from explorer.analysis.statistics.limits import OPEN, SHARE, Limits
from explorer.engine.play.aims import Aim

GAMES, FEWEST = 30, 10  # random games that are read, and the fewest that show a limit
FEW_SCORES = 5  # with more than these, the highest that came up is no ceiling


def score_limits(aim: Aim, values: Sequence[float]) -> Limits:
    """The ends that random play shows a score to have, unless one of `values` lies beyond.

    A few scores that each recur are taken to be all that there are. Many have no ceiling.
    """
    ends = aim.usual_ends(GAMES)
    seen = Counter(score for _, scores in ends for score in set(scores))
    if seen and seen.keys() <= {0, 1}:
        floor, ceiling = SHARE
    elif len(ends) < FEWEST or len(seen) == 1:
        return OPEN
    elif len(seen) <= FEW_SCORES and min(seen.values()) > 1:
        floor, ceiling = min(seen), max(seen)
    else:
        floor, ceiling = 0 if min(seen) >= 0 else -inf, inf
    return floor if min(values) >= floor else -inf, ceiling if max(values) <= ceiling else inf


def _passes(estimate: Estimate, values: Sequence[float]) -> bool:
    """Only then can a limit matter, so most estimates need no random games."""
    return estimate.has_interval and (estimate.low < min(values) or estimate.high > max(values))


def mean_score(values: Sequence[float], aim: Aim) -> Estimate:
    found = mean(values)
    return within(found, score_limits(aim, values)) if _passes(found, values) else found


def score_change(a: Sequence[float], b: Sequence[float], before: Aim, after: Aim) -> Estimate:
    """The mean of b minus a, where the two scores at each index share a seed."""
    found = paired(a, b)
    if not _passes(found, [min(b) - max(a), max(b) - min(a)]):
        return found
    (low_a, high_a), (low_b, high_b) = score_limits(before, a), score_limits(after, b)
    return within(found, (low_b - high_a, high_b - low_a))
