"""The instants that a hand-out steps through: each line's stops, and the frames between them."""

from dataclasses import dataclass

from explorer.engine import Timeline
from explorer.engine.play.node import Node, Note
from explorer.engine.play.position import Position

MAX_INSTANTS = 3000


@dataclass(frozen=True)
class Instant:
    """`node` is this stop or, in a frame, the next one. `way` is the nodes since the last stop."""

    position: Position
    node: Node
    step: int
    parent: int  # the instant before, by its place in the list; -1 at the start
    way: tuple[Node, ...]
    notes: tuple[Note, ...] = ()

    @property
    def is_frame(self) -> bool:
        return self.position is not self.node.position


def check_size(timeline: Timeline) -> None:
    count, waiting = 0, [timeline.root]
    while waiting:
        node = waiting.pop()
        count += timeline.stops_at(node) + len(node.frames)
        waiting += node.children
    if count > MAX_INSTANTS:
        raise ValueError(
            f"With its branches this game has {count:,} steps, and a hand-out holds at most "
            f"{MAX_INSTANTS:,}. Export a shorter game."
        )


def instants_of(timeline: Timeline) -> list[Instant]:
    """Parents come before children, and a node's first child before its others."""
    instants: list[Instant] = []
    waiting: list[tuple[tuple[Node, ...], int, int]] = [((timeline.root,), -1, 0)]
    while waiting:
        way, parent, step = waiting.pop()
        node = way[-1]
        if timeline.stops_at(node) or not node.children:
            notes = tuple(note for passed in way for note in passed.notes)
            for frame in (frame for passed in way for frame in passed.frames):
                instants.append(Instant(frame, node, step, parent, way))
                parent = len(instants) - 1
            instants.append(Instant(node.position, node, step, parent, way, notes))
            way, parent, step = (), len(instants) - 1, step + 1
        waiting += [((*way, child), parent, step) for child in reversed(node.children)]
    return instants
