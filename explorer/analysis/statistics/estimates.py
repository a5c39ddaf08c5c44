"""Estimates with 95% intervals."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from math import fsum, inf, isfinite, sqrt
from statistics import NormalDist
from typing import ClassVar

from explorer.analysis.statistics.limits import OPEN, Limits, highest_mean, likely_limits

Z = NormalDist().inv_cdf(0.975)
EVERY_GAME = "in every game"


@dataclass(frozen=True)
class Estimate:
    """A figure from `games` samples, and its 95% interval from `low` to `high`."""

    value: float
    low: float
    high: float
    games: int
    fixed: ClassVar[bool] = False

    @property
    def has_interval(self) -> bool:
        """False for a fixed length, and for one game's figure, which shows no spread."""
        return not self.fixed and isfinite(self.high - self.low)

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __format__(self, spec: str) -> str:
        """`f"{rate:.1%}"` reads "53.1% (50.9% to 55.3%)"."""
        spec = spec or ".4g"
        if not self.has_interval:
            return f"{self.value:{spec}}" + f" ({EVERY_GAME})" * self.fixed
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __repr__(self) -> str:
        if not self.has_interval:
            return f"<{self:.4g}, n={self.games}>"
        return f"<{self.value:.4g}, 95% interval {self.low:.4g} to {self.high:.4g}, n={self.games}>"


class FixedLength(Estimate):
    """A length, or a change in one, that was the same in every game. Its interval is not shown."""

    fixed = True


def fixed_if(unvaried: bool, estimate: Estimate) -> Estimate:
    return (FixedLength if unvaried and estimate.games > 1 else Estimate)(*astuple(estimate))


def wilson(share: float, n: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of `n` trials."""
    half = Z * sqrt(max(0.0, share * (1 - share)) / n + Z * Z / (4 * n * n))
    middle, scale = share + Z * Z / (2 * n), 1 + Z * Z / n
    low, high = (middle - half) / scale, (middle + half) / scale
    return 0.0 if share <= 0 else low, 1.0 if share >= 1 else high


def _average(values: Sequence[float]) -> float:
    if not len(values):
        raise ValueError("No game has been played, so there is nothing to estimate.")
    return fsum(values) / len(values)


def rate(shares: Sequence[float]) -> Estimate:
    """The mean of shares from 0 to 1, with Wilson's interval. Split wins only make it safer."""
    value = _average(shares)
    return Estimate(value, *wilson(value, len(shares)), len(shares))


def standard_error(values: Sequence[float]) -> float:
    value, n = _average(values), len(values)
    return sqrt(fsum((x - value) ** 2 for x in values) / (n - 1) / n) if n > 1 else inf


def mean(
    values: Sequence[float], limits: Limits | None = None, figures: Sequence[float] = ()
) -> Estimate:
    """A mean with Student's interval, widened for games too rare to have come up often, or at all.

    `limits` are the least and the most that a value can be, where that is known. Otherwise the
    size of a rare game is guessed from the values, or from the `figures` that they are gaps in.
    """
    from scipy.special import stdtrit

    value, n = _average(values), len(values)
    if min(values) == max(values):
        value = float(values[0])
    half = float(stdtrit(n - 1, 0.975)) * standard_error(values) if n > 1 else inf
    floor, ceiling = limits or OPEN
    least, most = likely_limits(values, limits or figures)
    low = min(value - half, -highest_mean([-x for x in values], -max(least, floor), Z))
    high = max(value + half, highest_mean(values, min(most, ceiling), Z))
    low, high = max(low, min(floor, value)), min(high, max(ceiling, value))
    return Estimate(value, float(low), float(high), n)


def within(estimate: Estimate, limits: Limits) -> Estimate:
    """An estimate without the part of its interval that is not possible."""
    return replace(estimate, low=max(estimate.low, limits[0]), high=min(estimate.high, limits[1]))


def mean_length(values: Sequence[float], most: float = inf) -> Estimate:
    """The mean of the decisions, turns or rounds of some games."""
    if len(values) == 1:
        return within(mean(values), (0, inf))
    return fixed_if(min(values) == max(values), within(mean(values), (0, most)))


def gaps(a: Sequence[float], b: Sequence[float]) -> list[float]:
    """b minus a, where the two values at each index share a seed or a world."""
    return [y - x for x, y in zip(a, b, strict=True)]


def paired(a: Sequence[float], b: Sequence[float], limits: Limits | None = None) -> Estimate:
    """The mean of b minus a. `limits` are those of one such gap."""
    return mean(gaps(a, b), limits, [*a, *b])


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


def negated(estimate: Estimate) -> Estimate:
    return Estimate(-estimate.value, -estimate.high, -estimate.low, estimate.games)


def clipped(estimate: Estimate, most: float | None = None) -> Estimate:
    """An estimate of something that can't be negative, nor above `most`."""
    ends = (max(0.0, end) for end in (estimate.value, estimate.low, estimate.high))
    value, low, high = (end if most is None else min(most, end) for end in ends)
    if most == 1 and low == high:  # resamples that all agree leave some doubt
        low, high = wilson(value, estimate.games)
    return Estimate(value, low, high, estimate.games)
