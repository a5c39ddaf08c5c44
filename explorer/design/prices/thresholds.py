"""The verdicts on a card, and how far off its price must be for each. The bars are ours."""

from explorer.analysis.statistics.estimates import Estimate
from explorer.design.results import UNSURE

CHEAP, DEAR, FAIR = "too cheap", "too dear", "fair"
# As factors of the price: a fault is likely OFF and surely CLEAR; fair is surely WITHIN.
OFF, CLEAR, WITHIN = 1.5, 1.15, 1.9
SHUNNED = 1.3  # in the place of OFF, for a card that good play also passes over


def price_text(price: Estimate) -> str:
    return f"{price:.0f}" if price.value >= 20 else f"{price:.1f}"


def price_verdict(fair: Estimate, price: float, step: float, shunned: bool) -> str:
    """A difference of under half a step is never a fault, since no sheet could mend it."""
    if fair.value >= OFF * price and fair.low > max(CLEAR * price, price + step / 2):
        return CHEAP
    off, clear = (SHUNNED, 1) if shunned else (OFF, CLEAR)
    if fair.value <= price / off and fair.high < min(price / clear, price - step / 2):
        return DEAR
    low, high = min(price / WITHIN, price - step), max(WITHIN * price, price + step, 2 * step)
    near = price / OFF < fair.value < OFF * price or abs(fair.value - price) < 0.75 * step
    return FAIR if near and low <= fair.low and fair.high <= high else UNSURE
