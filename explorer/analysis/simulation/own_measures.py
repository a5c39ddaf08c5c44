"""An author's own measures: finding them, and taking them at the end of a game."""

from collections.abc import Callable, Iterator, Mapping
from math import isfinite, isnan
from numbers import Real
from typing import Any

from explorer.engine import REFEREE, Game, View, seat_name
from explorer.engine.play.game import by_seat
from explorer.engine.play.position import Position
from explorer.engine.rules.marks import declared
from explorer.text.wording import quoted

Reading = bool | float | str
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

    def taken(self, end: Position) -> dict[str, Reading]:
        """Each measure that has a value in this game."""
        found: dict[str, Reading] = {}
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
            found.update(_readings(name, value, end.game.players))
        return found


def _readings(name: str, value: Any, players: int) -> Iterator[tuple[str, Reading]]:
    if each := by_seat(list(value) if type(value) is tuple else value, players):
        value = {seat_name(seat): part for seat, part in enumerate(each)}
    if isinstance(value, Mapping):
        for key, part in value.items():
            yield from _readings(f"{name} {key}", part, players)
        return
    if getattr(value, "shape", None) == ():  # one of NumPy's numbers
        value = value.item()
    if isinstance(value, bool | int | str):
        yield name, value
    elif isinstance(value, Real) and isfinite(value):
        yield name, float(value)
    elif value is not None and not (isinstance(value, float) and isnan(value)):
        raise MeasureFailed(
            f"The measure {name!r} gave {quoted(value)}. Return a number, True or False, text, "
            "None, or a list of these with one for each seat."
        )
