"""A game's public state, and the calls through which its rules drive the engine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self, TypeVar

from explorer.engine.rules.chance import Pick, Roll, Shuffle, secrets_written
from explorer.engine.rules.copying import IMMUTABLE, Copies, as_said, copied
from explorer.engine.rules.dice import add_dice, shake
from explorer.engine.rules.moves import Move
from explorer.engine.table.seats import Audience, audience_mask
from explorer.engine.table.table import Table

# A log is a chain of (earlier, tag, ...) tuples, so positions share their past.
Log = tuple[Any, ...] | None
SAID, WHISPERED, MOVED, IMAGINED = range(4)


@dataclass(frozen=True)
class Outcome:
    """How a game ended. A draw, a loss for all and an unfinished game have no winners."""

    winners: frozenset[int]
    rule: str
    finished: bool = True
    roles: tuple[str, ...] = ()  # each seat's, if the rules named them


Ask = tuple[int, Callable[..., Iterable[Move]], tuple[Any, ...]]  # (seat, moves, args)
_outcome = lru_cache(maxsize=4096)(Outcome)  # looking one up is quicker than making it


def _names(roles: object, *more: object) -> tuple[str, ...]:
    if isinstance(roles, Mapping) and roles.keys() == set(range(len(roles))):
        roles = [roles[seat] for seat in range(len(roles))]
    if more or not isinstance(roles, list | tuple):
        raise TypeError(
            "After the winners, s.end takes only a list of each seat's role, as in "
            's.end("vote", [0, 2], ["guard", "thief", "guard"]). Give words as say="...".'
        )
    return tuple(map(str, roles))


class State:
    """Subclass this as a dataclass. Its fields are public, but for those that start with `_`.

    `then`, `ask`, `roll`, `chance`, `shuffle` and `pick` queue steps. They run in the order
    queued once the current step returns, ahead of the steps that were already waiting.
    """

    __slots__ = ("__dict__", "_disclosed", "_frame", "_log", "_outcome", "_queued", "table")
    table: Table
    _disclosed: tuple[int, ...]  # since the last move or chance outcome
    _log: Log
    _outcome: Outcome | None
    _queued: list[Any]
    _frame: Callable[[], None] | None

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        state = super().__new__(cls)
        state.table, state._queued, state._disclosed = Table(), [], ()
        state._log = state._outcome = state._frame = None
        return state

    def __init__(self, **fields: Any) -> None:
        """Without @dataclass, the fields are the keywords and copies of the class's own values."""
        for cls in reversed(type(self).__mro__[:-2]):
            for name, value in vars(cls).items():
                if not (name.startswith("_") or callable(value) or hasattr(value, "__get__")):
                    setattr(self, name, copied(value, {}))
        vars(self).update(fields)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def say(self, rule: str, template: str, /, **values: Any) -> None:
        """Narrate, citing a rule's id. Pass hidden cards as a table verb returned them."""
        self._log = (self._log, SAID, rule, template, as_said(values))

    def whisper(self, to: Audience, rule: str, template: str, /, **values: Any) -> None:
        """As `say`, for some seats only. The others don't learn that anything was said."""
        self._log = (self._log, WHISPERED, rule, template, as_said(values), audience_mask(to))

    def disclose(self, *seats: int) -> None:
        """Promise that everyone has now been told the last secret move of each of these seats.

        The odds then need not try what else those moves might have been.
        """
        self._disclosed += seats

    def then(self, step: Callable[..., None], *args: Any) -> None:
        """Queue `step(s, *args)`."""
        self._queued.append((step, args))

    def ask(self, seat: int, moves: Callable[..., Iterable[Move]], *args: Any) -> None:
        """Queue a decision by `seat` among `moves(s, seat, *args)`."""
        self._queued.append((seat, moves, args))

    def roll(self, then: Callable[..., None], *args: Any, sides: int = 6) -> None:
        """Queue a roll of a die, then `then(s, *args, number)`."""
        self.chance("die", dict.fromkeys(range(1, sides + 1), 1), then, *args)

    def chance(
        self, name: str, odds: Mapping[Any, Fraction | float], then: Callable[..., None], *args: Any
    ) -> None:
        """Queue a draw from {outcome: weight}, then `then(s, *args, outcome)`.

        It is public, unless `then` may write to a secret field.
        """
        secrets = secrets_written(getattr(then, "__code__", None))
        hidden = bool(secrets) and not secrets.isdisjoint(vars(self))
        self._queued.append(Roll(name, odds, then, args, hidden))

    def shuffle(self, zone: str, *gather: str) -> None:
        """Queue a shuffle of a laid-out zone, together with all the cards of `gather`."""
        self._queued.append(Shuffle(zone, gather))

    def pick(
        self,
        source: str,
        target: str,
        then: Callable[..., None] | None = None,
        *args: Any,
        back: str | None = None,
    ) -> None:
        """Queue the move of a random card from a held zone, then `then(s, *args, sight)`."""
        self._queued.append(Pick(source, target, back, then, args))

    def add_dice(self, zone: str, count: int, *, sides: int = 6, seen_by: Audience = ()) -> None:
        """Make a cup for `count` hidden dice, in `setup`. It is empty until it is shaken."""
        add_dice(self, zone, count, sides, seen_by)

    def shake(
        self,
        zone: str,
        then: Callable[..., None] | None = None,
        *args: Any,
        count: int | None = None,
    ) -> None:
        """Queue a hidden roll of a cup's dice, or `count` of them, then `then(s, *args, sight)`."""
        shake(self, zone, count, then, *args)

    def frame(self) -> None:
        """Mark this instant as one that the panel can step to and draw."""
        if self._frame:
            self._frame()

    def end(
        self,
        rule: str,
        winners: Iterable[int] = (),
        *roles: Sequence[object] | Mapping[int, object],
        finished: bool = True,
        say: str = "",
        **values: Any,
    ) -> None:
        """End the game by a rule. In `say`, `{seat}` names the winners. Waiting steps never run.

        A third argument gives each seat's role, and says that the winners won as one side.
        It has no keyword, so that every name is free for `say`.
        """
        self._outcome = _outcome(frozenset(winners), rule, finished, roles and _names(*roles))
        if say:
            values.setdefault("seat", sorted(self._outcome.winners))
            if isinstance(values["seat"], list) and len(values["seat"]) > 1:
                say = say.replace("{seat} wins", "{seat} win")
            self.say(rule, say, **values)


S = TypeVar("S", bound=State)


def copied_fields(state: S, copies: Copies | None = None) -> S:
    """The state's fields alone, with no table and no log."""
    new = object.__new__(type(state))
    copies = {} if copies is None else copies
    copies[id(state)] = new
    for name, value in state.__dict__.items():  # fields that are set one by one read quicker
        setattr(new, name, value if type(value) in IMMUTABLE else copied(value, copies))
    return new


def public_fields(state: State) -> dict[str, Any]:
    return {name: value for name, value in vars(state).items() if name[0] != "_"}


def secret_fields(state: State) -> dict[str, Any]:
    return {name: value for name, value in vars(state).items() if name[0] == "_"}


def public_copy(state: S) -> S:
    new = copied_fields(state)
    for name in secret_fields(state):
        delattr(new, name)
    return new


def full_copy(state: S, copies: Copies) -> S:
    table = state.table.copy(copies)
    new = copied_fields(state, copies)
    new.table, new._log, new._outcome = table, state._log, state._outcome
    new._queued, new._frame, new._disclosed = [], None, state._disclosed
    return new
