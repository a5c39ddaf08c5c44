"""Checking and naming what users pass to the public functions."""

from numbers import Integral

from explorer.engine.wording import quoted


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


def bot_name(bot: object) -> str:
    """What to call a bot that was given by name, as a function, or as an object."""
    return bot if isinstance(bot, str) else str(getattr(bot, "__name__", type(bot).__name__))
