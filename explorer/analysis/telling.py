"""What a viewer is told of the steps of a game."""

from explorer.engine import REFEREE, Move
from explorer.engine.events import Event
from explorer.engine.moves import concealed
from explorer.engine.position import Position


def events_since(position: Position, viewer: int, since: Position | None) -> tuple[Event, ...]:
    """The events after an earlier position, or else from the start, in their order."""
    return tuple(entry for entry in position.past(viewer, since) if isinstance(entry, Event))[::-1]


def as_seen(move: Move, mover: int | None, viewer: int) -> Move:
    """A seat's move, with backs for its cards if it is another seat's secret."""
    return concealed(move) if move.secret and viewer not in (mover, REFEREE) else move
