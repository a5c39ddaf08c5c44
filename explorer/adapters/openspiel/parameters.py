"""An OpenSpiel game's parameters as options."""

import re
from dataclasses import make_dataclass
from math import isfinite
from typing import Any

from explorer.engine import Options, option
from explorer.engine.table.seats import MAX_PLAYERS
from explorer.text.wording import quoted

SEED = "rng_seed"  # set by the timeline's own chance steps
PLAYERS = ("players", "numPlayers", "num_players")
# Never offered, so that no record can have OpenSpiel read a file.
FILES = re.compile(r"file|path|(^|_)(root|dir|directory|folder)$", re.IGNORECASE)
LARGEST = 2**31 - 1


def _decimal(value: Any) -> str:
    """Options hold no floats, so a decimal is kept as its text."""
    try:
        if not isinstance(value, bool) and isfinite(number := float(value)):
            return repr(number)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{quoted(value)} is not a number.")


def offered(kind: Any) -> dict[str, str]:
    """The parameter behind each option."""
    names = {}
    for name in kind.parameter_specification:
        if name in PLAYERS:
            names["players"] = name
        elif name != SEED and not FILES.search(name):
            names[name if name.isidentifier() else f"use_{name}"] = name
    return names


def options_of(kind: Any, players: int) -> Options:
    """The defaults. `players` is how many the game has when nothing is set."""
    names, low, high = offered(kind), players, players
    if names.pop("players", None):
        low, high = min(kind.min_num_players, players), min(kind.max_num_players, MAX_PLAYERS)
    fields: list[Any] = [("players", int, option(players, "How many play.", low, high))]
    for name, parameter in names.items():
        default, help = kind.parameter_specification[parameter], f"OpenSpiel's {parameter}."
        if isinstance(default, float):
            fields.append((name, str, option(repr(default), help, read=_decimal)))
        elif type(default) is int:
            fields.append((name, int, option(default, help, -LARGEST, LARGEST)))
        else:
            fields.append((name, type(default), option(default, help)))
    made: Options = make_dataclass("Parameters", fields, bases=(Options,), frozen=True)()
    return made


def changed(kind: Any, options: Options, defaults: Options) -> dict[str, Any]:
    """The parameters to pass. The rest are left out, since some defaults follow from others."""
    return {
        parameter: type(kind.parameter_specification[parameter])(value)
        for name, parameter in offered(kind).items()
        if (value := getattr(options, name)) != getattr(defaults, name)
    }
