"""Learning while a user waits, and what the name "learned" stands for."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from explorer.analysis.simulation.cluster import Cluster
from explorer.analysis.simulation.study import in_live_notebook
from explorer.bots.lookup import FAST, names_learned
from explorer.engine import Bot
from explorer.engine import Game as EngineGame
from explorer.engine.rules.state import S

if TYPE_CHECKING:
    from explorer.learning.bot import LearnedBot
    from explorer.learning.learner import Learner


class Game(EngineGame[S]):
    __doc__ = EngineGame.__doc__

    def _other_bot(self, name: str) -> Bot | None:
        return with_learned(self, name, fast=True) if names_learned(self, name) else None


def learn_in_sight(
    game: EngineGame[Any], games: int | None, seed: int, jobs: int | None, cluster: Cluster
) -> "LearnedBot":
    from explorer.learning.bot import CANCELLED
    from explorer.learning.cache import keep
    from explorer.learning.learner import Learner

    learner = Learner(game, games, seed)
    with _shown(learner):
        bot = learner.run(jobs, cluster)
    if bot.status == CANCELLED:
        if not bot.games and not bot.strength:
            raise KeyboardInterrupt
        warnings.warn(f"Interrupted after {bot.games:,} games: the best so far.", stacklevel=4)
    elif games is None and seed == 0:
        keep(bot)
    return bot


@contextmanager
def _shown(learner: "Learner") -> Iterator[None]:
    """The learning curve in a live notebook, or a progress bar in a terminal."""
    if in_live_notebook():
        from explorer.ui.learning import LearningPanel

        sys.modules["IPython"].display.display(LearningPanel(learner))
        yield
        return
    from tqdm import tqdm

    form = "{l_bar}{bar}| {elapsed}"
    with tqdm(total=100, leave=False, delay=0.5, disable=None, bar_format=form) as bar:

        def follow() -> None:
            bar.set_description(learner.stage, refresh=False)
            bar.update(int(100 * learner.progress) - bar.n)

        learner.watchers.append(follow)
        yield


def with_learned(
    game: EngineGame[Any],
    bots: Any,
    jobs: int | None = None,
    cluster: Cluster = None,
    fast: bool = False,
) -> Any:
    """A bot or one a seat, with a learned bot in the place of each name for one.

    `fast` is for a tool that plays too many games for a search.
    """
    if isinstance(bots, Iterable) and not isinstance(bots, str) and not callable(bots):
        return [with_learned(game, bot, jobs, cluster, fast) for bot in bots]
    if not names_learned(game, bots):
        return bots
    from explorer.learning.bot import CANCELLED
    from explorer.learning.cache import cached

    bot = cached(game) or learn_in_sight(game, None, 0, jobs, cluster)
    if bot.status == CANCELLED:  # the interrupt was meant for the whole call
        raise KeyboardInterrupt
    return bot.fast if fast or bots == FAST else bot
