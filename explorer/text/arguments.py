"""Checking and naming what users pass to the public functions."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from numbers import Integral
from typing import ParamSpec, TypeVar

from explorer.text.wording import quoted

P = ParamSpec("P")
R = TypeVar("R")


def whole_number(
    name: str, value: object, least: int | None = None, most: int | None = None
) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} is a whole number, not {quoted(value)}.")
    if least is not None and int(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}.")
    if most is not None and int(value) > most:
        raise ValueError(f"{name} must be at most {most:,}, not {value}.")
    return int(value)


def without_options(function: Callable[P, R]) -> Callable[P, R]:
    """For a function that takes a game but not its options: the error says where those go."""
    known = signature(function).parameters

    @wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        if extra := [f"{name}={quoted(v)}" for name, v in kwargs.items() if name not in known]:
            given = ", ".join(extra)
            raise TypeError(
                f"{function.__name__} does not take {given}. For a game's options or preset, pass "
                f"explorer.load(game, {given}) as the game. Its own arguments: {', '.join(known)}."
            )
        return function(*args, **kwargs)

    return checked


def bot_name(bot: object) -> str:
    """What to call a bot that was given by name, as a function, or as an object."""
    return bot if isinstance(bot, str) else str(getattr(bot, "__name__", type(bot).__name__))


def worker_count(jobs: int | None) -> int | None:
    """The argument `jobs`, checked."""
    if jobs is not None and not (jobs := whole_number("jobs", jobs)):
        raise ValueError("jobs is a number of workers, or -1 for every core, not 0.")
    return jobs
