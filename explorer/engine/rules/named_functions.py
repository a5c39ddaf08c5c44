"""A game's `bots()` and `charts()`, held to their form wherever they are called."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from explorer.text.wording import quoted

EXAMPLES = {"bots": '{"careful": careful}', "charts": '{"Prices": prices}'}


class NotByName(TypeError):
    """What should be functions by name is not."""


def by_name(given: Any, what: str, source: str) -> dict[str, Any]:
    """`source` says where it was `given`, and `what` is a key of EXAMPLES."""
    if not isinstance(given, Mapping):
        fault = "None" if given is None else f"a {type(given).__name__}"
    elif odd := [key for key in given if not isinstance(key, str)]:
        fault = f"a name that is no text, {quoted(odd[0])}"
    elif odd := [key for key in given if not callable(given[key])]:
        fault = f"{quoted(given[odd[0]])} for {odd[0]!r}"
    else:
        return dict(given)
    raise NotByName(
        f"{source} gives {fault}. It must give a dictionary from each name to a function, with no "
        f"brackets after the function: {EXAMPLES[what]}."
    )


def hold_to_form(cls: type) -> None:
    """Make a class's own `bots` and `charts` say what is wrong with their answers."""
    if isinstance(vars(cls).get("bots"), Mapping | list | tuple | property):
        raise TypeError(
            f"{cls.__name__}.bots must be a plain method: def bots(self): return {EXAMPLES['bots']}"
        )
    for what in EXAMPLES:
        if inspect.isfunction(method := vars(cls).get(what)):
            setattr(cls, what, _held(method, what, f"{cls.__name__}.{what}()"))


def _held(method: Callable[..., Any], what: str, source: str) -> Callable[..., Any]:
    @wraps(method)
    def held(*args: Any, **how: Any) -> dict[str, Any]:
        return by_name(method(*args, **how), what, source)

    return held
