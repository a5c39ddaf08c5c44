"""What the start of an aimless game shows of the rules."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from random import Random
from typing import Any

from explorer.bots.learned.effects import hides_nothing
from explorer.bots.learned.rosters import parts_of, roster_of
from explorer.bots.learned.squares import are_squares
from explorer.engine import Game, Move, View
from explorer.engine.play.aims import aim_of
from explorer.engine.play.play_out import finish, play_out, seeded, until
from explorer.engine.play.position import Position

SHORT, LONG = 80, 200  # decisions
Look = Callable[[Position], object]


def aimless_game(
    game: Game[Any], look: Look = bool, before_luck: Look = bool, seed: int = 0, most: int = SHORT
) -> Position:
    """`look` is called before each decision."""
    rng, luck, position = Random(seed), seeded(seed), game.opening()

    def choose(position: Position) -> Move:
        look(position)
        return position.random_move(rng)

    def draw(position: Position) -> Move | None:
        before_luck(position)
        return luck(position)

    finish(play_out(position, until(most, choose), draw))
    return position


def can_plan(game: Game[Any]) -> bool:
    """Whether one side or two play in the open, and two aimless games meet no luck once begun."""
    aim, drawn_at = aim_of(game), set[int]()
    if len(aim.sides) > 2 or aim.dealt or not hides_nothing(game):
        return False
    for seed in range(2):
        aimless_game(game, bool, lambda position: drawn_at.add(position.decisions), seed, LONG)
    return drawn_at <= {0}


@lru_cache(maxsize=8)
def _some_moves(game: Game[Any]) -> set[Move]:
    moves = set[Move]()
    with suppress(Exception):  # a fault is for real games to report
        aimless_game(game, lambda position: moves.update(position.legal()))
    return moves


def names_squares(game: Game[Any]) -> bool:
    return are_squares(_some_moves(game))


def spread_kinds(game: Game[Any]) -> frozenset[str]:
    """Those with a tuple of whole numbers whose length varies, so that a pair is no cell."""
    lengths = {
        (move.kind, place, len(part))
        for move in _some_moves(game)
        for place, part in enumerate(move.parts)
        if type(part) is tuple and all(type(item) is int for item in part)
    }
    roles = Counter(length[:2] for length in lengths)
    return frozenset(kind for (kind, _), count in roles.items() if count > 1)


def rosters_of(game: Game[Any]) -> frozenset[str]:
    """The fields that are always lists of objects which moves name, as "pawns.name.owner".

    Objects with no names are sorted by owner too, unless moves may name their places in the list.
    """
    parts = (part for move in _some_moves(game) for part in move.parts)
    words = {str(part) for part in parts if isinstance(part, str | Enum)}
    seen, by_place = (
        defaultdict[str, set[str]](set),
        defaultdict[tuple[str, str, int], set[bool]](set),
    )

    def look(position: Position) -> None:
        for field, value in View[Any](position, position.actor or 0)._fields().items():
            if (roster := roster_of(value, words, game.players)) is not None:
                seen[field].add(roster)
            if roster and roster.startswith("."):
                own = [n for n, x in enumerate(value) if parts_of(x)[roster[1:]] == position.actor]
                for move in position.legal():
                    for place, part in enumerate(move.parts):
                        fits = type(part) is int and (part in own or part - 1 in own)
                        by_place[field, move.kind, place].add(fits)

    with suppress(Exception):  # a fault is for real games to report
        aimless_game(game, look)
    placed = {key[0] for key, fits in by_place.items() if all(fits)}
    rosters = ((field, min(each)) for field, each in seen.items() if all(each))
    return frozenset(f"{field}.{roster}" for field, roster in rosters if field not in placed)


@lru_cache(maxsize=8)
def kinds_of_move(game: Game[Any]) -> frozenset[str]:
    return frozenset(move.kind for move in _some_moves(game))
