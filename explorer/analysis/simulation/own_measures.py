"""An author's own measures: finding them, and taking them at the end of a game."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import isfinite, isnan
from numbers import Real
from typing import Any

from explorer.engine import REFEREE, Game, View, seat_name
from explorer.engine.play.position import Position
from explorer.engine.rules.marks import declared
from explorer.text.wording import quoted

Reading = bool | float | str
Taken = Reading | dict[Any, Any] | None  # a dictionary has one of these for each entry
Column = list[Reading | None]
Measures = Mapping[str, Callable[[View[Any]], object]]


class MeasureFailed(Exception):
    """Its text names the measure, and says what it did."""


class OwnMeasures:
    """A game's methods marked `@measure`, and some functions of the referee's last view."""

    def __init__(self, game: Game[Any], given: Measures | None) -> None:
        given = {} if given is None else given
        if not isinstance(given, Mapping) or not all(
            isinstance(name, str) and name and callable(given[name]) for name in given
        ):
            raise ValueError(
                "measures gives each name a function of a game's last view, as in "
                f'{{"best": lambda view: max(view.scores)}}, not {quoted(given)}.'
            )
        marked = (name for name, marks in declared(type(game)).items() if "measure" in marks)
        self._given, self._marked = dict(given), [name for name in marked if name not in given]

    def __bool__(self) -> bool:
        return bool(self._marked or self._given)

    def taken(self, end: Position) -> dict[str, Taken]:
        found: dict[str, Taken] = {}
        for name in (*self._marked, *self._given):
            try:
                if name in self._given:
                    value = self._given[name](View(end, REFEREE))
                else:
                    own: Any = end.copy()
                    value = getattr(end.game, name)(own.state)
            except Exception as error:
                raised = f"raised {type(error).__name__}: {error}"
                raise MeasureFailed(f"The measure {name!r} {raised}") from error
            found[name] = _reading(name, value, end.game.players)
        return found


def _reading(name: str, value: Any, players: int) -> Taken:
    if type(value) in (list, tuple) and len(value) == players:
        value = dict(enumerate(value))
    if isinstance(value, Mapping):
        parts = {
            key if type(key) is int else f"{key}": _reading(f"{name} {key}", part, players)
            for key, part in value.items()
        }
        is_tally = getattr(value, "default_factory", None) in (int, float)
        return Counter(parts) if is_tally or isinstance(value, Counter) else parts
    if getattr(value, "shape", None) == ():  # one of NumPy's numbers
        value = value.item()
    if isinstance(value, bool | int | str):
        return value
    if isinstance(value, Real) and isfinite(value):
        return float(value)
    if value is None or (isinstance(value, float) and isnan(value)):
        return None
    raise MeasureFailed(
        f"The measure {name!r} gave {quoted(value)}. Return a number, True or False, text, "
        "None, or a list of these with one for each seat."
    )


def columns_of(name: str, games: Sequence[Taken], players: int) -> Iterator[tuple[str, Column]]:
    """A measure in each game, or each of its entries."""
    whole, keys = _whole(games), _keys(games)
    if any(value is not None for value in whole):
        yield name, whole
    are_seats = keys.keys() == set(range(players))
    for key in range(players) if are_seats else keys:
        label = seat_name(key) if are_seats else key
        yield from columns_of(f"{name} {label}", _entries(games, key), players)


def column_named(words: str, games: Sequence[Taken], players: int) -> Column:
    """An entry by the name that it has in other games, which may have more or fewer entries."""
    for key in _keys(games):
        for label in (f"{key}", seat_name(key)) if key in range(players) else (f"{key}",):
            if words == label:
                return _whole(_entries(games, key))
            if words.startswith(f"{label} ") and _keys(inner := _entries(games, key)):
                return column_named(words.removeprefix(f"{label} "), inner, players)
    return _whole(_entries(games, None))


def _whole(games: Sequence[Taken]) -> Column:
    return [None if isinstance(taken, dict) else taken for taken in games]


def _keys(games: Sequence[Taken]) -> dict[Any, None]:
    return dict.fromkeys(key for taken in games if isinstance(taken, dict) for key in taken)


def _entries(games: Sequence[Taken], key: object) -> list[Taken]:
    """A Counter has 0 of what it lacks."""
    tables = (taken if isinstance(taken, dict) else {} for taken in games)
    return [table.get(key, 0 if isinstance(table, Counter) else None) for table in tables]
