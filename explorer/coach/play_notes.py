"""What a record keeps of people's play besides the moves: stand-ins, and refused moves."""

from collections.abc import Sequence

from explorer.engine import Timeline
from explorer.engine.play.node import Node
from explorer.engine.rules.moves import Refusal

STAND_IN = "A bot made this move for me."
MOST_REFUSALS = 12  # at one step
LONGEST_MOVE = 80


def note_stand_in(timeline: Timeline) -> None:
    timeline.note(STAND_IN, voice=timeline.actor, audience=())


def stood_in(node: Node) -> bool:
    """Whether a bot made the decision at this step in a person's place."""
    return any(note.text == STAND_IN for note in node.notes)


def note_refusal(timeline: Timeline, move: str, refusals: Sequence[Refusal]) -> bool:
    """Keep a move that the seat to move has tried. False if that adds nothing."""
    node, tried = timeline.node, " ".join(move.split())[:LONGEST_MOVE]
    before, pairs = node.refused, ((tried, refusal.rule) for refusal in refusals)
    node.refused = tuple(dict.fromkeys((*before, *pairs)))[: max(MOST_REFUSALS, len(before))]
    return node.refused != before
