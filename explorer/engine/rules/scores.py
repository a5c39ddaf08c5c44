"""Reading what a game gives as its scores: one number a seat."""

from collections.abc import Iterable, Mapping, Set
from numbers import Integral
from typing import Any

from explorer.text.wording import counted, quoted


class BadScores(ValueError):
    """A game's scores are not one number a seat."""


def by_seat(value: object, players: int) -> list[Any] | None:
    """A list or a dictionary with an entry a seat, as a list. None for anything else."""
    if type(value) is list and len(value) == players:
        return value
    if isinstance(value, Mapping) and value.keys() == set(range(players)):
        return [value[seat] for seat in range(players)]
    return None


def exact_scores(scores: object, players: int) -> tuple[Any, ...]:
    """The game's own numbers, in the order of the seats."""
    each = by_seat(scores, players) if isinstance(scores, Mapping) else scores
    if isinstance(each, Iterable) and not isinstance(each, Set):
        given = tuple(each)
        if len(given) == players and all(hasattr(score, "__float__") for score in given):
            return given
    raise BadScores(
        f"scores(self, s) must return a list of {counted(players, 'number')}, one a seat, or a "
        f"dictionary of them by seat number. The scores were {quoted(scores)}."
    )


def as_scores(scores: Any, players: int) -> tuple[float, ...]:
    """A game's scores as plain numbers. A Fraction would not format, plot or save."""
    if (type(scores) is list or type(scores) is tuple) and len(scores) == players:
        for score in scores:
            if type(score) is not int and type(score) is not float:
                break
        else:
            return tuple(scores)
    exact = exact_scores(scores, players)
    return tuple(int(x) if isinstance(x, Integral) else float(x) for x in exact)
