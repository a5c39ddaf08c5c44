"""Folding a level of many moves into a few groups, by their kinds and then a part at a time."""

from collections.abc import Callable
from typing import Any

from explorer.engine import Game, Move
from explorer.engine.play.move_parts import common_words, parts_of

WIDEST = 9  # children shown before a level folds
MOST_FOLDS = 14
Folds = dict[str, list[Move]]


def _by(moves: list[Move], name: Callable[[Move], str]) -> Folds:
    groups: Folds = {}
    for move in moves:
        groups.setdefault(name(move), []).append(move)
    return groups


def folds(moves: list[Move], game: Game[Any], *, first: bool) -> Folds:
    """Groups by their names. Those of the `first` level begin with the kind of move."""
    kinds = _by(moves, lambda move: move.kind)
    if len(kinds) > 1:
        fine = _by(moves, lambda move: " ".join(map(str, (move.kind, *move.parts[:1]))))
        groups = fine if len(fine) <= WIDEST + 3 else kinds
    else:
        parts = (p for p in parts_of(moves, game) if len({p.of(move) for move in moves}) > 1)
        part, kind = next(parts, None), f"{moves[0].kind} " if first else ""
        groups = _by(moves, lambda move: kind + part.phrase(part.of(move)) if part else move)
        if part and not part.shows_in(moves):
            named = {kind + common_words(group): group for group in groups.values()}
            groups = named if len(named) == len(groups) else groups
    if 1 < len(groups) <= MOST_FOLDS:
        return groups
    size = max(WIDEST, -(-len(moves) // WIDEST))
    runs = (moves[i : i + size] for i in range(0, len(moves), size))
    return {f"{run[0]} to {run[-1].removeprefix(f'{run[0].kind} ')}": run for run in runs}
