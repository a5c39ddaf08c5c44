"""Pairs of cards that are worth more together: heats find some, and fresh seeds judge them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from explorer.analysis.simulation.playing import Lineup, game_seed
from explorer.analysis.statistics.estimates import Estimate, standard_error
from explorer.analysis.statistics.verdicts import DIFFERS, Hypothesis, judged
from explorer.design.bench import MARGIN, Bench
from explorer.design.prices.experiments import Deal, Lab, Pair, play_pairs
from explorer.design.results import Exhibit
from explorer.design.sides import named

FIRST = 10**6  # the number of the first deal, beyond any that the other trials use
PAIRS_A_CARD, FINALISTS = 5, 3
HEATS, FINAL = (0.45, 0.2, 0.1), 0.25  # shares of the games
GAMES = 4  # for one pair on one deal: with neither card, with each, and with both
SMALL = 0.1  # of the spread of games' ends


class Synergy(NamedTuple):
    """`extra` is what both cards gain beyond the sum of what each gains alone."""

    cards: Pair
    extra: Estimate
    exhibit: Exhibit | None  # None if the bots never took both


def _entrants(names: Sequence[str], deals: Sequence[Deal]) -> list[Pair]:
    """Every pair or, if there are too many, those that are most often taken together."""
    took = [sorted({take.name for take in deal.free.takes}) for deal in deals]
    alone = Counter(name for own in took for name in own)
    both = Counter(frozenset(pair) for own in took for pair in combinations(own, 2))

    def lift(pair: Pair) -> float:
        expected = alone[pair[0]] * alone[pair[1]] / len(deals)
        return (both[frozenset(pair)] - expected) / sqrt(expected + 1)

    return sorted(combinations(names, 2), key=lift, reverse=True)[: PAIRS_A_CARD * len(names)]


def _exhibit(lab: Lab, lineup: Lineup, deals: Sequence[Deal], pair: Pair) -> Exhibit | None:
    for number, deal in enumerate(deals):
        if all(map(deal.free.took, pair)):
            step = max(next(t.step for t in deal.free.takes if t.name == name) for name in pair)
            caption = f"With this move, {named(lab.side(number))} has both {' and '.join(pair)}."
            return Exhibit(lineup, game_seed(lab.seed, number), deal.free.moves, step, caption)
    return None


def synergies(
    bench: Bench,
    lab: Lab,
    lineup: Lineup,
    deals: Sequence[Deal],
    names: Sequence[str],
    games: int,
    spread: float,
) -> list[Synergy]:
    field = {pair: list[float]() for pair in _entrants(names, deals)}
    first = FIRST

    def play(share: float, fewest: int) -> None:
        nonlocal first
        count = max(fewest, round(share * games / GAMES / len(field)))
        for extras in bench.run(partial(play_pairs, lab, list(field)), count, first):
            for pair, extra in extras.items():
                field[pair].append(extra)
        first += count

    def promise(pair: Pair) -> float:
        return fmean(field[pair]) / (standard_error(field[pair]) + SMALL * spread)

    for share in HEATS:
        if len(field) > FINALISTS:
            play(share, 2)
            kept = sorted(field, key=promise, reverse=True)[: max(FINALISTS, len(field) // 3)]
            field = {pair: field[pair] for pair in kept if promise(pair) > 0}
    field = {pair: [] for pair in list(field)[: max(FINALISTS, len(names) // 4)]}
    if not field:
        return []
    play(FINAL, 12)
    small = SMALL * spread
    questions = [Hypothesis(extras, small, False, figures=(spread,)) for extras in field.values()]
    found = [
        Synergy(pair, extra, _exhibit(lab, lineup, deals, pair))
        for pair, (extra, verdict) in zip(field, judged(questions, MARGIN), strict=True)
        if verdict.kind == DIFFERS and extra.value > small
    ]
    return sorted(found, key=lambda each: -each.extra.value)
