"""Weighing a game's cards with one bot: bans first, then gifts wherever the answer is open."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean, pstdev

from explorer.analysis.statistics.estimates import Estimate
from explorer.design.bench import Failed
from explorer.design.prices.appraisal import FEWEST, gains_of
from explorer.design.prices.experiments import Cell, Deal, Gift, Lab, play_deal
from explorer.design.prices.pairs import Synergy, synergies
from explorer.design.prices.shop import Shop
from explorer.design.prices.thresholds import CHEAP, DEAR
from explorer.design.prices.usage import basket_of, exhibit_of, usage_of, worth_of_change
from explorer.design.prices.verdicts import CardResult, Evidence, judge
from explorer.design.results import CHANGE, POINTS, Finding, written
from explorer.design.survey import Survey
from explorer.design.worth import Worth
from explorer.learning.bot import LearnedBot

STAGES = {1: ("at any time",), 2: ("early", "late"), 3: ("early", "midway", "late")}
STAGES[4] = ("early", "before half-time", "after half-time", "late")
# Games a card: what so many decisions come to, within these bounds.
WORK, FEWEST_GAMES, MOST_GAMES = 32_000, 100, 2000
BANS, GIFTS, PAIRS = 0.15, 0.65, 0.2  # shares of those games
FIRST_GIFTS = 0.035  # the share that each stage gets before any is chosen for more
OFTEN = 0.25  # of a card's offers at its commonest stage
LEADER_WINS = 0.8  # of games, for the score to stand for the result


@dataclass(frozen=True)
class Weights:
    """What has been found so far."""

    lab: Lab
    cards: Mapping[str, CardResult]
    findings: Sequence[Finding]
    games: int
    unfinished: int  # among the ordinary games
    pairs: Sequence[Synergy] | None = None  # None until they have been looked for

    @property
    def form(self) -> str:
        return CHANGE if self.lab.by_lead else self.lab.worth.form

    @property
    def unit(self) -> str:
        """That of a card's worth."""
        if self.form == POINTS:
            return "points of win rate"
        rivals = self.lab.by_lead and not self.lab.worth.aim.cooperative
        return self.lab.shop.game.score_name + " of lead" * rivals

    def gain(self, worth: Estimate) -> str:
        return written(worth, self.form)

    @property
    def stages(self) -> Sequence[str]:
        return STAGES[len(self.lab.edges) + 1]

    def pair_text(self, pair: Synergy) -> str:
        extra = self.gain(pair.extra).replace(" points", "")
        return f"{' and '.join(pair.cards)} are worth more together, by {extra} {self.unit}."


def _score_tells(survey: Survey, lab: Lab) -> bool:
    """Whether a better score goes with a better result, and so can stand for it."""
    aim, entries = survey.aim, [entry for entry in survey.main.entries if entry.outcome.finished]
    ends = [
        (lab.lead(entry.scores, side[0]), aim.shares(entry.outcome)[side[0]])
        for entry in entries
        for side in aim.sides
    ]
    if lab.worth.by_score or aim.dealt or not (aim.scored or len({lead for lead, _ in ends}) > 3):
        return False
    if aim.cooperative:
        won, lost = ([lead for lead, share in ends if bool(share) == b] for b in (True, False))
        return not (won and lost) or fmean(won) > fmean(lost)
    tops = [
        aim.leader(entry.scores, min(entry.outcome.winners)) in (None, aim.side_of(seat))
        for entry in entries
        for seat in sorted(entry.outcome.winners)[:1]
    ]
    return not tops or fmean(tops) >= LEADER_WINS


def _edges(deals: Sequence[Deal]) -> list[int]:
    """Each stage gets as many of the decisions at which a card is on offer."""
    steps = sorted(chance.step for deal in deals for chance in deal.chances)
    edges = {steps[len(steps) * i // len(STAGES)] for i in range(1, len(STAGES))} if steps else ()
    return sorted(edge for edge in edges if edge > steps[0])


def _common(gifts: Mapping[Cell, Sequence[Gift]], tried: Mapping[Cell, int]) -> set[Cell]:
    """The stages at which each card is often on offer. It may be at its best at any of them."""
    shares, most = {cell: len(own) / tried[cell] for cell, own in gifts.items()}, dict[str, float]()
    for (name, _), share in shares.items():
        most[name] = max(share, most.get(name, 0))
    return {cell for cell, share in shares.items() if share >= OFTEN * most[cell[0]]}


class Weighing:
    """`tell(stage, share done)` follows the work, and `weights` may be read at any time."""

    def __init__(
        self,
        survey: Survey,
        shop: Shop,
        names: Sequence[str],
        games: int | None = None,
        effort: float = 1,
        tell: Callable[[str, float, float], None] = lambda *_: None,
    ) -> None:
        if fault := next(iter(survey.main.faults.values()), None):
            raise Failed(fault.rstrip("."))
        if survey.stuck:
            raise Failed("Too few games end. The report's part 'stalls' says why")
        self._survey, self._names, self._tell = survey, names, tell
        usual = min(MOST_GAMES, max(FEWEST_GAMES, WORK / survey.length))
        self._games = games or max(FEWEST_GAMES / 2, effort * usual)
        lab = Lab(
            replace(shop, game=survey.bounded),
            survey.varied(survey.bot),
            Worth.of(survey),
            survey.bench.seed,
        )
        self._lab = replace(lab, by_lead=_score_tells(survey, lab))
        self._lineup = replace(survey.lineup, game=survey.original)  # for games that are shown
        self._dealt = self._work = 0
        self._deals: list[Deal] = []
        self._spread = 1.0
        self.weights: Weights | None = None

    def _play(self, count: int, bans: Collection[str], cells: Collection[Cell]) -> list[Deal]:
        task = partial(play_deal, self._lab, bans, frozenset(cells))
        deals = self._survey.bench.run(task, count, self._dealt)
        self._dealt += count
        self._work += sum(deal.work for deal in deals)
        return deals

    def _bans(self) -> Evidence:
        self._tell("Banning each card", 0, BANS)
        sides = len(self._survey.aim.sides)
        count = -(-max(2 * FEWEST, round(BANS * self._games)) // sides) * sides
        deals = self._deals = self._play(count, self._names, ())
        lab = self._lab = replace(self._lab, edges=_edges(deals))
        runs = [run for deal in deals for run in (deal.free, *deal.bans.values())]
        self._spread = pstdev(run.value for run in runs) or max(1, abs(runs[0].value))
        return Evidence(
            lab,
            {name: usage_of(lab, deals, name) for name in self._names},
            {},
            basket_of(lab, (deal.free for deal in deals)),
            {n: basket_of(lab, (d.bans.get(n, d.free) for d in deals)) for n in self._names},
            self._spread,
            worth_of_change(deals),
            learned=isinstance(self._survey.bot, LearnedBot),
        )

    def _publish(self, cards: Mapping[str, CardResult]) -> None:
        faulty = [card for card in cards.values() if card.verdict in (CHEAP, DEAR)]
        faulty.sort(key=lambda card: -card.gravity)
        lab, deals, lineup = self._lab, self._deals, self._lineup
        findings = [
            Finding(
                card.verdict,
                card.name,
                card.text,
                exhibit_of(lab, lineup, deals, card.name, card.verdict == CHEAP),
            )
            for card in faulty
        ]
        games = round(self._work / self._survey.length)
        self.weights = Weights(lab, cards, findings, games, sum(not d.free.finished for d in deals))

    def weigh(self) -> Weights:
        evidence, gifts = self._bans(), dict[Cell, list[Gift]]()
        stages, start = range(len(self._lab.edges) + 1), self._work
        baskets = [evidence.usual, *evidence.without.values()] * bool(self._lab.shop.column)
        names = {*self._names, *(name for basket in baskets for name, _ in basket)}
        cells = {(name, stage) for name in names for stage in stages}
        budget = GIFTS * self._games * len(names) * self._survey.length
        count = total = max(FEWEST + 2, round(FIRST_GIFTS * self._games))
        share = FIRST_GIFTS * len(stages) / GIFTS
        tried = dict.fromkeys(cells, 0)
        while True:
            done = (self._work - start) / budget
            self._tell(
                "Giving cards away", BANS + GIFTS * done, BANS + GIFTS * min(1, done + share)
            )
            before, deals = self._work, self._play(count, (), cells)
            for deal in deals:
                for cell, gift in deal.gifts.items():
                    gifts.setdefault(cell, []).append(gift)
            tried.update({cell: tried[cell] + count for cell in cells})
            each = (self._work - before) / (count + sum(len(deal.gifts) for deal in deals))
            gains = gains_of(gifts, self._spread, common := _common(gifts, tried))
            unweighed = frozenset(name for name, _ in common - gains.keys())
            cards, cells = judge(evidence._replace(gains=gains, unweighed=unweighed))
            self._publish(cards)
            # A card that is seldom on offer has yet to be weighed at all.
            offered = {n for n in self._names if evidence.usage[n].offered}
            scarce = {c for c in tried if c[0] in offered and 0 < len(gifts.get(c, ())) < FEWEST}
            cells = (cells & tried.keys()) | scarce
            cost = each * (1 + sum(len(gifts.get(cell, ())) / tried[cell] for cell in cells))
            count = min(total, int((budget - self._work + start) / cost))
            if not cells or count < max(4, total / 10):
                assert self.weights
                return self.weights
            total, share = total + count, count * cost / budget

    def pair(self) -> Weights:
        """After `weigh`, look for pairs that are worth more together."""
        assert self.weights
        self._tell("Trying pairs", 1 - PAIRS, 1)
        names = [name for name, card in self.weights.cards.items() if card.stages]
        games, survey = round(PAIRS * self._games * len(names)), self._survey
        found = synergies(
            survey.bench, self._lab, self._lineup, self._deals, names, games, self._spread
        )
        self.weights = replace(self.weights, pairs=found)
        return self.weights
