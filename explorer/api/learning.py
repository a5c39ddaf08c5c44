"""Learning a game, and opening a saved bot."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from explorer.analysis.simulation.cluster import Cluster
from explorer.api.finding import GameLike, class_of
from explorer.engine import Game, Timeline, View
from explorer.formats.json_text import parse_json
from explorer.formats.text import read_text
from explorer.playtester import learn_in_sight, with_learned
from explorer.text.arguments import without_options

if TYPE_CHECKING:
    from explorer.learning.bot import LearnedBot

P = ParamSpec("P")
R = TypeVar("R")


def _loaded(game: GameLike) -> Game[Any]:
    return game if isinstance(game, Game) else class_of(game)()


def _is_json(given: object) -> bool:
    return isinstance(given, str | PathLike) and fspath(given).lower().endswith(".json")


@without_options
def learn(
    game: GameLike,
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: Cluster = None,
) -> "LearnedBot":
    """A bot that has learned a game from its rules, by playing itself. It sees only views.

    `games` is the budget of self-play: by default, what takes two or three minutes on two cores.
    A seed gives the same bot with any `jobs` or `cluster`. An interrupt gives the best so far.
    """
    return learn_in_sight(_loaded(game), games, seed, jobs, cluster)


@without_options
def read_bot(path: str | PathLike[str], game: GameLike) -> "LearnedBot":
    """Open a bot that `bot.save` wrote. One that learned other rules or options is refused."""
    from explorer.learning.files import MAX_BYTES, bot_from

    if isinstance(path, Game | type) or _is_json(game):
        raise ValueError('read_bot takes the bot\'s file first: read_bot("my_bot.json", game).')
    loaded, text = _loaded(game), read_text(path, MAX_BYTES)
    try:
        return bot_from(parse_json(text, "It is nested too deeply to be a bot."), loaded)
    except ValueError as error:
        raise ValueError(f"Could not open {path}. {error}") from None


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
