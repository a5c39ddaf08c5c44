"""The learned bot that plays for a report, card balance or a study, at a cost in step with it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from explorer.analysis.simulation.cluster import Cluster
from explorer.design.bench import Cancelled
from explorer.design.survey import Survey
from explorer.engine import Game

if TYPE_CHECKING:
    from explorer.learning.bot import LearnedBot
    from explorer.learning.learner import Learner

SMALL_GAME = 4000  # games of self-play
PILOT = 24  # games, to learn their length and their scale


class Pupil:
    """With no `games` it is the bot that the name "learned" stands for, which is kept.

    Otherwise it plays itself that often at most, and gets only a share `effort` of the usual work.
    Such a bot is a network even in a small game, if `solve` is false.
    """

    def __init__(
        self,
        game: Game[Any],
        games: int | None = None,
        effort: float = 1,
        seed: int = 0,
        solve: bool = True,
    ) -> None:
        self._solve = solve
        self._game, self._games, self._effort, self._seed = game, games, min(1, effort), seed
        self._learner: Learner | None = None
        self._cancelled = False
        self.bot: LearnedBot | None = None

    @property
    def _usual(self) -> bool:
        return self._games is None and self._seed == 0

    @property
    def ready(self) -> bool:
        """Whether there is nothing left to learn."""
        from explorer.learning.cache import cached

        self.bot = self.bot or (cached(self._game) if self._usual else None)
        return self.bot is not None

    @property
    def progress(self) -> float:
        return self._learner.progress if self._learner else 0

    def learn(self, jobs: int | None, cluster: Cluster, tell: Callable[[], None]) -> "LearnedBot":
        """The bot's fast form."""
        from explorer.learning.bot import CANCELLED
        from explorer.learning.cache import keep
        from explorer.learning.learner import Learner

        if not self.ready:
            learner = self._learner = Learner(
                self._game,
                self._games,
                self._seed,
                effort=None if self._usual else self._effort,
                trials=self._usual,
                solve=self._solve or self._usual,
            )
            learner.watchers.append(tell)
            if self._cancelled or (bot := learner.run(jobs, cluster)).status == CANCELLED:
                raise Cancelled
            self.bot = bot
            if self._usual:
                keep(bot)
        assert self.bot
        return self.bot.fast

    def cancel(self) -> None:
        self._cancelled = True
        if self._learner:
            self._learner.cancel()

    @property
    def account(self) -> str:
        """How the bot came about, to follow "which"."""
        from explorer.learning.bot import IMPROVING, SOLVED

        assert self.bot
        if self.bot.status == SOLVED:
            return "solved this game, and so makes no mistakes."
        still = ", and was still improving" * (self.bot.status == IMPROVING)
        return (
            f"learned this game in {self.bot.games:,} games against itself{still}. "
            "It can miss a plan that it never tried."
        )


def fit_for_gifts(survey: Survey) -> Survey:
    """A table of best play knows only the positions that the rules reach, and a free card leads to
    others. So a small game that was solved is learned again, as a network."""
    if not survey.solved:
        return survey
    bench = survey.bench
    games = round(SMALL_GAME * min(1, max(0.1, bench.effort)))
    pupil = Pupil(survey.original, games, solve=False)
    bot = pupil.learn(
        bench.jobs, bench.cluster, lambda: pupil.cancel() if bench.cancelled else None
    )
    return Survey(bench, survey.original, bot, min(PILOT, survey.main.run.games))
