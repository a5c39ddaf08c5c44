"""Choosing among the ways to play by one network, on games that had no part in training it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf
from statistics import fmean
from typing import NamedTuple

from explorer.analysis.solving.stakes import TIE
from explorer.analysis.statistics.estimates import standard_error
from explorer.bots.learned.planning import Planner
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.rewards import Rewards
from explorer.bots.learned.thinking import LookAhead, Mixer, Thinker, TreeSearch
from explorer.engine import Bot
from explorer.engine.play.sample_games import has_secret_moves
from explorer.learning.habits import Habit
from explorer.learning.polishing import Polish
from explorer.learning.trials import FEWEST, Arena

SMALL_LOSS = 0.15  # of the reward, which is worth a bot several times as quick
HALVING = 0.15  # likewise, for one that is twice as quick
HEATS = (0.5, 1.0)
WEIGHTS = (4, 10)  # tried for the terms, in points of priority for each spread of the edges
LEAST_EFFORT, MOST_EFFORT = 4_000, 36_000  # for one move of a search, in its heats
HASTY, HASTY_DOUBT = 5e6, 1.0  # with less work for the heats, the value too has had few games
HABIT_HEATS, HABIT_DOUBT = 3, 2.0  # the latter in standard errors
HEAT_GAMES, MOST_GAMES, MOST_SEARCHED = 6, 1_000, 100  # in one heat


class Entry(NamedTuple):
    doubt: float  # standard errors by which a search must do better
    fewest: int  # games that are worth a heat
    effort: float  # for one move, once it has won by the benefit of the doubt


ENTRIES: dict[type[Thinker], Entry] = {
    TreeSearch: Entry(1.25, 20, MOST_EFFORT),
    LookAhead: Entry(-0.5, 0, 60_000),
    Mixer: Entry(-2, 0, 60_000),  # its gain is on stubborn rivals, which a heat does not show
    Planner: Entry(-1, 0, MOST_EFFORT),
}


class Pace(NamedTuple):
    """The work of a game of networks, of a random step, of a network's, and of the hidden odds."""

    game: float
    step: float
    decision: float
    odds: float | None  # None where hidden cards can't be imagined
    own_choices: float  # of one side, in a game

    def thought(self, bot: object) -> float:
        """The work of one choice, beyond the network's."""
        return bot.effort + (self.odds or 0) if isinstance(bot, Thinker) else 0

    def with_one(self, bot: object) -> float:
        """The work of a game in which one side is this bot."""
        return self.game + self.own_choices * self.thought(bot)


@dataclass(frozen=True)
class Tournament:
    """A holder keeps its place unless a challenger does better, in wins and in score."""

    arena: Arena
    pace: Pace
    lead_worth: float
    seed: Callable[[str], int]

    def _edges(self, bot: Bot, holder: Bot, games: float, stage: str) -> list[float]:
        return self.arena.edges(bot, holder, max(4, int(games)), self.seed(stage), self.lead_worth)

    def warmed(self, policy: Policy, work: float) -> Policy:
        """Always making its favourite move can lead it far from all that it has learned from."""
        for heat in HEATS:
            games = min(MOST_SEARCHED, max(FEWEST, work / self.pace.game))
            edges = self._edges(warmer := replace(policy, heat=heat), policy, games, "warmth")
            if _bound(edges, 1.5) <= 0:
                break
            policy = warmer
        return policy

    def polished(self, policy: Policy, polish: Polish, work: float) -> Policy:
        """The network with the value's terms, and with the moves' at the weight that does best."""
        plain, *tries = (
            replace(policy, network=polish.weighing_moves(weight).on(policy.network))
            for weight in (0, *WEIGHTS)
        )
        if not any(polish.moves):
            return plain
        games = min(MOST_GAMES, work / self.pace.game / len(WEIGHTS))
        gains = {bot: fmean(self._edges(bot, plain, games, "terms")) for bot in tries}
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0 else plain

    def best_habit(
        self, policy: Policy, habits: Sequence[Habit], work: float, stage: str
    ) -> Habit | None:
        """One that surely does better. In a heat all meet the same deals, and a quarter go on."""
        games = work / self.pace.game / HABIT_HEATS
        edges = {habit: list[float]() for habit in habits[: int(games / FEWEST)]}
        for heat in range(1, HABIT_HEATS + 1):
            for habit, own in edges.items():
                each = min(MOST_SEARCHED * heat, games / len(edges))
                own += self._edges(habit.on(policy), policy, each, f"{stage} {heat}")
            best = sorted(edges, key=lambda habit: -fmean(edges[habit]))[: max(1, len(edges) // 4)]
            edges = {habit: edges[habit] for habit in best if fmean(edges[habit]) > 0}
        return next((habit for habit, own in edges.items() if _bound(own, HABIT_DOUBT) > 0), None)

    def beats(self, bot: Policy, holder: Policy, work: float) -> bool:
        games = min(MOST_GAMES, max(2 * FEWEST, work / self.pace.game))
        return fmean(self._edges(bot, holder, games, "tricks")) > 0

    def _edges_at_a_table(
        self, quick: Policy, policy: Policy, work: float, stage: str
    ) -> list[float]:
        """A quick form will take every seat, so it loses what one `policy` among it can gain."""
        games = min(MOST_GAMES, work / self.pace.game)
        return [-edge for edge in self._edges(policy, quick, games, stage)]

    def keeps_up(self, quick: Policy, policy: Policy, work: float) -> bool:
        edges = self._edges_at_a_table(quick, policy, work, "quick")
        return fmean(edges) - standard_error(edges) > -SMALL_LOSS

    def is_worth_its_speed(
        self,
        quick: Policy,
        halvings: float,
        is_close: bool,
        is_needed: bool,
        policy: Policy,
        work: float,
    ) -> bool:
        """Unless it seems to lose more than it is worth to halve the work so often.

        One whose odds are close to the policy's must surely do so. One whose speed is not
        needed may lose nothing for sure.
        """
        edges = self._edges_at_a_table(quick, policy, work, "pruned")
        is_worth_it = _bound(edges, -2 if is_close else -0.5) > -HALVING * halvings
        return is_worth_it and (is_needed or _bound(edges, -2) >= 0)

    def searching(self, policy: Policy, work: float, can_plan: bool) -> Policy | Thinker:
        """The policy, or a search that does better.

        A plan or a look ahead follows the learned value, so after a full training it gets
        the benefit of the doubt, and the most effort. A tree search may overrule sound moves on
        random play-outs.
        """
        pace = self.pace
        if pace.odds is None or pace.odds > MOST_EFFORT:  # a move would take too long
            return policy
        a_move = work / (4 * HEAT_GAMES * pace.own_choices)
        if a_move < pace.odds / 2 + LEAST_EFFORT:
            return policy
        # Where the odds are most of the cost, they may be most of the gain.
        effort = max(LEAST_EFFORT, min(MOST_EFFORT, a_move - pace.odds))
        look = LookAhead(policy, self.lead_worth, effort, pace.step, pace.decision)
        games = min(MOST_SEARCHED, work / pace.with_one(look) / 4)
        found = self._best_of([Planner] if can_plan else [TreeSearch, LookAhead], look, games, work)
        game = self.arena.game
        if not found and Rewards(game).is_a_duel and has_secret_moves(game.opening()):
            found = self._best_of([Mixer], look, games / 2, work)
        return found or policy

    def _best_of(
        self, kinds: Sequence[type[Thinker]], like: Thinker, games: float, work: float
    ) -> Thinker | None:
        policy = like.policy
        thinkers = [kind(**vars(like)) for kind in kinds if games >= ENTRIES[kind].fewest]
        heats = {thinker: self._edges(thinker, policy, games, "heat") for thinker in thinkers}
        doubts = {
            t: max(ENTRIES[type(t)].doubt, HASTY_DOUBT if work < HASTY else -inf) for t in heats
        }
        best = max(thinkers, key=lambda thinker: _bound(heats[thinker], doubts[thinker]))
        found = heats[best]
        if (
            max(map(abs, found)) > TIE and _bound(found, -2) > 0
        ):  # it made a difference, and no bad one
            found += self._edges(best, policy, 2 * games, "final")
            if _bound(found, doubts[best]) > 0:
                return (
                    replace(best, effort=ENTRIES[type(best)].effort) if doubts[best] < 0 else best
                )
        return None


def _bound(edges: list[float], errors: float) -> float:
    return fmean(edges) - errors * standard_error(edges)
