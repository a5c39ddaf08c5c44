"""Learning a game, opening a saved bot, and what the name "learned" stands for."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import signature
from os import PathLike
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from explorer.analysis.simulation.cluster import Cluster
from explorer.analysis.simulation.study import in_live_notebook
from explorer.api.finding import GameLike, class_of
from explorer.bots.lookup import FAST, names_learned
from explorer.engine import Game, Timeline, View
from explorer.formats.json_text import parse_json
from explorer.formats.text import read_text
from explorer.text.arguments import without_options

if TYPE_CHECKING:
    from explorer.learning.bot import LearnedBot
    from explorer.learning.learner import Learner

P = ParamSpec("P")
R = TypeVar("R")


def _loaded(game: GameLike) -> Game[Any]:
    return game if isinstance(game, Game) else class_of(game)()


@without_options
def learn(
    game: GameLike,
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: Cluster = None,
) -> "LearnedBot":
    """A bot that has learned a game from its rules, by playing itself. It sees only views.

    `games` is the budget of self-play: by default, what takes a few minutes at most. A seed gives
    the same bot with any `jobs` or `cluster`. An interrupt ends it, and gives the best so far.
    """
    from explorer.learning.bot import CANCELLED
    from explorer.learning.cache import keep
    from explorer.learning.learner import Learner

    learner = Learner(_loaded(game), games, seed)
    with _shown(learner):
        bot = learner.run(jobs, cluster)
    if bot.status == CANCELLED:
        if not bot.games and not bot.strength:
            raise KeyboardInterrupt
        warnings.warn(f"Interrupted after {bot.games:,} games: the best so far.", stacklevel=3)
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


@without_options
def read_bot(path: str | PathLike[str], game: GameLike) -> "LearnedBot":
    """Open a bot that `bot.save` wrote. One that learned other rules or options is refused."""
    from explorer.learning.files import MAX_BYTES, bot_from

    loaded, text = _loaded(game), read_text(path, MAX_BYTES)
    try:
        return bot_from(parse_json(text, "It is nested too deeply to be a bot."), loaded)
    except ValueError as error:
        raise ValueError(f"Could not open {path}. {error}") from None


def with_learned(
    game: Game[Any], bots: Any, jobs: int | None = None, cluster: Cluster = None, fast: bool = False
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

    bot = cached(game) or learn(game, jobs=jobs, cluster=cluster)
    if bot.status == CANCELLED:  # the interrupt was meant for the whole call
        raise KeyboardInterrupt
    return bot.fast if fast or bots == FAST else bot


def taking_learned(
    function: Callable[P, R], name: str = "bots", fast: bool = True
) -> Callable[P, R]:
    """A function of a timeline or a view, whose argument `name` may then say "learned"."""
    known = signature(function)

    @wraps(function)
    def resolving(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            given = known.bind(*args, **kwargs)
        except TypeError:
            return function(*args, **kwargs)  # which raises it under its own name
        first = next(iter(given.arguments.values()))
        if name in given.arguments and isinstance(first, Timeline | View):
            given.arguments[name] = with_learned(first.game, given.arguments[name], fast=fast)
        return function(*given.args, **given.kwargs)

    return resolving
