"""From what gifts gained to fair prices: a card's worth over the going rate at that stage."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import hypot, log, sqrt
from statistics import fmean, variance
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from explorer.analysis.statistics.estimates import Estimate, Z
from explorer.design.prices.experiments import Cell, Gift
from explorer.design.prices.shop import Prices

FEWEST = 6  # gifts that make a stage count
DRAWS = 1000
BORROWED = 0.03  # of the whole game's spending, added to each stage's, which may have none
UNTAKEN = 0.03  # of a basket, shared among all cards: the bots may take only one
FLOOR = 0.8  # of the whole game's rate: money that buys little just now is not worthless
DEAREST = 20  # times the highest price, beyond which a fair price is not told apart
CURVES = (1, 1.2, 1.4, 1.6, 1.8, 2, 2.25)  # powers of the price that worth may follow
OUTLIER = log(2)  # a card that is further off the curve pulls on it no harder
LOST = 0.35  # of the going rate: change that is worth less is as good as lost
Basket = Mapping[Cell, float]  # the copies that good play takes


class Gain(NamedTuple):
    """What a gift brought at one stage."""

    value: float
    error: float
    base: float
    denied: float
    games: int

    @classmethod
    def of(cls, gifts: Sequence[Gift], spread: float) -> "Gain":
        """The error allows for one game unlike those seen, by the `spread` of games' ends."""
        gains, n = [gift.gain for gift in gifts], len(gifts)
        error = hypot(sqrt(variance(gains) / n) * float(stdtrit(n - 1, 0.975)) / Z, spread / n)
        denied = max(0, fmean(gift.denied for gift in gifts))
        return cls(fmean(gains), error, fmean(gift.base for gift in gifts), denied, n)

    @property
    def estimate(self) -> Estimate:
        half = Z * self.error
        return Estimate(self.value, self.value - half, self.value + half, self.games)


class Best(NamedTuple):
    """A figure at the stage where it is greatest, and the stages that may yet be that one."""

    estimate: Estimate
    stage: int
    rivals: list[int]

    @classmethod
    def of(cls, stages: Mapping[int, Estimate]) -> "Best":
        """The highest value would favour a stage that is merely noisy."""
        stage = max(stages, key=lambda stage: stages[stage].value + stages[stage].low)
        low, high = max(e.low for e in stages.values()), max(e.high for e in stages.values())
        value = max(low, stages[stage].value)
        rivals = [other for other, e in stages.items() if e.high > value or other == stage]
        return cls(Estimate(value, low, high, stages[stage].games), stage, rivals)


class Appraisal(NamedTuple):
    best: Best  # of its fair price or, with no prices, of its worth
    worths: Mapping[int, Estimate]  # by stage


def gains_of(
    gifts: Mapping[Cell, Sequence[Gift]], spread: float, common: Collection[Cell]
) -> dict[Cell, Gain]:
    """Once a card has enough gifts at one stage, two will do at its other `common` ones."""
    weighed = {name for (name, _), own in gifts.items() if len(own) >= FEWEST}
    return {
        cell: Gain.of(own, spread)
        for cell, own in gifts.items()
        if len(own) >= (2 if cell in common and cell[0] in weighed else FEWEST)
    }


def blend(baskets: Iterable[Basket]) -> Basket:
    total: Counter[Cell] = Counter()
    for basket in baskets:
        total.update(basket)
    return total


class Appraiser:
    """Intervals come from drawing every gain again within its error."""

    def __init__(self, gains: Mapping[Cell, Gain], prices: Prices) -> None:
        self._gains, self._prices, rng = gains, prices, np.random.default_rng(0)
        self._draws = {
            cell: gain.value + gain.error * np.append(0, rng.standard_normal(DRAWS))
            for cell, gain in sorted(gains.items())
        }
        self._stages = 1 + max((stage for _, stage in gains), default=0)
        self._most = DEAREST * max(1, *prices.values())
        self.power: float = 1  # of the price, which worth is taken to follow
        self.peaks = {name: self._peak(name) for name in prices}

    def _peak(self, name: str) -> Cell | None:
        """The stage at which a card gives most for its price."""
        price, ratios = self._prices[name], {}
        for stage in range(self._stages):
            if (gain := self._gains.get((name, stage))) and price - gain.base > price / 4 > 0:
                ratios[name, stage] = (gain.value - gain.error) / (price - gain.base)
        return max(ratios, key=ratios.__getitem__, default=None)

    def loses_change(self, change: Estimate | None, basket: Basket) -> bool:
        """Whether money that is not spent is of no use, as where a turn allows one purchase."""
        worth, cost = self._totals(basket, (), 1)
        if change is None or not cost.sum():
            return False
        rate = worth[:, 0].sum() / cost.sum()
        return bool(change.value < LOST * rate and change.high < 2 * LOST * rate)

    def bend(self, basket: Basket, left_out: Collection[str]) -> None:
        """Where change is lost, a high price is a hurdle, and a fair sheet may reward it more
        than in proportion. This finds the power that fits the cards best."""
        used, points = {name for name, _ in basket}, []
        for name, peak in self.peaks.items():
            if peak and name not in left_out and (gain := self._gains[peak]).value > gain.error:
                price = self._prices[name]
                worth = gain.value * price / (price - gain.base)
                trust = (1 if name in used else 0.3) / (1 + 3 * gain.error / gain.value)
                points.append((log(price), log(worth), trust))

        def misfit(power: float) -> float:
            logs, worths, trust = np.array(points).T
            rates = worths - power * logs
            off = np.minimum(abs(rates[:, None] - rates), OUTLIER)
            return float((off @ trust).min())

        self.power = min(CURVES, key=misfit) if len(points) > 1 else 1

    def _totals(self, basket: Basket, left_out: Collection[str], power: float) -> tuple[Any, Any]:
        """By stage: what the cards of a basket are worth at their best, and what they cost.

        A card that is bought past its best, for want of another, was not priced for that.
        """
        worth, cost = np.zeros((self._stages, DRAWS + 1)), np.zeros((self._stages, 1))
        share = UNTAKEN * max(1, sum(basket.values())) / len(self.peaks)
        spare = [(peak, share) for peak in self.peaks.values() if peak]
        for (name, stage), copies in [*sorted(basket.items()), *spare]:
            if name not in left_out and stage < self._stages and (peak := self.peaks[name]):
                worth[stage] += copies * self._draws[peak]
                cost[stage] += copies * (
                    self._prices[name] ** power - _base(self._gains[peak], power)
                )
        return worth, cost

    def appraise(self, name: str, basket: Basket, left_out: Collection[str]) -> Appraisal | None:
        """None if the card was never given, or if the other cards show no rate."""
        worth, cost = self._totals(basket, {name, *left_out}, self.power)
        if not cost.sum() or worth[:, 0].sum() <= 0:
            return None
        whole = worth.sum(0) / cost.sum()
        rates = (worth + BORROWED * worth.sum(0)) / (cost + BORROWED * cost.sum())
        rates = np.maximum(np.maximum(rates, FLOOR * whole), 1e-12)
        prices, worths = {}, {}
        for stage, rate in enumerate(rates):
            if gain := self._gains.get((name, stage)):
                gross = self._draws[name, stage] + _base(gain, self.power) * rate
                # What a rival lost with a bargain would not be there to lose at a fair price.
                paid = max(0, self._prices[name]) ** self.power * rate
                gross = (gross + gain.denied * paid) / (1 + gain.denied)
                worths[stage] = _estimate(gross, gain.games)
                fair = np.maximum(gross / rate, 0) ** (1 / self.power)
                prices[stage] = _estimate(np.minimum(fair, self._most), gain.games)
        return Appraisal(Best.of(prices), worths) if prices else None


def _base(gain: Gain, power: float) -> float:
    return float(max(0, gain.base) ** power)


def _estimate(draws: Any, games: int) -> Estimate:
    """The first draw is the figure as it was measured."""
    value, (low, high) = float(draws[0]), np.quantile(draws[1:], (0.025, 0.975)).tolist()
    return Estimate(value, min(low, value), max(high, value), games)
