"""Each card's verdict, and the gifts that could still change it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import hypot
from statistics import fmean
from typing import NamedTuple

from explorer.analysis.statistics.estimates import Estimate, negated
from explorer.design.prices.appraisal import Appraisal, Appraiser, Best, Gain, blend
from explorer.design.prices.experiments import Cell, Lab
from explorer.design.prices.shop import Prices
from explorer.design.prices.thresholds import (
    CHEAP,
    CLEAR,
    DEAR,
    FAIR,
    price_text,
    price_verdict,
)
from explorer.design.prices.usage import Usage
from explorer.design.results import UNSURE

PRECISE = 0.2  # of a fair price: an interval this close needs no more games
SUSPECTS = 4  # too cheap cards that are taken out of the going rate, one after another
RATE_SETTER = 0.1  # of the spending at a stage
STAND_IN = 0.25  # of the cards taken at a stage
OFTEN, SELDOM, SHUNNED = 2 / 3, 0.1, 0.03  # of the chances to take a card
SMALL, LARGE = 0.1, 0.25  # of the spread of games' ends


@dataclass(frozen=True)
class CardResult:
    """What was found of one card. A figure is None if the games could not give it."""

    name: str
    price: float | None
    verdict: str
    text: str
    rough_price: Estimate | None = field(default=None, repr=False)  # even if it can't tell
    worth: Estimate | None = None  # what a free copy gains, at the stage that sets its price
    taken: Estimate | None = None  # of the decisions at which it can be
    games: Estimate | None = None  # the share of games in which a side takes it
    when: Estimate | None = None  # as a share of the game
    loss: Estimate | None = None  # to a side that may never take it
    stages: Mapping[int, Estimate] = field(default_factory=dict)  # its worth at each
    gravity: float = 0

    @property
    def fair_price(self) -> Estimate | None:
        return None if self.verdict == UNSURE else self.rough_price

    def __repr__(self) -> str:
        return f"<{self.name}, {self.verdict}: {self.text}>"


class Evidence(NamedTuple):
    lab: Lab
    usage: Mapping[str, Usage]  # of the cards that were asked about
    gains: Mapping[Cell, Gain]
    usual: Counter[Cell]  # what a side takes
    without: Mapping[str, Counter[Cell]]  # and what it takes if a card is banned
    spread: float
    change: Estimate | None  # the worth of a unit of price that need not be paid
    unweighed: frozenset[str] = frozenset()  # cards that may be at their best at another stage
    learned: bool = False  # whether the bot is, so that what it shuns shows it half trained


class Judgement(NamedTuple):
    cards: dict[str, CardResult]
    open: set[Cell]  # where more gifts would help


def _result(
    evidence: Evidence,
    name: str,
    verdict: str,
    text: str,
    found: Appraisal | None = None,
    gravity: float = 0,
) -> CardResult:
    use, shop = evidence.usage[name], evidence.lab.shop
    worths = dict(sorted(found.worths.items())) if found else {}
    if not (evidence.lab.by_lead or evidence.lab.worth.by_score):
        worths = {stage: _possible(worth) for stage, worth in worths.items()}
    return CardResult(
        name,
        shop.prices.get(name),
        verdict,
        text,
        found.best.estimate if found and shop.column else None,
        worths[found.best.stage] if found else None,
        use.taken,
        use.games,
        use.when,
        use.loss,
        worths,
        gravity,
    )


def _possible(change: Estimate) -> Estimate:
    """Of a share of the wins."""
    value, low, high = (max(-1, min(1, end)) for end in (change.value, change.low, change.high))
    return Estimate(value, low, high, change.games)


def _unseen(evidence: Evidence, name: str) -> str:
    if not evidence.usage[name].offered:
        return f"{name} was never on offer in these games."
    if not any(own == name for own, _ in evidence.gains):
        return f"{name} was on offer beside another move in too few of these games."
    return "The other cards gained too little to show what a price should buy."


def _verdict(evidence: Evidence, name: str, found: Appraisal) -> str:
    shop, taken = evidence.lab.shop, evidence.usage[name].taken
    shunned = taken is None or taken.value < SHUNNED
    verdict = price_verdict(found.best.estimate, shop.prices[name], shop.step, shunned)
    return UNSURE if name in evidence.unweighed and verdict != CHEAP else verdict


def _dearest(prices: Prices, verdicts: Mapping[str, str]) -> list[str]:
    """A card that has no rival at its price or above, and so can crowd out nothing dearer."""
    rest = {name: prices[name] for name, verdict in verdicts.items() if verdict != DEAR}
    most = max(rest.values(), default=0)
    top = [name for name, price in rest.items() if price == most]
    return top * (len(top) == 1)


def _appraisals(
    evidence: Evidence, appraiser: Appraiser, hurdle: bool
) -> tuple[dict[str, Appraisal], list[str]]:
    """Also the cards that seem too cheap. No mispriced card sets the rate for the others."""
    prices, step = evidence.lab.shop.prices, evidence.lab.shop.step
    found, cheap = dict[str, Appraisal](), list[str]()

    def appraise(dear: list[str]) -> None:
        if hurdle:
            appraiser.bend(blend(evidence.without.values()), cheap + dear)
        for name in evidence.usage:
            if fresh := appraiser.appraise(name, _basket(evidence, name, cheap), cheap + dear):
                found[name] = fresh

    def verdict(name: str) -> str:
        return _verdict(evidence, name, found[name])

    def excess(name: str) -> float:
        return (found[name].best.estimate.low + step / 2) / (max(0, prices[name]) + step / 2)

    appraise([])
    cleared: list[str] = []
    for _ in range(SUSPECTS):
        top = max((name for name in found if name not in cheap + cleared), key=excess, default=None)
        if top is None or (verdict(top) != CHEAP and (cheap or excess(top) <= CLEAR)):
            break
        cheap.append(top)
        appraise([])
        if hurdle and top in _dearest(prices, {name: verdict(name) for name in found}):
            cleared.append(cheap.pop())
            appraise([])
    if dear := [name for name in found if verdict(name) == DEAR]:
        appraise(dear)
    return found, cheap


def _basket(evidence: Evidence, name: str, cheap: list[str]) -> Mapping[Cell, float]:
    """What good play takes when it may not have this card, or one that is too cheap."""
    return blend([evidence.usual, *(evidence.without[each] for each in {name, *cheap})])


def _crowded_out(evidence: Evidence, name: str, by: str, stage: int) -> bool:
    """Whether it is what good play turns to when a card that is too cheap is banned."""
    freed = evidence.without[by]
    every = sum(copies for (_, at), copies in freed.items() if at == stage)
    return freed[name, stage] > max(2 * evidence.usual[name, stage], STAND_IN * every)


def _priced_card(
    evidence: Evidence, name: str, every: Mapping[str, Appraisal], verdicts: Mapping[str, str]
) -> CardResult:
    shop, use, worth = evidence.lab.shop, evidence.usage[name], evidence.lab.worth
    found = every[name]
    price, fair, verdict, half = (
        shop.prices[name],
        found.best.estimate,
        verdicts[name],
        shop.step / 2,
    )
    text = f"{name} costs {price:g}, and its fair price is {price_text(fair)}."
    gravity = (fair.low + half) / (max(0, price) + half)
    if verdict != CHEAP:
        gravity = (price + half) / (fair.high + half)
    if verdict == UNSURE:
        text = f"{name} costs {price:g}. The games put its fair price only at {price_text(fair)}."
    elif verdict == FAIR and not fair.low - half <= price <= fair.high + half:
        text += f" That is a little {'cheap' if price < fair.low else 'dear'}, but no fault."
    if verdict == UNSURE and name in evidence.unweighed:
        text = f"{name} costs {price:g}. More games are needed to weigh it at every stage."
    if use.taken is None and price > 0 and use.offered >= 30:
        text += " Nobody could ever pay for it."
        verdict = DEAR if fair.high < price else UNSURE
    elif verdict == DEAR:
        cheap = [other for other, said in verdicts.items() if said == CHEAP]
        crowders = (by for by in cheap if _crowded_out(evidence, name, by, every[by].best.stage))
        if by := next(crowders, None):
            verdict, text = UNSURE, f"{name} is crowded out by {by}. Reprice that, and look again."
        elif use.loss and use.loss.low > worth.margin:
            verdict = UNSURE
            text = (
                f"One copy of {name} is worth less than its price of {price:g}, yet a side that "
                "may never take it does worse. It may pay only in numbers, or with other cards."
            )
    if use.taken and verdict != UNSURE:
        text += f" It is taken at {use.taken:.0%} of its chances."
    return _result(evidence, name, verdict, text, found, gravity * (verdict in (CHEAP, DEAR)))


def _rate_setters(
    evidence: Evidence, appraiser: Appraiser, name: str, stage: int, cheap: list[str]
) -> Iterator[Cell]:
    """The gifts behind the rate that a card is measured by, unless they are exact enough."""
    prices, basket = evidence.lab.shop.prices, _basket(evidence, name, cheap).items()
    spent = {card: n * prices[card] for (card, at), n in basket if at == stage}
    spent = {card: amount for card, amount in spent.items() if card not in (name, *cheap)}
    for card, amount in spent.items():
        if amount >= RATE_SETTER * sum(spent.values()) and (peak := appraiser.peaks[card]):
            gain = evidence.gains[peak]
            if gain.error > PRECISE / 5 * abs(gain.value):
                yield peak


def _priced(evidence: Evidence) -> Judgement:
    prices, step = evidence.lab.shop.prices, evidence.lab.shop.step
    appraiser = Appraiser(evidence.gains, prices)
    hurdle = appraiser.loses_change(evidence.change, evidence.usual)
    found, cheap = _appraisals(evidence, appraiser, hurdle)
    verdicts = {n: _verdict(evidence, n, each) for n, each in found.items()}
    for name in _dearest(prices, verdicts) if hurdle else ():
        verdicts[name] = UNSURE if verdicts[name] == CHEAP else verdicts[name]
    cards, wanted = {}, set[Cell]()
    for name, use in evidence.usage.items():
        if name not in found:
            cards[name] = _result(evidence, name, UNSURE, _unseen(evidence, name))
            wanted.update(evidence.usual if use.offered else ())
            continue
        cards[name], best = _priced_card(evidence, name, found, verdicts), found[name].best
        close = max(PRECISE * max(best.estimate.value, prices[name]), step / 2)
        if verdicts[name] == UNSURE or best.estimate.high - best.estimate.low > 2 * close:
            wanted.update((name, stage) for stage in best.rivals)
            wanted.update(_rate_setters(evidence, appraiser, name, best.stage, cheap))
    return Judgement(cards, wanted)


def _overall(gains: Sequence[Gain]) -> Estimate:
    """The mean of a card's stages."""
    error = hypot(*(gain.error for gain in gains)) / len(gains)
    return Gain(fmean(g.value for g in gains), error, 0, 0, sum(g.games for g in gains)).estimate


def _unpriced(evidence: Evidence) -> Judgement:
    """With no price to change, a thing is judged against the next best move."""
    cards, wanted = {}, set[Cell]()
    worth, small = evidence.lab.worth, SMALL * evidence.spread
    for name, use in evidence.usage.items():
        gains = {stage: gain for (own, stage), gain in evidence.gains.items() if own == name}
        if not (gains and use.taken and use.loss):
            cards[name] = _result(evidence, name, UNSURE, _unseen(evidence, name))
            continue
        stages = {stage: gain.estimate for stage, gain in gains.items()}
        best, taken, loss, rivalry = Best.of(stages), use.taken, use.loss, use.rivalry
        edge, gravity, whole = best.estimate, 0.0, name not in evidence.unweighed
        most = min(0.85, max(0.5, 2 * rivalry.even_share))
        crowds = taken.value > OFTEN and rivalry.share > most
        needed = crowds and loss.low > worth.margin and edge.low > 0
        # A bot's habits may keep it from a card that would serve it far better at any time.
        overall, large = _overall(list(gains.values())), LARGE * evidence.spread
        passed_over = taken.value <= OFTEN and all(gain.value > 0 for gain in gains.values())
        wanted_somewhere = edge.low > -small or (taken.low > SELDOM and edge.value > -small)
        may_be_strong = (crowds and loss.high >= worth.margin) or (
            passed_over and overall.value > large
        )
        text = f"{name} is taken at {taken:.0%} of its chances"
        if needed:
            change = worth.change(negated(loss))
            text += f", and never taking it changes a side's {worth.what} by {change}"
            if rivalry.patient_share > most:
                verdict, gravity = CHEAP, 1 + rivalry.share
                text += ". It is too strong for what it takes"
            else:
                verdict = UNSURE
                text += ". It is too strong, unless the wait until the rules allow it pays for that"
        elif passed_over and overall.low > large and whole:
            text += ", yet at every stage it does better than the bots' other moves"
            if evidence.learned and taken.value < SELDOM:
                verdict = UNSURE
                text += ". That may be only because no rival wants it, so let the bot learn longer"
            else:
                verdict, gravity = CHEAP, 1 + overall.low / (overall.low + evidence.spread)
                text += ". It is too strong, and they overlook it"
        elif edge.low > large and loss.low > worth.margin:
            verdict = UNSURE
            text += ", and at one stage it does far better than any other move"
            text += ". It is too strong, unless what it takes to get it pays for that"
        elif taken.high < SELDOM and edge.high < 0 and edge.value < -small / 2 and whole:
            verdict, gravity = DEAR, edge.high / (edge.high - evidence.spread)
            text += ", and at every stage the next best move does better. It is too weak"
        elif wanted_somewhere and not may_be_strong:
            verdict = FAIR
        else:
            verdict, text = UNSURE, f"{text}, and more games are needed to judge it"
            wanted.update((name, stage) for stage in (stages if passed_over else best.rivals))
        cards[name] = _result(evidence, name, verdict, f"{text}.", Appraisal(best, stages), gravity)
    return Judgement(cards, wanted)


def judge(evidence: Evidence) -> Judgement:
    return _priced(evidence) if evidence.lab.shop.column else _unpriced(evidence)
