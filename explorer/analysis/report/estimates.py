"""Intervals that several parts need, beyond a plain rate or mean."""

from collections.abc import Sequence

from explorer.analysis.statistics import Estimate, mean, rate, wilson


def by_game(games: list[list[float]]) -> Estimate:
    """A rate over every contest of some games. Contests of one game count as one trial."""
    shares = [share for game in games for share in game]
    value, trials = rate(shares).value, sum(map(bool, games))
    return Estimate(value, *wilson(value, trials), trials)


def ratio(tops: Sequence[float], bottoms: Sequence[float], most: float | None = None) -> Estimate:
    """Sum over sum. Decisions of one game go together, so the interval is over games."""
    value, usual = sum(tops) / sum(bottoms), sum(bottoms) / len(bottoms)
    pairs = zip(tops, bottoms, strict=True)
    spread = mean([round(value + (top - value * bottom) / usual, 12) for top, bottom in pairs])
    return clipped(
        Estimate(value, min(value, spread.low), max(value, spread.high), len(tops)), most
    )


def clipped(estimate: Estimate, most: float | None = None) -> Estimate:
    """An estimate of something that can't be negative, nor above `most`."""
    ends = (max(0.0, end) for end in (estimate.value, estimate.low, estimate.high))
    value, low, high = (end if most is None else min(most, end) for end in ends)
    if most == 1 and low == high and value in (0, 1):  # games that all agree leave some doubt
        low, high = wilson(value, estimate.games)
    return Estimate(value, low, high, estimate.games)
