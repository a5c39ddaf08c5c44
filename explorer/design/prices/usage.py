"""How the bots use each card when left alone, and what a side loses if it is banned."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from explorer.analysis.simulation.playing import Lineup, game_seed
from explorer.analysis.statistics.estimates import Estimate, clipped, mean, rate, ratio
from explorer.analysis.statistics.limits import SHARE
from explorer.design.prices.appraisal import FEWEST
from explorer.design.prices.experiments import Cell, Chance, Deal, Lab, Run
from explorer.design.results import Exhibit
from explorer.design.sides import named


class Rivalry(NamedTuple):
    """How a card fares at the decisions where something is taken, and it has a rival."""

    share: float  # of those at which it could be
    patient_share: float  # of those, and the ones before them at which a rule still refused it
    even_share: float  # if everything within reach were taken as often


class Usage(NamedTuple):
    offered: int  # games
    taken: Estimate | None  # of the decisions at which it could be
    games: Estimate  # the share of games in which the side took it
    when: Estimate | None  # as a share of the game
    loss: Estimate | None  # to a side that may never take it
    rivalry: Rivalry


def _rivalry(deals: Sequence[Deal], name: str) -> Rivalry:
    """A card that is not there, or is gone for good, has lost to no other."""
    contests, waits = list[Chance](), 0
    for deal in deals:
        last = max((c.step for c in deal.chances if name in c.affordable), default=-1)
        for chance in deal.chances:
            if chance.taken and name in chance.affordable:
                contests += [chance] * (len(chance.affordable) > 1)
            elif chance.taken and name in chance.offered:
                waits += chance.step < last
    if not contests:
        return Rivalry(0, 0, 1)
    won = sum(chance.taken == name for chance in contests)
    even = fmean(1 / len(chance.affordable) for chance in contests)
    return Rivalry(won / len(contests), won / (len(contests) + waits), even)


def usage_of(lab: Lab, deals: Sequence[Deal], name: str) -> Usage:
    could = [sum(name in chance.affordable for chance in deal.chances) for deal in deals]
    steps = [[chance.step for chance in deal.chances if chance.taken == name] for deal in deals]
    times = [fmean(own) / len(d.free.moves) for own, d in zip(steps, deals, strict=True) if own]
    losses = [deal.free.result - deal.bans.get(name, deal.free).result for deal in deals]
    return Usage(
        sum(any(name in chance.offered for chance in deal.chances) for deal in deals),
        ratio([len(own) for own in steps], could, 1) if any(could) else None,
        rate([float(bool(own)) for own in steps]),
        clipped(mean(times, SHARE), 1) if times else None,
        lab.worth.question(losses).estimate() if any(could) else None,
        _rivalry(deals, name),
    )


def worth_of_change(deals: Sequence[Deal]) -> Estimate | None:
    """What a side gains for each unit of price that it need not pay."""
    refunds = [deal.refund for deal in deals if deal.refund]
    gains, prices = ([refund[i] for refund in refunds] for i in (0, 1))
    return ratio(gains, prices) if len(refunds) >= FEWEST else None


def basket_of(lab: Lab, runs: Iterable[Run]) -> Counter[Cell]:
    return Counter((take.name, lab.stage(take.step)) for run in runs for take in run.takes)


def exhibit_of(lab: Lab, lineup: Lineup, deals: Sequence[Deal], name: str, wanted: bool) -> Exhibit:
    """An ordinary game in which the card is taken over a dearer one, or passed for a cheaper."""
    prices, best = lab.shop.prices, (-1.0, 0, 0, "")
    price = prices.get(name, 0)

    def called(card: str) -> str:
        return f"{card} at {prices[card]:g}" if prices else card

    for number, deal in enumerate(deals):
        who = named(lab.side(number))
        for step, _, offered, affordable, taken in deal.chances:
            others = [other for other in affordable if other != name]
            if wanted and taken == name:
                other = max(others, key=lambda other: prices.get(other, 0), default="")
                gap = 1 + max(0, prices.get(other, 0) - price) if other else 0
                text = f"{who} takes {called(name)}"
                text += f", though it could have {called(other)}." if other else "."
            elif not wanted and name in affordable and taken != name:
                gap = 1 + max(0, price - prices.get(taken, 0)) if taken else 0.5
                text = f"{who} passes over {called(name)}"
                text += f", and takes {called(taken)}." if taken else "."
            elif name in offered and taken != name:
                gap = 0 if name in affordable else -0.5
                text = f"{called(name)} is on offer, and {who} does not take it."
            else:
                continue
            if gap > best[0]:
                best = gap, number, step, text
    _, number, step, text = best
    moves = deals[number].free.moves
    return Exhibit(lineup, game_seed(lab.seed, number), moves, step, text or "An ordinary game.")
