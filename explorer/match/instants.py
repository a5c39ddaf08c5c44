"""The instants of a game: the stops of its timeline, and the frames on the way to each."""

from typing import NamedTuple

from explorer.engine import Timeline
from explorer.engine.play.node import Node, Note
from explorer.engine.play.position import Position


class Instant(NamedTuple):
    """It holds every secret. Only `Seen` makes it fit to show."""

    position: Position
    before: Position | None  # the instant before
    way: tuple[Node, ...]  # from the last stop to this one or, in a frame, to the next
    notes: tuple[Note, ...]


def instants_to(timeline: Timeline, node: Node) -> list[Instant]:
    """The frames since the stop before `node`, and last `node` itself. Each has its notes."""
    way = [node]
    while (stop := way[0].parent) and not timeline.stops_at(stop):
        way.insert(0, stop)
    shown = [*(frame for passed in way for frame in passed.frames), node.position]
    pairs = zip(shown, [stop.position if stop else None, *shown], strict=False)
    return [Instant(position, before, tuple(way), node.notes) for position, before in pairs]
