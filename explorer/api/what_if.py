"""The questions about one game in progress that take a bot, and so may name a learned one."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from explorer.analysis.what_if import move_values as values
from explorer.analysis.what_if import rollouts
from explorer.analysis.what_if import win_chances as chances
from explorer.api.learning import taking_learned
from explorer.bots import asking
from explorer.engine import Timeline, View

P = ParamSpec("P")
R = TypeVar("R")


def _with_usual_bots(function: Callable[P, R]) -> Callable[P, R]:
    """Without `bots`, the game's best play on or, if it has none, the learned bot's fast form."""
    resolving = taking_learned(function)

    @wraps(function)
    def defaulting(*args: P.args, **kwargs: P.kwargs) -> R:
        given = (each for each in (*args, *kwargs.values()) if isinstance(each, Timeline | View))
        if kwargs.get("bots") is None and (first := next(given, None)):
            kwargs["bots"] = rollouts.usual_bots(first.game)[0]
        return resolving(*args, **kwargs)

    return defaulting


bot_move = taking_learned(asking.bot_move, "bot", fast=False)
move_values = _with_usual_bots(values.move_values)
play_on = _with_usual_bots(rollouts.play_on)
win_chances = _with_usual_bots(chances.win_chances)
