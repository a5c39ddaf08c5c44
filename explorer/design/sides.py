"""The sides that a report sets against each other."""

from collections.abc import Sequence

from explorer.engine import seat_name
from explorer.engine.play.aims import Aim, Side


def contenders(aim: Aim) -> list[Side]:
    """The sides that have a rival."""
    return [side for side in aim.sides if aim.rivals(side[0])]


def races(aim: Aim) -> list[list[int]]:
    """A seat of each side, for each contest that has several sides."""
    seats = (side[0] for side in contenders(aim))
    every = {tuple(sorted([seat, *(side[0] for side in aim.rivals(seat))])) for seat in seats}
    return [list(race) for race in sorted(every)]


def named(side: Sequence[int]) -> str:
    return "+".join(map(seat_name, side))
