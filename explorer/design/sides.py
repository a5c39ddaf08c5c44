"""Who plays against whom."""

from collections.abc import Sequence
from typing import Any

from explorer.engine import Game


def rivals_of(game: Game[Any], seat: int) -> list[int]:
    """A seat of each other side in this seat's contest."""
    contest = next(contest for contest in game.contests if seat in contest)
    return [side[0] for side in game.sides if side[0] in contest and seat not in side]


def contenders(game: Game[Any]) -> list[Sequence[int]]:
    """The sides that have a rival."""
    return [side for side in game.sides if rivals_of(game, side[0])]


def races(game: Game[Any]) -> list[list[int]]:
    """A seat of each side, for each contest that has several sides."""
    every = ([side[0] for side in game.sides if side[0] in contest] for contest in game.contests)
    return [seats for seats in every if len(seats) > 1]


def sole_leader(values: Sequence[float], seats: Sequence[int]) -> int | None:
    best = max(values[seat] for seat in seats)
    leaders = [seat for seat in seats if values[seat] == best]
    return leaders[0] if len(leaders) == 1 else None
