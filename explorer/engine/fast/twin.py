"""A game's quiet twin: a copy that plays alike, but says nothing and gives no reasons."""

from operator import is_
from types import FunctionType, MethodType
from typing import Any, TypeVar

from explorer.engine.fast.quiet import QUEUED, quiet, with_code
from explorer.engine.state import State

G = TypeVar("G")


def speaks_as_usual(s: State) -> bool:
    """Whether a state leaves alone the calls that quiet code skips."""
    verbs = ("say", "frame", "end", *QUEUED)
    return all(getattr(type(s), verb) is getattr(State, verb) for verb in verbs)


def quiet_twin(game: G) -> G:
    """It is kept on the game, and made afresh after any edit, as in a notebook."""
    own = {name: x for name, x in vars(game).items() if name not in ("umpire", "_twin")}
    parts = {name: x for cls in type(game).__mro__[-2::-1] for name, x in vars(cls).items()} | own
    sources = [x.__code__ if type(x) is FunctionType else x for x in parts.values()]
    known, twin = vars(game).get("_twin", ((), game))
    if len(known) != len(sources) or not all(map(is_, known, sources)):
        twin = object.__new__(type(game))
        for name, part in parts.items():
            if name in own:
                setattr(twin, name, part)
            elif type(part) is FunctionType and (hushed := quiet(part.__code__)):
                setattr(twin, name, MethodType(with_code(part, hushed.code), twin))
        vars(game)["_twin"] = sources, twin
    found: G = twin
    return found


def rebound(step: Any, game: object, twin: object) -> Any:
    """A waiting step, with the twin's methods in place of the game's."""

    def twins(part: Any) -> Any:
        if type(part) is MethodType and getattr(game, part.__name__, None) == part:
            return getattr(twin, part.__name__)
        return part

    return tuple(map(twins, step)) if type(step) is tuple else step
