"""Estimates with 95% intervals, and each seat's share of a win."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, inf, sqrt
from statistics import NormalDist
from typing import Any

from explorer.engine import Game
from explorer.engine.state import Outcome

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A figure from `games` samples, and its 95% interval from `low` to `high`."""

    value: float
    low: float
    high: float
    games: int

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __format__(self, spec: str) -> str:
        """`f"{rate:.1%}"` reads "53.1% (50.9% to 55.3%)"."""
        spec = spec or ".4g"
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __repr__(self) -> str:
        return f"<{self.value:.4g}, 95% interval {self.low:.4g} to {self.high:.4g}, n={self.games}>"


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


def mean(values: Sequence[float]) -> Estimate:
    """A mean with Student's interval. One value alone bounds nothing."""
    value, n = _average(values), len(values)
    if n == 1:
        return Estimate(value, -inf, inf, n)
    if min(values) == max(values):
        return Estimate(float(values[0]), float(values[0]), float(values[0]), n)
    from scipy.special import stdtrit

    error = sqrt(fsum((x - value) ** 2 for x in values) / (n - 1) / n)
    half = float(stdtrit(n - 1, 0.975)) * error
    return Estimate(value, value - half, value + half, n)


def paired(a: Sequence[float], b: Sequence[float]) -> Estimate:
    """The mean of b minus a, where the two values at each index share a seed or a world."""
    return mean([y - x for x, y in zip(a, b, strict=True)])


def win_shares(
    game: Game[Any], outcome: Outcome | None, *, split_draws: bool = False
) -> list[float]:
    """Each seat's share of a win. Partners each get their side's; tied sides split one.

    Every contest has a win of its own to give. Nobody wins an unfinished game, nor a draw
    unless `split_draws` counts it as a tie of all sides, as a player choosing a move would.
    """
    shares = [0.0] * game.players
    if outcome is None or not outcome.finished:
        return shares
    for contest in game.contests:
        sides = [side for side in game.sides if side[0] in contest]
        won = [side for side in sides if not outcome.winners.isdisjoint(side)]
        if split_draws and not won:
            won = sides
        for side in won:
            for seat in side:
                shares[seat] = 1 / len(won)
    return shares


def fair_share(game: Game[Any], seat: int) -> float:
    """A seat's share of a win if every side in its contest is as likely to win."""
    contest = next(contest for contest in game.contests if seat in contest)
    return 1 / sum(side[0] in contest for side in game.sides)
