"""What people's games show, beside bots' games under the same rules."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import hypot
from typing import Any, NamedTuple

from explorer.analysis.simulation import Simulation, Study
from explorer.analysis.simulation.measures import ENDING, SCORE, UNFINISHED, WIN, Measure
from explorer.analysis.simulation.study import simulation
from explorer.analysis.statistics.estimates import Estimate, fixed_if, paired
from explorer.analysis.statistics.limits import GAP
from explorer.analysis.statistics.scores import score_change
from explorer.bots.lookup import find_bot
from explorer.coach.playtests.mistakes import Slips
from explorer.coach.playtests.mixes import Mix, beside_best_play, beside_bot
from explorer.coach.playtests.records import BOT_GAMES, Playtests, RecordedGames, rules_cited
from explorer.engine import Bot, Game, Rule
from explorer.engine.play.game import TURN_LIMIT
from explorer.engine.play.sample_games import has_secrets
from explorer.text.arguments import bot_name

WATCHED = 60  # of the bots' games, those that are read for the rules they cite
MOST_TRIED = 3


class Table(NamedTuple):
    head: list[str]
    rows: list[list[str]]


class Confusion(NamedTuple):
    """A rule that refused people's moves."""

    rule: str
    text: str
    times: int
    games: int
    tried: list[str]


class Unmet(NamedTuple):
    """A rule that never came up among people, and in how many of the bots' games it did."""

    rule: Rule
    bots: int
    watched: int


def difference(a: RecordedGames, b: RecordedGames, measure: Measure) -> Estimate:
    """b minus a: deal by deal if they had the same deals, or else by Newcombe's method."""
    first, second = (games.by_deal(games.column(measure)) for games in (a, b))
    x, y = a.estimate(measure), b.estimate(measure)
    gap, fixed = y.value - x.value, x.fixed and y.fixed
    if first.keys() == second.keys():
        pairs = list(first.values()), [second[seed] for seed in first]
        if measure.kind == SCORE:
            return score_change(*pairs, a.aim, b.aim)
        return fixed_if(fixed, paired(*pairs, GAP if measure.is_rate else None))
    below, above = (
        hypot(y.value - y.low, x.high - x.value),
        hypot(y.high - y.value, x.value - x.low),
    )
    return fixed_if(fixed, Estimate(gap, gap - below, gap + above, x.games + y.games))


@dataclass
class Group:
    """One set of rules. All but `people` is filled in as it is worked out."""

    people: RecordedGames
    bots: Simulation | None = None
    bot: str = ""
    cited: Counter[str] = field(default_factory=Counter)  # in the bots' watched games
    mixes: list[Mix] = field(default_factory=list)
    solved: bool = False
    slips: Slips | None = None

    @property
    def model(self) -> str:
        """What the mixes stand beside."""
        if not self.solved:
            return f"the bot {self.bot}"
        return "equilibrium" if has_secrets(self.people.game.opening()) else "best play"

    @property
    def runs(self) -> dict[str, Simulation]:
        is_mixed = self.people.against_bots() is not None  # then a seat's figures are both kinds'
        every = {"People with bots" if is_mixed else "People": self.people, "Bots": self.bots}
        return {name: run for name, run in every.items() if run and run.games}

    @property
    def results(self) -> Table:
        if not self.people.games:
            return Table([], [])
        runs = list(self.runs.values())
        rows = [
            [m.name(self.people.game), *(m.text(r.estimate(m)) if r.has(m) else "" for r in runs)]
            for m in runs[0].measures(*runs[1:])
            if m.kind != UNFINISHED or any(any(run.values(m)) for run in runs)
        ]
        if mixed := self.people.against_bots():
            rows.append(["A person's win rate among bots", Measure(WIN).text(mixed), ""])
        return Table(["", *self.runs], [row[: 1 + len(runs)] for row in rows])

    @property
    def unmet(self) -> list[Unmet]:
        met = {TURN_LIMIT.id}
        for record in self.people.records:
            met |= record.cited | {rule for _, rule in record.refused}
        watched = min(WATCHED, self.bots.games) if self.bots else 0
        rules = self.people.game.rules
        return [Unmet(rule, self.cited[rule.id], watched) for rule in rules if rule.id not in met]


class Findings:
    """`run` fills it in, and calls `changed` after each stage."""

    def __init__(self, playtests: Playtests) -> None:
        self.playtests, self.game = playtests, playtests.game
        self.groups = [Group(people) for people in playtests]
        self.stage, self.cancelled = "", False
        self._study: Study[Simulation] | None = None

    def cancel(self) -> None:
        self.cancelled = True
        if self._study:
            self._study.cancel()
        for slips in filter(None, (group.slips for group in self.groups)):
            slips.cancel()

    def run(
        self,
        bot_for: Callable[[Game[Any]], str | Bot],
        games: int = BOT_GAMES,
        seed: int = 0,
        jobs: int | None = None,
        mistakes: bool = False,
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        for group in self.groups:
            self.stage = "Counting the moves"
            group.mixes = [] if self.cancelled else beside_best_play(group.people)
            group.solved = bool(group.mixes)
        changed()
        for group in self.groups:
            if self.cancelled:
                break
            game, self.stage = group.people.game, "Playing the bots' games"
            bot = bot_for(game)
            group.bot, self._study = bot_name(bot), simulation(game, bot, games, seed)
            if not group.solved and not self.cancelled:
                group.mixes = beside_bot(group.people, find_bot(game, bot), seed)
                changed()
            if not self.cancelled:
                bots = self._study.play(jobs)
                for number in bots.numbers[:WATCHED]:
                    group.cited.update(rules_cited(bots.timeline(number)))
                group.bots = bots
                changed()
        for group in self.groups if mistakes else ():
            if not self.cancelled:
                group.slips, self.stage = Slips(group.people), "Looking for mistakes"
                for _ in group.slips.search(bot_for(group.people.game), seed):
                    changed()
        self.stage = ""

    @property
    def by_rule(self) -> Table:
        """Each other set of rules minus the first."""
        if len(played := [group.people for group in self.groups if group.people.games]) < 2:
            return Table([], [])
        first, *others = played
        rows = [
            [
                m.name(first.game),
                m.text(first.estimate(m)),
                *(m.text(difference(first, b, m), signed=True) if b.has(m) else "" for b in others),
            ]
            for m in first.measures(*others)
            if m.kind not in (UNFINISHED, ENDING) and first.has(m)
        ]
        return Table(["", first.label, *(f"Change with {b.label}" for b in others)], rows)

    @property
    def refusals(self) -> list[Confusion]:
        """The rules that refused most often, first."""
        tried: dict[str, Counter[str]] = {}
        games, texts = Counter[str](), dict[str, str]()
        for people in reversed(self.playtests):
            texts |= {rule.id: rule.text for rule in people.game.rules}
            for record in people.records:
                games.update({rule for _, rule in record.refused})
                for move, rule in record.refused:
                    tried.setdefault(rule, Counter())[move] += 1
        found = [
            Confusion(rule, texts.get(rule, ""), moves.total(), games[rule], _commonest(moves))
            for rule, moves in tried.items()
        ]
        return sorted(found, key=lambda each: (-each.times, each.rule))


def _commonest(moves: Counter[str]) -> list[str]:
    return [move for move, _ in moves.most_common(MOST_TRIED)]
