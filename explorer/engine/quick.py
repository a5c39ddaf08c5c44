"""Finding some legal move cheaply, for roll-outs: a random kind, then a random move of it."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from explorer.engine.moves import Move

QUICK_TRIES = 8
_grouped: list[tuple[object, list[Move], list[list[Move]]]] = [(None, [], [])]


def _kinds(offered: Iterable[Move]) -> list[list[Move]]:
    """Moves by kind. The last long list is remembered, since a game often offers it again."""
    source, moves, groups = _grouped[0]
    if offered is not source or offered != moves:
        kinds: dict[str, list[Move]] = {}
        for move in (moves := list(offered)):
            kinds.setdefault(move.kind, []).append(move)
        groups = list(kinds.values())
        if len(moves) > 4 * QUICK_TRIES:
            _grouped[0] = offered, moves, groups
    return groups[:]


def quick_choice(
    offered: Iterable[Move], keep_legal: Callable[[Sequence[Move]], Sequence[Move]], rng: Random
) -> Move | None:
    """A legal move, or None if a few tries of each kind found none."""
    untried = _kinds(offered)
    while untried:
        moves = untried.pop(int(rng.random() * len(untried)))
        if len(moves) > QUICK_TRIES:
            for _ in range(QUICK_TRIES):
                move = moves[int(rng.random() * len(moves))]
                if keep_legal([move]):
                    return move
        elif legal := keep_legal(moves):
            return legal[int(rng.random() * len(legal))]
    return None
