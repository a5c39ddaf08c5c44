"""The moves on offer, sorted for quick look-up. Games often offer the same long list again."""

from collections.abc import Iterable

from explorer.engine.moves import Move

LONG = 8


class Offer:
    """`moves` has each move once, by its text. `kinds` has them in a list for each kind."""

    __slots__ = ("kinds", "moves")

    def __init__(self, offered: Iterable[Move]) -> None:
        self.moves: dict[str, Move] = {}
        self.kinds: dict[str, list[Move]] = {}
        for move in offered:
            if move not in self.moves:
                self.moves[move] = move
                self.kinds.setdefault(move.kind, []).append(move)


_last: list[tuple[object, list[Move], Offer]] = [(None, [], Offer(()))]


def offer_of(offered: Iterable[Move]) -> Offer:
    source, moves, offer = _last[0]
    if offered is not source or offered != moves:
        offer = Offer(moves := list(offered))
        if len(moves) > LONG:
            _last[0] = offered, moves, offer
    return offer
