"""Learning a game: solve it if it is small, or else train a network and hold a tournament."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any
from uuid import uuid4

from explorer.analysis.simulation import SimulationError
from explorer.analysis.simulation.cluster import Cluster, connected
from explorer.analysis.simulation.playing import Lineup, game_seed
from explorer.bots.learned.layout import Layout
from explorer.bots.learned.network import Network
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.table import Table
from explorer.bots.learned.thinking import Thinker
from explorer.bots.learned.tricks.player import TrickPlayer
from explorer.engine import Game
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.streams import stream
from explorer.learning import bot as bots
from explorer.learning.account import challenges_of, trials_of
from explorer.learning.bot import LearnedBot, Point
from explorer.learning.budget import Budget
from explorer.learning.crew import Cancelled, Crew
from explorer.learning.curve import Curve
from explorer.learning.exact import solved
from explorer.learning.gradients import Trainer
from explorer.learning.habits import Habit, habits_to_try
from explorer.learning.own_bots import OwnBots
from explorer.learning.polishing import Polish, Recent, enough, polish_from
from explorer.learning.probes import can_plan
from explorer.learning.pruning import Pruning
from explorer.learning.quickening import pupils_of, quickened
from explorer.learning.rounds import Round
from explorer.learning.self_play import Experience, SelfPlay
from explorer.learning.sources import Sources, views_of
from explorer.learning.survey import Survey
from explorer.learning.tournament import Pace, Tournament
from explorer.learning.trials import FEWEST, Arena, Trial
from explorer.learning.tricks.stage import practised
from explorer.learning.work import ASKING, cost_of_odds, costs_of
from explorer.text.arguments import whole_number, worker_count

WORK = 90e6  # of self-play, at the default budget
MOST_GAMES = 10**8
CHECKS = (1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # shares of the budget
# The work of the other stages, as shares of self-play's.
CHECKING, POLISHING, QUICKENING, WARMING, TOURNAMENT, ACCOUNT = 0.1, 0.08, 0.04, 0.01, 0.25, 0.2
CHALLENGES = 0.3  # beside the account, as a share of it
PRUNING = 0.1  # at most, to find what the fast form can leave unread
HABITS = 0.09  # once in training, and once after it
# In a game of tricks: when it practises in a model, its work and its race's, and how much of the
# rest of self-play that stands for.
PRACTISED_AT, PRACTICE, PRACTICE_RACE, PRACTICE_SKIPS = 1 / 4, 0.6, 0.05, 0.4
RULES = 0.6  # the share of a random step's reckoned work that is left beside any bot
COOLING = 1.25  # it then plays on this much longer, in small steps
OPEN_HEAT, HIDDEN_HEAT = 0.1, 0.2
KEPT_FROM, GROWTHS = 0.03, (0.12, 0.3, 0.55)  # shares: its games are kept, and searched for terms
GROWING, LAST_LOOK = (1, 2), (3, 2)  # the steps of those searches, and of the last one
GROWN = 5  # the first weight of a term, in points of priority for each spread of the edges
SHORTEST, LONGEST, OPENING = 500, 3_000, 6  # decisions


class Learner:
    """One run. Any thread may read `stage`, `progress`, `curve` and `bot`, or cancel it.

    A tool that needs only a quick player turns the `trials` off. It may give the share of the
    default `effort` to spend, and then learning ends at that or at `games`, whichever comes first.
    One that leads play to positions that the rules never reach turns `solve` off.
    """

    def __init__(
        self,
        game: Game[Any],
        games: int | None = None,
        seed: int = 0,
        *,
        effort: float | None = None,
        trials: bool = True,
        solve: bool = True,
    ) -> None:
        self.game, self.seed = game, whole_number("seed", seed)
        games = None if games is None else whole_number("games", games, 1, MOST_GAMES)
        self._budget = Budget(games, effort * WORK if effort else inf if games else WORK)
        self._trials, self._solve, self._run = trials, solve, uuid4().hex
        self.watchers: list[Callable[[], None]] = []
        self.stage, self.progress, self.running = "Looking at the game", 0.0, True
        self._crew, self._layout, self._own = Crew(), Layout(), OwnBots(game)
        self._curve = Curve(self._seed, self._own)
        self._arena, self._opening = Arena(game, self._crew, LONGEST), 0
        self._player: Table | Policy | Thinker = Policy(self._layout, Network.blank())
        self._strength = self._challenges = tuple[Trial, ...]()
        self._status = bots.CANCELLED
        self._trainer, self._recent = Trainer(self._seed("weights")), Recent()
        self._odds: float | None = None
        self._stakes = frozenset[str]()
        self._tricks: TrickPlayer | None = None
        self._pruned: Policy | None = None
        self._pruned_share = 1.0  # of the network's work

    @property
    def games(self) -> int:
        return self._budget.games

    @property
    def curve(self) -> tuple[Point, ...]:
        return self._curve.points

    @property
    def bot(self) -> LearnedBot:
        """The best so far."""
        player = self._player
        quick = player.policy if isinstance(player, Thinker) else player
        return LearnedBot(
            self.game,
            player,
            quick.layout if isinstance(quick, Policy) else self._layout,
            self.games,
            self.seed,
            self._status,
            self.curve,
            self._strength,
            self._arena.longest,
            self._game_work + self._budget.choices * self._pace.thought(player),
            self._game_work * self._pruned_share,
            self._pruned,
            self._challenges,
            tuple(self._own.failures.values()),
        )

    def cancel(self) -> None:
        self._crew.cancel()

    def run(self, jobs: int | None = None, cluster: Cluster = None) -> LearnedBot:
        """Learn. After `cancel` or an interrupt, this gives the best so far."""
        jobs = worker_count(jobs)
        try:
            with nullcontext() if cluster is None else connected(cluster) as client:
                self._crew.jobs, self._crew.cluster = jobs, client
                self._learn()
        except (Cancelled, KeyboardInterrupt):
            self.cancel()
        finally:
            self.running, self._recent = False, Recent()
            self._tell("Stopped" if self._status == bots.CANCELLED else "Finished", self.progress)
        return self.bot

    def _tell(self, stage: str, progress: float) -> None:
        self.stage, self.progress = stage, max(progress, self.progress)
        for watcher in self.watchers[:]:
            watcher()

    def _seed(self, *purpose: object) -> int:
        """Each trial has seeds of its own, which self-play never meets."""
        return stream(self.seed, "learning", *purpose).getrandbits(31)

    def _learn(self) -> None:
        is_open, budget = self._look(), self._budget
        if self._solve and (table := solved(self.game)):
            self._player, status = table, bots.SOLVED
            if budget.most_games is None and self._crew.cluster is None:
                self._crew.jobs = 1  # starting workers would take longer than the games
            work = min(WORK / 16, (budget.most_games or MOST_GAMES) * self._game_work)
        else:
            status = self._train(OPEN_HEAT if is_open else HIDDEN_HEAT)
            work = budget.spent if budget.most_games else max(budget.spent, budget.most_work / 4)
            if self._trials:
                self._choose(work)
            elif isinstance(self._player, Policy):
                self._player = self._tournament.warmed(self._player, WARMING * work)
        if self._trials:
            self._tell("Measuring its strength", 0.87)
            self._measure(ACCOUNT * work)
        self._status, self.progress = status, 1.0

    def _look(self) -> bool:
        """Play a few aimless games. True if the game hides nothing."""
        survey = Survey(self.game)
        while not survey.done:
            self._crew.stop_if_cancelled()
            number = len(survey.lengths)
            if fault := survey.play(seed := game_seed(self._seed("survey"), number)):
                raise SimulationError(Lineup.of(self.game, "random"), number, seed, fault, None)
        self._layout, decisions = survey.layout(), survey.decisions / len(survey.lengths)
        self._player = Policy(self._layout, Network.blank(self._layout.question_count))
        self._budget.expect(costs_of(self.game), max(1.0, decisions))
        self._odds, self._stakes = cost_of_odds(self.game), survey.stakes
        self._opening = min(OPENING, int(decisions / 6)) if survey.open else 0
        self._allow(max(SHORTEST, 5 * max(survey.lengths)))
        return survey.open

    def _allow(self, decisions: int) -> None:
        """Set where games are cut off. Good play may last far longer than aimless play."""
        self._arena = replace(self._arena, longest=min(LONGEST, decisions))

    @property
    def _mirror(self) -> Arena:
        """Where it meets other forms of itself."""
        return replace(self._arena, opening=self._opening)

    # Self-play

    @property
    def _game_work(self) -> float:
        return self._budget.game_work(bool(self._layout.tried))

    def _train(self, heat: float) -> str:
        trainer = self._trainer = Trainer(self._seed("weights"), self._layout.question_count)
        budget, curve, checked, growths = self._budget, self._curve, 0.0, list(GROWTHS)
        curve.add(0, Policy(self._layout, trainer.network), self._mirror, FEWEST)

        def play_until(share: float, cooled: float) -> None:
            """The steps of learning shrink toward the share at which they are `cooled`."""
            while (done := budget.share_done) < share:
                self._tell("Playing against itself", 0.65 * done)
                round = trainer.learn(
                    self._play_round(self._policy(trainer.network, heat)), done / cooled
                )
                if round and done >= KEPT_FROM:
                    self._recent.add(round)
                if growths and done >= growths[0]:
                    del growths[0]
                    self._grow(heat, done, is_second=len(growths) == 1)
                self._player = self._policy(trainer.average, heat)

        for check in CHECKS:
            play_until(check, 1)
            games = int(CHECKING * (budget.spent - checked) / self._game_work)
            if check == PRACTISED_AT and self._practise(games):
                self._check(games)
                break
            if (not self._trials and check >= 1 / 2) or (self._tricks and check < 1):
                continue  # too late to stop early
            if games >= 3 * FEWEST or (check == 1 and self.games > self.curve[-1].games):
                self._check(games)
                checked = budget.spent
                will_practise = self._layout.contest and check < PRACTISED_AT
                if check < 1 / 2 and curve.settled and not will_practise:
                    play_until(COOLING * check, COOLING * check)
                    self._check(games)
                    return bots.SETTLED
        return bots.IMPROVING if self._trials and curve.gains[-1].better else bots.UNCLEAR

    def _policy(self, network: Network, heat: float) -> Policy:
        return Policy(self._layout, network, heat, self._tricks)

    def _practise(self, games: int) -> bool:
        """Hand cards and bids to a player of tricks, if it does better. True if that is all."""
        policy, budget, done = self._player, self._budget, self._budget.share_done
        assert isinstance(policy, Policy)

        def tell(share: float) -> None:
            self._tell("Practising tricks", 0.65 * done + 0.65 * PRACTICE_SKIPS * share)

        work = budget.spent / done
        found = practised(policy, self._arena, PRACTICE * work, self._seed, tell)
        if not found:
            return False
        better = replace(policy, tricks=found.player)
        if not self._tournament.beats(better, policy, PRACTICE_RACE * work):
            return False
        self._player, self._tricks, self._recent = better, found.player, Recent()
        if self._trials:
            self._curve.add(self.games, replace(policy, tricks=found.halfway), self._mirror, games)
        budget.skip(PRACTICE_SKIPS)
        return found.is_all

    def _grow(self, heat: float, done: float, is_second: bool) -> None:
        trainer, blocks = self._trainer, self._recent.blocks()
        trainer.add(self._polish(blocks, GROWING).weighing_moves(GROWN))
        if not is_second:
            return
        work = self._budget.spent / done
        if habit := self._habit(self._policy(trainer.network, heat), blocks, work):
            trainer.add(habit.as_terms(self._layout.question_count))
        if self._budget.tries_are_dear:
            self._without_tries(self._policy(trainer.network, heat), blocks, work)

    def _habit(self, policy: Policy, blocks: list[Round], work: float) -> Habit | None:
        habits, stage = habits_to_try(policy, blocks), f"habits after {self.games}"
        return self._tournament.best_habit(policy, habits, HABITS * work, stage)

    def _play_round(self, policy: Policy) -> list[Experience]:
        bundles = self._budget.next_round(tries := bool(self._layout.tried))
        how = SelfPlay(bundles, self._arena.longest, self._run, self._stakes)
        players = self.game.players
        lineup = Lineup(self.game, (policy,) * players, ("learned",) * players)
        played = self._crew.run([lineup], self._seed("self-play"), len(bundles), how)
        self._budget.pay_for(played, tries)
        if any(each.cut_short for each in played):
            self._allow(2 * self._arena.longest)
        return played

    def _polish(self, blocks: list[Round], steps: tuple[int, int]) -> Polish:
        trainer, between = self._trainer, self._crew.stop_if_cancelled
        return polish_from(blocks, trainer.network, trainer.lead_worth, between, steps)

    def _check(self, games: int) -> None:
        assert isinstance(self._player, Policy)
        self._curve.add(self.games, self._player, self._mirror, games)

    # After self-play

    @property
    def _pace(self) -> Pace:
        budget, work = self._budget, self._game_work
        own_choices = budget.choices / len(aim_of(self.game).sides)
        return Pace(work, budget.costs.step, work / budget.decisions, self._odds, own_choices)

    @property
    def _tournament(self) -> Tournament:
        return Tournament(self._mirror, self._pace, self._trainer.lead_worth, self._seed)

    def _without_tries(self, policy: Policy, blocks: list[Round], work: float) -> Policy:
        """Or else the same policy, if a copy that does not try its moves plays worse."""
        if not (self._layout.tried and enough(blocks)):
            return policy
        pupils = pupils_of(
            policy.network, blocks, self._seed("quick"), self._crew.stop_if_cancelled
        )
        if not self._tournament.keeps_up(
            quick := quickened(policy, pupils), policy, QUICKENING * work
        ):
            return policy
        self._trainer.adopt(pupils)
        self._layout, self._run = quick.layout, uuid4().hex
        return quick

    def _choose(self, work: float) -> None:
        """The last network, unless the one before beat it; then terms, habits, tries, a search."""
        selves, blocks = self._curve.selves, self._recent.blocks()
        self._tell("Looking for what it missed", 0.65)
        if self._curve.gains[-1].worse and len(selves) > 2:
            self._player = policy = selves[-2]
            self._layout = policy.layout  # it may be from before the tries were dropped
        else:  # the terms are found beside the last
            polish = self._polish(blocks, LAST_LOOK)
            self._player = policy = self._tournament.polished(selves[-1], polish, POLISHING * work)
            if habit := self._habit(policy, blocks, self._budget.spent):
                self._player = policy = habit.on(policy)
            self._player = policy = self._without_tries(policy, blocks, work)
        self._player = policy = self._tournament.warmed(policy, WARMING * work)
        if self._tricks:  # a search would stand on a value that has not followed its play
            return
        self._prune(policy, blocks, work)
        blocks.clear()
        self._tell("Holding the tournament", 0.72)
        self._player = self._tournament.searching(policy, TOURNAMENT * work, can_plan(self.game))

    def _prune(self, policy: Policy, blocks: list[Round], work: float) -> None:
        self._tell("Making its fast form", 0.69)
        seed, longest = self._seed("pruning"), self._arena.longest
        if not (enough(blocks) and (views := views_of(policy, self.game, seed, longest))):
            return
        sources = Sources(quickened(policy, {}), views, PRUNING * work)
        if not (sources.names or policy.layout.tried):
            return
        budget, judge = self._budget, self._tournament.is_worth_its_speed
        rest = RULES * (ASKING + sum(budget.costs)) * budget.decisions / budget.choices
        trying = (self._game_work - budget.game_work(False)) / budget.choices
        pruning = Pruning(policy, sources, blocks, rest, trying, seed, self._crew.stop_if_cancelled)
        if found := pruning.quickest(partial(judge, policy=policy, work=QUICKENING * work)):
            self._pruned, self._pruned_share = found

    def _measure(self, work: float) -> None:
        earlier, seed = self._curve.halfway_to(self.games), partial(self._seed, "account")
        for trial in trials_of(
            self._player, earlier, self._own, self._mirror, self._pace, work, seed, self._pruned
        ):
            self._strength += (trial,)
        bot = self.bot
        copy = bot.fast if isinstance(self._player, Thinker) else bot
        games = CHALLENGES * work / copy.game_work
        self._challenges = tuple(
            challenges_of(copy.player, copy is not bot, self._own, self._arena, games, seed)
        )
