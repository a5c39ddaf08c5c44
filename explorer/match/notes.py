"""Notes with their places, so that a viewer can visit, edit or delete the ones that it may read."""

from typing import NamedTuple

from explorer.analysis.trees.spoilers import spoils
from explorer.engine import Timeline
from explorer.engine.play.node import Node, Note


class PlacedNote(NamedTuple):
    node: Node
    note: Note

    def replace(self, timeline: Timeline, new: Note | None) -> None:
        """Put another note in this one's place, or with None delete it."""
        notes = list(self.node.notes)
        place = next((i for i, note in enumerate(notes) if note is self.note), len(notes))
        notes[place : place + 1] = [new] if new else []
        timeline.set_notes(notes, self.node)


def notes_aside(timeline: Timeline, viewer: int) -> list[PlacedNote]:
    """The notes on other lines, save those of branches that would show the viewer hidden cards."""
    end, found = timeline.line()[-1], list[PlacedNote]()
    way = dict.fromkeys([*end.upward()][::-1])
    for branch in (child for node in way for child in node.children if child not in way):
        placed = (PlacedNote(node, note) for node in branch.downward() for note in node.notes)
        heard = [each for each in placed if each.note.heard_by(viewer)]
        if heard and not spoils(branch, end, viewer):
            found += heard
    return found
