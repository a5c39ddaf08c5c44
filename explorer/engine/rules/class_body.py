"""Reading the body of a game's class as it is defined: its options, and names that clash."""

import inspect
from operator import attrgetter
from typing import Any

from explorer.engine.rules.options import Options, with_inline

ENGINE_NAMES = ("start", "rules", "players", "opening", "umpire", "about", "options")


def refuse_clashes(cls: type, base: type) -> None:
    """A step or a move that took the name of one of `base`'s own methods would break it."""
    for name, own in vars(cls).items():
        usual = vars(base).get(name)
        if name == "__init__" and len(inspect.signature(own).parameters) == 1:
            raise TypeError(
                f"{cls.__name__} needs no __init__. Make the state in setup(self), and declare "
                "what can vary with option(...)."
            )
        if name.startswith("_") or usual is None or not inspect.isfunction(own):
            continue
        needed = own.__code__.co_argcount - len(own.__defaults__ or ())
        if not inspect.isfunction(usual):
            if needed > 1 and name not in ("tags", *ENGINE_NAMES):
                raise TypeError(f"{cls.__name__}.{name} is the engine's. Choose another name.")
        elif needed > (count := usual.__code__.co_argcount):
            call = f"{name}({', '.join(usual.__code__.co_varnames[:count])})"
            mend = "Make s inside it: s = State()" if name == "setup" else "Choose another name"
            raise TypeError(f"{cls.__name__}.{name} is the engine's, which calls {call}. {mend}.")


def gather_options(cls: Any, base: type) -> None:
    """Move `goal = option(...)` from a class's body to its options. `self.goal` then reads it."""
    if not isinstance(cls.options, Options):
        raise TypeError(
            f"{cls.__name__}.options is the engine's. Declare each option in the class, "
            'as goal = option(100, "Points to win.", 1, 500).'
        )
    options, names = with_inline(cls.options, vars(cls))
    for name in names:
        delattr(cls, name)
        if name in vars(base):
            raise TypeError(f"{cls.__name__}.{name} is the engine's. Give the option another name.")
        if name != "players" and not hasattr(cls, name):
            setattr(cls, name, property(attrgetter(f"options.{name}")))
    if names:
        cls.options, cls._Options = options, type(options)
        cls._Options.__module__ = cls.__module__  # so that pickle finds it
        cls._Options.__qualname__ = f"{cls.__qualname__}._Options"
