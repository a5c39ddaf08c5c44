"""A game's options: declared once, then validated and turned into widgets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields, make_dataclass, replace
from numbers import Integral
from typing import Any, TypeVar

from explorer.text.wording import quoted, unknown

T = TypeVar("T", bool, int, str)
MAX_TEXT = 10_000


@dataclass(frozen=True)
class Option:
    """What an option means and which values it takes."""

    default: Any
    help: str
    low: int | None = None
    high: int | None = None
    choices: tuple[Any, ...] = ()
    read: Callable[[Any], Any] | None = None
    ruling: str | None = None

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(map(str, self.choices))
        if isinstance(self.default, bool):
            return "True or False"
        if isinstance(self.default, str):
            return f"text of at most {MAX_TEXT:,} characters"
        if self.low is None or self.high is None:
            bounds = (("at least", self.low), ("at most", self.high))
            return "a whole number" + "".join(f", {w} {n}" for w, n in bounds if n is not None)
        if self.low == self.high:
            return str(self.low)
        if self.high - self.low < 5:
            return "one of " + ", ".join(map(str, range(self.low, self.high + 1)))
        return f"a whole number from {self.low:,} to {self.high:,}"

    def checked(self, name: str, value: Any) -> Any:
        if isinstance(value, Integral) and not isinstance(value, bool):
            value = int(value)
        too_long = isinstance(value, str) and len(value) > MAX_TEXT
        if self.read and not too_long:
            try:
                value = self.read(value)
            except ValueError as error:
                raise ValueError(f"Option {name}: {error}") from None
        if (
            too_long
            or type(value) is not type(self.default)
            or (self.choices and value not in self.choices)
            or (self.low is not None and value < self.low)
            or (self.high is not None and value > self.high)
        ):
            raise ValueError(f"Option {name} must be {self.allowed}, not {quoted(value)}.")
        return value


def option(
    default: T,
    help: str,
    low: int | None = None,
    high: int | None = None,
    *,
    choices: Sequence[T] = (),
    read: Callable[[Any], T] | None = None,
    ruling: str | None = None,
) -> T:
    """Declare an option: a whole number, True or False, or text.

    `read` turns what a user gave into the stored value, or raises ValueError. `ruling` says
    what part of the default this project decided.
    """
    if not isinstance(help, str):
        example = 'option(6, "Cards in the deck.", 3, 9)'
        raise TypeError(f"An option says what it means after its default, as in {example}.")
    spec = Option(default, help, low, high, tuple(choices), read, ruling)
    return field(default=default, metadata={"option": spec})


@dataclass(frozen=True)
class Options:
    """The options that every game has. Subclass it as a frozen dataclass to add more."""

    players: int = option(2, "How many play.", 2, 2)
    turn_limit: int = option(10_000, "Decisions before the game stops unfinished.", 1, 1_000_000)


def option_specs(options: type[Options]) -> dict[str, Option]:
    """Each option by name, with the seldom-used turn limit last."""
    specs = {f.name: f.metadata.get("option") or Option(f.default, "") for f in fields(options)}
    return dict(sorted(specs.items(), key=lambda item: item[0] == "turn_limit"))


def with_inline(base: Options, attributes: Mapping[str, Any]) -> tuple[Options, list[str]]:
    """`base` with the options that a class declares or gives new defaults, and their names."""
    known, added = option_specs(type(base)), dict[str, Option]()
    for name, value in attributes.items():
        if isinstance(value, Field) and "option" in value.metadata:
            added[name] = value.metadata["option"]
            if type(value.default) not in (bool, int, str):
                raise TypeError(f"Option {name} must be a whole number, True or False, or text.")
        elif name == "players" and not callable(value):
            if type(value) is not int:
                example = 'players = option(3, "How many play.", 2, 4)'
                raise TypeError(f"Write players = 3 or, for a range, {example}.")
            spec = known[name]
            if not (spec.low or value) <= value <= (spec.high or value):
                spec = replace(spec, low=value, high=value)
            added[name] = replace(spec, default=value)
        elif name in known and type(value) in (bool, int, str):
            added[name] = replace(known[name], default=known[name].checked(name, value))
    if not added:
        return base, []
    columns = [
        (name, type(spec.default), field(default=spec.default, metadata={"option": spec}))
        for name, spec in added.items()
    ]
    kept = {name: value for name, value in vars(base).items() if name not in added}
    made = make_dataclass("Options", columns, bases=(type(base),), frozen=True)
    return made(**kept), list(added)


def make_options(options: type[Options], values: Mapping[str, Any]) -> Options:
    specs = option_specs(options)
    for name in values:
        if name not in specs:
            raise unknown("option", name, specs)
    return options(**{name: specs[name].checked(name, value) for name, value in values.items()})
