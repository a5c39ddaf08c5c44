"""The bot "learned" for a panel, which must stay live: it is learned in the background."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from explorer.bots.lookup import FAST, names_learned
from explorer.engine import Game
from explorer.match.jobs import Job
from explorer.text.arguments import bot_name

if TYPE_CHECKING:
    from explorer.learning.bot import LearnedBot


class StillLearning(ValueError):
    """The bot is on its way."""


def already_learned(game: Game[Any], name: str) -> "LearnedBot | None":
    from explorer.learning.cache import cached

    bot = cached(game)
    return bot.fast if bot and name == FAST else bot


def is_learned(game: Game[Any], bot: object) -> bool:
    """Whether this is the very bot that its name stands for, and not one of another budget."""
    name = bot_name(bot)
    return names_learned(game, name) and bot is already_learned(game, name)


class Tutor:
    """Learns one game at a time, and passes a line on its progress to `tell`."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell, self._rules = tell, object()
        self.job: Job[None] | None = None

    def bot(self, game: Game[Any], name: str, button: str) -> "LearnedBot":
        """The bot if it is ready. Otherwise this starts on it, and raises `StillLearning`."""
        if bot := already_learned(game, name):
            self._tell("")
            return bot
        rules, job = (type(game), game.options), self.job
        if job and job.error and rules == self._rules:
            self.job = None
            raise ValueError(f"The bot could not learn this game. {job.error}")
        if not (job and job.running and rules == self._rules):
            self.stop()
            self._rules = rules
            self._start(game, button)
        raise StillLearning(
            f"The bot is learning {repr(game)[1:-1]}, which takes up to a few minutes, once. "
            f"Press {button} again when it is ready."
        )

    def _start(self, game: Game[Any], button: str) -> None:
        from explorer.learning.cache import keep
        from explorer.learning.learner import Learner

        learner, earlier = Learner(game), self.job

        def work(job: Job[None]) -> None:
            if earlier:
                earlier.ends_within(2)  # a cancelled run may still be stopping the workers
            learner.watchers.append(lambda: job.report(learner.progress))
            keep(learner.run())

        def watch(job: Job[None]) -> None:
            if job.running and not job.cancelled:
                self._tell(f"Learning: {job.progress:.0%}. {learner.stage}.")
            elif job.error:
                self._tell(f"The bot could not learn this game. Press {button} to see why.")
            elif not job.cancelled:
                self._tell(f"The learned bot is ready. Press {button}.")

        self.job = Job(work, learner.cancel, watch)

    def stop(self) -> None:
        if self.job and self.job.running:
            self.job.cancel()
            self._tell("")
