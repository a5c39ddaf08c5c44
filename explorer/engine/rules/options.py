"""A game's options: declared once, then validated and turned into widgets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields, make_dataclass, replace
from numbers import Integral
from typing import Any, TypeVar

from explorer.engine.rules.card_lists import CardList
from explorer.engine.rules.card_rows import kind_of
from explorer.text.wording import listed, quoted, unknown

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


@dataclass(frozen=True)
class ListOption(Option):
    """A card list. It takes changed cells, which go on top of `default`, or another sheet."""

    @property
    def allowed(self) -> str:
        return "the path of another sheet"

    def checked(self, name: str, value: Any) -> CardList:
        cards: CardList = self.default
        if isinstance(value, CardList):
            return value
        if isinstance(value, Mapping):
            return cards.with_cells(value)
        if cards.source is None:
            raise ValueError(f"Option {name} takes changed cells, not {quoted(value)}.")
        other = cards.source.other(value)
        if missing := [c for c in cards.columns if c not in other.columns]:
            raise ValueError(
                f"{other.title}, in its row of headings, has no column "
                f"{listed(map(repr, missing), 'or')}, which {cards.title} has."
            )
        return other


@dataclass(frozen=True)
class CellOption(Option):
    """One cell of a card list, as in `cards.Crown.cost`."""

    @property
    def allowed(self) -> str:
        return kind_of(self.default)

    def checked(self, name: str, value: Any) -> Any:
        assert self.read
        return self.read(value)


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
    specs = {f.name: f.metadata.get("option") or _bare(f.default) for f in fields(options)}
    return dict(sorted(specs.items(), key=lambda item: item[0] == "turn_limit"))


def _bare(default: Any) -> Option:
    if isinstance(default, CardList):
        return ListOption(default, "The list of cards.")
    return Option(default, "")


def with_inline(base: Options, attributes: Mapping[str, Any]) -> tuple[Options, list[str]]:
    """`base` with the options that a class declares or gives new defaults, and their names."""
    known, added = option_specs(type(base)), dict[str, Option]()
    for name, value in attributes.items():
        if isinstance(value, Field) and "option" in value.metadata:
            added[name] = value.metadata["option"]
            if type(value.default) not in (bool, int, str):
                raise TypeError(f"Option {name} must be a whole number, True or False, or text.")
        elif isinstance(value, CardList):
            added[name] = _bare(value)
        elif isinstance(known.get(name), ListOption) and isinstance(value, Mapping | str):
            added[name] = _bare(_card_list(name, known[name].default, [{name: value}]))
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


def make_options(options: type[Options], *layers: Mapping[str, Any]) -> Options:
    """Each layer of values overrides those before it. Changes to a card list add up."""
    specs = option_specs(options)
    lists = {name: spec for name, spec in specs.items() if isinstance(spec, ListOption)}
    values = {}
    for name, value in {name: v for layer in layers for name, v in layer.items()}.items():
        if name.partition(".")[0] in lists:
            continue
        if name not in specs:
            raise unknown("option", name, specs)
        values[name] = specs[name].checked(name, value)
    values |= {name: _card_list(name, spec.default, layers) for name, spec in lists.items()}
    return options(**values)


def cell_path(name: str) -> tuple[str, str, str]:
    """`cards.St. Ives.cost` as the option, the card and the column."""
    option, _, cell = name.partition(".")
    card, _, column = cell.rpartition(".")
    if not card or not column:
        raise ValueError(f"Write a cell as {option}.CARD.COLUMN, not {quoted(name)}.")
    return option, card, column


def _card_list(name: str, default: CardList, layers: Sequence[Mapping[str, Any]]) -> CardList:
    """A game's own list. The class's default stands for its sheet as that now is."""
    given: list[Any] = []
    for layer in layers:
        if name in layer and layer[name] is not default:
            given = [layer[name]] if isinstance(layer[name], CardList) else [*given, layer[name]]
        for key, value in layer.items():
            if key.startswith(f"{name}."):
                _, card, column = cell_path(key)
                given.append({card: {column: value}})
    cards = default
    if not given or not isinstance(given[0], CardList):
        try:
            cards = default.current().with_cells(default.changes)
        except ValueError:
            if not given or isinstance(given[0], Mapping):  # another sheet needs no first one
                raise
    for value in given:
        cards = ListOption(cards, "").checked(name, value)
    return cards
