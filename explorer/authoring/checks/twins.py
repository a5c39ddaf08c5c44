"""A game beside its twin, in which two hidden cards are swapped or a secret move is another."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from explorer.engine import CHANCE, Move
from explorer.engine.narration.redaction import concealed
from explorer.engine.play.node import Node
from explorer.engine.play.position import chance_outcome
from explorer.engine.rules.moves import chance_move


class Swap(NamedTuple):
    """`move` is made in place of the move of the node `start`, so that `old` becomes `new`."""

    start: int
    move: Move
    old: str
    new: str
    places: tuple[int, ...] = ()  # of the two cards, in a whole shuffle


def _in_order(start: int, move: Move, a: int, b: int) -> Swap:
    order = list(move.parts)
    order[a], order[b] = order[b], order[a]
    return Swap(start, chance_move(order, True), order[b], order[a], (a, b))


def other_choices(nodes: list[Node], start: int) -> list[Swap]:
    """The moves that would have looked like the one of the node `start`."""
    move, position = nodes[start].move, nodes[start - 1].position
    assert move
    others = (m for m in position.legal() if m != move and concealed(m) == concealed(move))
    return [Swap(start, m, str(move.card or move), str(m.card or m)) for m in others]


def any_swap(nodes: list[Node], rng: Random) -> Swap | None:
    hidden = [(i, node.move) for i, node in enumerate(nodes) if node.move and node.move.secret]
    if not hidden:
        return None
    first = [pair for pair in hidden if pair[1].kind != "chance"][:1]
    start, move = rng.choice(first if first and rng.random() < 0.25 else hidden)
    if move.kind == "chance" and move not in nodes[start - 1].position.legal():  # a whole shuffle
        a = int(len(move.parts) * rng.random() ** 3)  # the top cards are the likeliest to matter
        others = [b for b, name in enumerate(move.parts) if name != move.parts[a]]
        return _in_order(start, move, a, rng.choice(others)) if others else None
    swaps = other_choices(nodes, start)
    return rng.choice(swaps) if swaps else None


def alternatives(nodes: list[Node], swap: Swap) -> list[list[Swap]]:
    """For each thing that a swap changes, the swaps that put each other thing in its place."""
    if not swap.places:
        return [other_choices(nodes, swap.start)]
    move = nodes[swap.start].move
    assert move
    last = {name: place for place, name in enumerate(move.parts)}
    return [
        [_in_order(swap.start, move, a, b) for name, b in last.items() if name != move.parts[a]]
        for a in swap.places
    ]


def _replayed(node: Node, move: Move, swap: dict[str, str]) -> Node | None:
    """The same move in the other world or, if that can't be, the one with the swapped card."""
    position = node.position
    if (position.actor is CHANCE) != (move.kind == "chance"):
        return None
    if position.actor is not CHANCE:
        legal = position.legal()
        face = swap.get(str(move.card))
        twins = (m for m in legal if m.kind == move.kind and m.card and m.card.face == face)
        found = move if move in legal else next(twins, None)
        return node.after(found) if found else None
    names = list(move.parts)
    once = (
        [*names[: names.index(old)], new, *names[names.index(old) + 1 :]]
        for old, new in swap.items()
        if old in names
    )
    for outcome in (names, *once):
        try:
            return node.after(chance_outcome(position, outcome))
        except ValueError:
            continue
    return None


def twins(nodes: list[Node], swap: Swap) -> Iterator[tuple[Node, Node]]:
    """Each node from the swap on, with its twin, for as long as the same moves can be made."""
    twin: Node | None = nodes[swap.start - 1].after(swap.move)
    names = {swap.old: swap.new, swap.new: swap.old}
    for node, later in zip(nodes[swap.start :], [*nodes[swap.start + 1 :], None], strict=True):
        if twin is None:
            return
        yield node, twin
        twin = _replayed(twin, later.move, names) if later and later.move else None
