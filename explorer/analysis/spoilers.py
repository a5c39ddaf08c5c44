"""Branches leak: a card played on an abandoned line gives away a hand."""

from collections.abc import Hashable

from explorer.engine import REFEREE, Card
from explorer.engine.node import Node
from explorer.engine.position import Position


def _shown(position: Position, viewer: int, since: Position) -> set[Hashable]:
    """Each (zone, face) that the viewer was shown between two positions, and each claim."""
    shown: set[Hashable] = set()
    for verb, cards, _, zone, *details in position.acts(viewer, since):
        shown.update((zone, card.face) for card in cards if isinstance(card, Card))
        if verb == "claim":
            shown.add((zone, details[0]))
    return shown


def spoils(branch: Node, cursor: Node, viewer: int, *, whole: bool = True) -> bool:
    """Whether a branch, or just its first step, shows cards that are unseen at the cursor."""
    fork = branch.parent
    if fork is None or viewer is REFEREE or not (zones := fork.position.zones()):
        return False
    known: set[Hashable] = {(z, c.face) for z in zones for c in fork.position.seen(z, viewer)}
    if cursor.position.decisions >= fork.position.decisions and fork in cursor.upward():
        known |= _shown(cursor.position, viewer, fork.position)
    waiting = [(fork, branch)]
    while waiting:
        parent, node = waiting.pop()
        if _shown(node.position, viewer, parent.position) - known:
            return True
        waiting += [(node, child) for child in node.children if whole]
    return False
