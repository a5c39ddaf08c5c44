"""What a record keeps of people's play besides the moves, as notes that only the referee reads."""

import re
from collections.abc import Sequence

from explorer.engine import Timeline
from explorer.engine.play.node import Node
from explorer.engine.rules.moves import Refusal

STAND_IN = "A bot made this move for me."
MOST_REFUSALS = 12  # at one step
LONGEST_MOVE = 80
_REFUSED = re.compile(r"Refused: (.*) \[(.*?)\]")


def note_stand_in(timeline: Timeline) -> None:
    timeline.note(STAND_IN, voice=timeline.actor, audience=())


def stood_in(node: Node) -> bool:
    """Whether a bot made the decision at this step in a person's place."""
    return any(note.text == STAND_IN for note in node.notes)


def note_refusal(timeline: Timeline, move: str, refusals: Sequence[Refusal]) -> bool:
    """Keep a move that the seat to move has tried. False if that adds nothing."""
    tried, before = " ".join(move.split())[:LONGEST_MOVE], len(timeline.notes)
    for refusal in refusals:
        text = f"Refused: {tried} [{refusal.rule}]"
        if len(timeline.notes) < MOST_REFUSALS and all(n.text != text for n in timeline.notes):
            timeline.note(text, voice=timeline.actor, audience=())
    return len(timeline.notes) > before


def refusals_at(node: Node) -> list[tuple[str, str]]:
    """Each move that was refused at a step, with the id of the rule."""
    found = (_REFUSED.fullmatch(note.text) for note in node.notes)
    return [(match[1], match[2]) for match in found if match]
