"""Judging the size of a game's tree without building it."""

from math import inf
from random import Random
from typing import Any

from explorer.engine import Game, Move
from explorer.engine.play.play_out import finish, play_out
from explorer.engine.play.position import Position


def widths(game: Game[Any], rng: Random, most: float = inf, steps: float = inf) -> list[int]:
    """Knuth's estimate of the positions at each depth, from the branching along one random line.

    It stops once a depth has more than `most`, or after so many `steps`.
    """
    found = [1]

    def choose(position: Position) -> Move | None:
        if found[-1] > most or len(found) > steps:
            return None
        found.append(found[-1] * len(position.legal()))
        return rng.choice(position.legal())

    finish(play_out(game.opening(), choose))
    return found
