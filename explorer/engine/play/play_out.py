"""The one loop that plays a game out."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from explorer.engine.play.position import Position, legal_move
from explorer.engine.rules.moves import Move
from explorer.engine.rules.streams import stream
from explorer.engine.table.seats import CHANCE

Mover = Callable[[Position], Move | None]  # None stops the game where it is


def play_out(
    position: Position,
    choose: Mover,
    draw: Mover | None = None,
    make: Callable[[Move], Position] | None = None,
) -> Iterator[tuple[Position, Move]]:
    """Play on, giving each decision's position and move just before the move is made.

    `choose` moves for the seats, and for chance too unless `draw` does. The position changes in
    place, unless `make` makes each move elsewhere and returns the position after it.
    """
    draw = draw or choose
    while (actor := position.actor) is not None:
        move = draw(position) if actor is CHANCE else choose(position)
        if move is None:
            return
        if actor is not CHANCE:
            yield position, move
        if make:
            position = make(move)
        else:
            position.apply(move)


def finish(steps: Iterable[Any]) -> None:
    """Run a `play_out` that nobody watches."""
    for _ in steps:
        pass


def seeded(seed: int) -> Mover:
    """Chance as it falls on a timeline of this seed."""
    return lambda position: position.draw(stream(seed, *position.chance_stream()))


def scripted(moves: Iterable[str]) -> Mover:
    """These moves in turn, and then no more."""
    left = iter(moves)

    def choose(position: Position) -> Move | None:
        move = next(left, None)
        return move if move is None or isinstance(move, Move) else legal_move(position, move)

    return choose


def until(decisions: int, choose: Mover) -> Mover:
    """A mover that stops once the game is so many decisions long."""
    return lambda position: choose(position) if position.decisions < decisions else None
