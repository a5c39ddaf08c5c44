"""One bot against another on fresh seeds, with the seats rotated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random
from statistics import fmean
from typing import Any

from explorer.analysis.simulation.playing import Fault, Lineup, game_seed
from explorer.analysis.statistics.estimates import Estimate, Z, gaps, rate, standard_error
from explorer.analysis.statistics.scores import mean_score
from explorer.bots.learned.rewards import Rewards
from explorer.bots.lookup import LEARNED
from explorer.engine import Bot, Game, View
from explorer.engine.play.aims import aim_of
from explorer.engine.play.random_bots import random_bot
from explorer.engine.rules.state import Outcome
from explorer.learning.crew import Crew, play_at_most

WINS = "wins"
FEWEST, MOST = 8, 1_000  # games in a trial
End = tuple[Outcome, tuple[float, ...]]


@dataclass(frozen=True)
class Trial:
    """How a bot did against a `rival`: its share of the wins, or its score where that is the aim.

    `par` is what an equal would get. With only one side, that is what the rival got in its place.
    `edge` is by how much the bot did better than that, and `error` the standard error of it.
    With `fast`, the bot played without its search. In a `challenge`, the figures are those of the
    rival, on one side while the bot takes all the others.
    """

    rival: str
    result: Estimate
    par: float
    unit: str
    edge: float
    error: float
    unfinished: int
    seed: int
    fast: bool = False
    one_side: bool = False
    challenge: bool = False

    @property
    def better(self) -> bool:
        return self.edge > Z * self.error

    @property
    def worse(self) -> bool:
        return -self.edge > Z * self.error

    @property
    def form(self) -> str:
        return ".1%" if self.unit == WINS else ".3g"

    def __repr__(self) -> str:
        left = f", {self.unfinished:,} unfinished" if self.unfinished else ""
        how, par = ("compared with", "that got") if self.one_side else ("against", "par is")
        who = (
            f"Its fast form {how} {self.rival}" if self.fast else f"{how.capitalize()} {self.rival}"
        )
        if self.challenge:
            who = f"One {self.rival} among copies of {'its fast form' if self.fast else 'it'}"
        return (
            f"{who}: {self.unit} {self.result:{self.form}}, where {par} "
            f"{self.par:{self.form}}; {self.result.games:,} games{left}, seed {self.seed}"
        )


@dataclass(frozen=True)
class Ends:
    """Plays a unit, and keeps only how it ended. Its `opening` decisions are made at random."""

    longest: int
    opening: int

    def __call__(
        self, lineups: Sequence[Lineup], seed: int, unit: int, stopped: Callable[[], bool]
    ) -> End | Fault | None:
        number, which = divmod(unit, len(lineups))
        lineup, made = lineups[which], count()

        def choose(view: View[Any], rng: Random) -> str:
            return (random_bot if next(made) < self.opening else lineup.bots[view.seat])(view, rng)

        table = Lineup(lineup.game, (choose,) * len(lineup.bots), lineup.names)
        played = play_at_most(table, game_seed(seed, number), self.longest, stopped)
        if played is None and not stopped():
            return Outcome(frozenset(), "turn-limit", False), (0,) * len(lineup.bots)
        return played if played is None or isinstance(played, Fault) else (played[0], played[1])


@dataclass(frozen=True)
class Arena:
    """Where trials are held. A game of more than `longest` decisions is left unfinished.

    Without luck, two bots would play the same few games over and over. So a trial of a bot against
    another form of itself begins with some `opening` decisions at random.
    """

    game: Game[Any]
    crew: Crew
    longest: int
    opening: int = 0

    def trial(
        self,
        bot: Bot,
        rival: Bot,
        name: str,
        games: float,
        seed: int,
        alone: bool = False,
        challenge: bool = False,
    ) -> Trial:
        """The bot takes each side in turn on every deal, and the rival all the other seats.

        A game that random play never wins counts by its score. A trial that stands `alone`, and
        so need not share a scale, counts by wins once it has seen both results.
        In a `challenge`, the one who takes each side is the one of this name.
        """
        aim, count = aim_of(self.game), max(FEWEST, min(MOST, int(games)))
        ends = self._play(
            bot, rival, (name, LEARNED) if challenge else (LEARNED, name), count, seed
        )
        for_score = aim.for_score_in(ends) if alone else aim.for_score
        own, pars, by_deal = self._weigh(ends, partial(self._worth, for_score))
        return Trial(
            name,
            mean_score(own, aim) if for_score else rate(own),
            fmean(pars),
            self.game.score_name if for_score else WINS,
            fmean(by_deal) * (aim.direction if for_score else 1),
            max(standard_error(by_deal), 0 if for_score else 1 / len(own)),
            sum(not outcome.finished for outcome, _ in ends),
            seed,
            one_side=aim.cooperative,
            challenge=challenge,
        )

    def edges(self, bot: Bot, rival: Bot, games: int, seed: int, lead_worth: float) -> list[float]:
        """The bot's gain on each deal, as it is paid in learning. Margins tell more than wins."""
        rewards = Rewards(self.game)

        def paid(end: End, seat: int) -> float:
            return rewards.paid(*end, seat, lead_worth)

        return self._weigh(self._play(bot, rival, (LEARNED, "its network"), games, seed), paid)[2]

    @property
    def _sides(self) -> Sequence[Sequence[int]]:
        """The bot's seats in each game of a deal. With one side, the rival then plays alone."""
        aim = aim_of(self.game)
        return [*aim.sides, ()] if aim.cooperative else aim.sides

    def _play(
        self, bot: Bot, rival: Bot, names: tuple[str, str], games: int, seed: int
    ) -> list[End]:
        seats = range(self.game.players)
        lineups = [
            Lineup(
                self.game,
                tuple(bot if seat in side else rival for seat in seats),
                tuple(names[seat not in side] for seat in seats),
            )
            for side in self._sides
        ]
        deals = max(2, -(-games // len(aim_of(self.game).sides)))
        return self.crew.run(lineups, seed, deals * len(lineups), Ends(self.longest, self.opening))

    def _worth(self, for_score: bool, end: End, seat: int) -> float:
        aim = aim_of(self.game)
        if for_score:
            return aim.score(end[1], seat)
        return aim.shares(end[0], split_draws=True)[seat]

    def _weigh(
        self, ends: list[End], worth: Callable[[End, int], float]
    ) -> tuple[list[float], list[float], list[float]]:
        """The bot's worth in each game, par there, and its mean gain on par in each deal."""
        aim, sides = aim_of(self.game), self._sides
        if aim.cooperative:
            own, pars = ([worth(end, 0) for end in ends[which::2]] for which in (0, 1))
        else:
            own, pars = [], []
            for unit, end in enumerate(ends):
                seat = sides[unit % len(sides)][0]
                own.append(worth(end, seat))
                pars.append(fmean(worth(end, s[0]) for s in (aim.side_of(seat), *aim.rivals(seat))))
        gains, each = gaps(pars, own), len(aim.sides)
        return own, pars, [fmean(gains[at : at + each]) for at in range(0, len(gains), each)]
