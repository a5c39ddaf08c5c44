"""Playing on a bare position as a timeline would, but keeping no history."""

from explorer.engine.chance import stream
from explorer.engine.moves import IllegalMove, Move
from explorer.engine.position import Position
from explorer.engine.seats import CHANCE


def settle(position: Position, seed: int) -> int | None:
    """Leave every chance step to the seed. Returns the seat to move, or None at the end."""
    while position.actor is CHANCE:
        position.apply(position.draw(stream(seed, *position.chance_stream())))
    return position.actor


def legal_move(position: Position, choice: object) -> Move:
    """The move that a choice names. Raises IllegalMove if the rules refuse it."""
    move, refusals = position.judge(choice)
    if refusals or move is None:
        raise IllegalMove(refusals)
    return move
