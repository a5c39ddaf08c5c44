"""Telling a slip from an announcement, where what a seat is told depends on a hidden card.

Rules may announce anything about hidden cards. It is taken for a slip only if they repeat the
very name of a card as it moves face down, or of the first of several secret choices.
"""

import re
from collections import Counter
from collections.abc import Callable

from explorer.authoring.checks.twins import Swap, alternatives, twins
from explorer.engine import CHANCE, REFEREE
from explorer.engine.play.node import Node

MOST_TRIED = 4  # other cards in the place of the one that seems to be named


def _words(thing: object) -> Counter[str]:
    return Counter(re.findall(r"\w+", str(thing)))


def _repeats(real: object, other: object, swap: Swap) -> bool:
    before, after, old, new = map(_words, (real, other, swap.old, swap.new))
    changed = (before - after) + (after - before)
    named = old - new <= before and new - old <= after
    return named and changed.keys() <= {*old, *new}


def _being_hidden(node: Node, twin: Node) -> bool:
    assert node.parent and twin.parent and node.move
    if node.move != twin.move and node.move.kind != "chance" and node.move.card is None:
        later, before = node.position, node.parent.move
        first = not (before and before.secret and before.kind != "chance")
        return first and later.actor not in (None, CHANCE) and any(m.secret for m in later.legal())
    real, other = (
        [*each.position.known_to(REFEREE).acts(parent.position)]
        for each, parent in ((node, node.parent), (twin, twin.parent))
    )
    return real != other


def echoes(
    nodes: list[Node], swap: Swap, node: Node, told: Callable[[Node], tuple[object, object]]
) -> int:
    """How many other cards were tried in the place of one, if each was named in its turn. Else 0.

    `told(twin)` is what differs between the node and a twin of it.
    """
    for swaps in alternatives(nodes, swap) if node.position.actor is not None else ():
        way, verdicts = nodes[: nodes.index(node) + 1], []
        for other in swaps[:: 1 + len(swaps) // (MOST_TRIED + 1)]:
            for twin in (twin for real, twin in twins(way, other) if real is node):
                before, after = told(twin)
                verdicts.append(_being_hidden(node, twin) and _repeats(before, after, other))
                if verdicts[-1] and isinstance(before, dict) and repr(other.old) in repr(before):
                    return len(swaps)  # a field holds the face itself
        if verdicts and all(verdicts):
            return len(verdicts)
    return 0
