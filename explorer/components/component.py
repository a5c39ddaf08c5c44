"""What every component shares: a name in a game's class, a rule of that name, and the game."""

from collections.abc import Callable, Iterable
from dataclasses import Field
from typing import Any, NamedTuple, Self, SupportsIndex, TypeVar

from explorer.engine import Game, Rule, State
from explorer.text.wording import quoted

Step = Callable[..., Any]
T = TypeVar("T")


class FromOption(NamedTuple):
    """A setting that is one of the game's options. In a rule's text it reads as that option."""

    name: str

    def __str__(self) -> str:
        return f"{{{self.name}}}"


class Component:
    """Declare one in a game's class, as `deck = Deck()`, and use it as `self.deck`.

    Its name is the id of its rule, and names its zones and its field of the state. It keeps
    nothing that changes. `text` replaces the rule's usual words.
    """

    name: str
    rule: str
    game: Game[Any]

    def __init__(self, text: str = "") -> None:
        self.text = text

    def rule_text(self) -> str:
        """The rule as players would read it."""
        raise NotImplementedError(f"{type(self).__name__} needs a text, or a rule_text method.")

    def methods(self, owner: type) -> dict[str, Step]:
        """What the game's class needs for the component's moves, by name."""
        return {}

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.rule = name, name.rstrip("_").replace("_", "-")
        for key, value in list(vars(self).items()):
            if isinstance(value, Field | property):
                setattr(self, key, _option(owner, value))
        self.marks = {"rule": Rule(self.text or self.rule_text()), "usual": True}
        for called, method in self.methods(owner).items():
            if called in vars(owner):
                raise TypeError(
                    f"{owner.__name__}.{name} makes the method {called}, and the class has one "
                    "of its own. Give one of them another name."
                )
            method.__name__ = called
            setattr(owner, called, method)

    def __get__(self, game: Any, owner: type | None = None) -> Self:
        if game is None:
            return self
        own = object.__new__(type(self))
        for key, value in vars(self).items():
            setattr(
                own, key, getattr(game.options, value[0]) if type(value) is FromOption else value
            )
        own.game, vars(game)[self.name] = game, own
        return own

    def __getattr__(self, name: str) -> Any:
        if name in ("name", "rule", "game"):
            kind = type(self).__name__
            raise AttributeError(
                f"Declare a {kind} in the game's class, as {kind.lower()} = {kind}(...) above "
                f"setup, and use it as self.{kind.lower()}."
            )
        return object.__getattribute__(self, name)

    def __getstate__(self) -> object:
        return self.name if "game" in vars(self) else vars(self)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        if "game" in vars(self):
            return getattr, (self.game, self.name)
        return super().__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {vars(self).get('name', '')}>"

    @property
    def words(self) -> str:
        """The name, for a sentence."""
        return self.name.replace("_", " ").strip()

    def _field(self, s: State, kind: type[T], first: str) -> T:
        """The component's field of the state, which its method `first` makes."""
        value = getattr(s, self.name, None)
        if isinstance(value, kind):
            return value
        self._keep(s, None, kind)
        raise ValueError(f"Call self.{self.name}.{first} first.")

    def _keep(self, s: State, value: object, kind: type) -> None:
        if not isinstance(getattr(s, self.name, None), kind | None):
            raise ValueError(
                f"self.{self.name} keeps its own data in s.{self.name}. Rename your field."
            )
        if value is not None:
            setattr(s, self.name, value)

    def _made(self, s: State, zone: str) -> str:
        if zone not in s.table.zones:
            raise ValueError(f"There is no zone {zone!r}. Call self.{self.name}.add in setup.")
        return zone

    def _seat(self, seat: Any) -> int:
        if not isinstance(seat, int) or not 0 <= seat < self.game.players:
            raise ValueError(
                f"self.{self.name} needs a seat from 0 to {self.game.players - 1} here, "
                f"not {quoted(seat)}."
            )
        return seat

    def _seats(self, seats: Iterable[int] | None) -> tuple[int, ...]:
        return tuple(range(self.game.players) if seats is None else map(self._seat, seats))

    def _step(self, step: Any) -> Step:
        if not callable(step):
            raise TypeError(
                f"self.{self.name} needs the method itself here, to call later, and got "
                f"{quoted(step)}. Write its name with no brackets, such as self.turn."
            )
        return step  # type: ignore[no-any-return]


def _option(owner: type, value: object) -> FromOption:
    for cls in owner.__mro__:
        for name, own in vars(cls).items():
            if own is value:
                return FromOption(name)
    raise TypeError('Give the option a name in the class first: size = option(5, "Cards.", 1, 9).')


def zone_of(s: State, zone: str, seat: int | None) -> str:
    """A seat's own zone of this name, such as "hand 1", or else the one that all share."""
    own = f"{zone} {seat}"
    if own in s.table.zones:
        return own
    s.table[zone]  # an unknown zone raises, with the names of the others
    return zone
