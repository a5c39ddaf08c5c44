"""Making a line's moves again from another start, with as much of its luck as still fits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explorer.engine import CHANCE, Move, Timeline, seat_name
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position, chance_outcome
from explorer.engine.rules.moves import Refusal
from explorer.engine.rules.streams import stream


class Draw(NamedTuple):
    """A chance step of a line: where it was asked, and what came. A shuffle is top first."""

    node: Node
    names: tuple[str, ...]


def way_to(node: Node) -> list[Node]:
    """Every node from the root down to this one."""
    return [*node.upward()][::-1]


def moves_to(node: Node) -> list[Move]:
    """Every move from the root to a node, chance's included."""
    return [step.move for step in way_to(node) if step.move]


def draws_of(way: Sequence[Node]) -> dict[tuple[str, int], Draw]:
    """A line's chance steps by kind and count. A shuffle laid by hand is still one step."""
    draws: dict[tuple[str, int], Draw] = {}
    for node in way[1:]:
        if node.parent and node.move and node.parent.position.actor is CHANCE:
            key = node.parent.position.chance_stream()
            asked, names = draws.get(key, Draw(node.parent, ()))
            draws[key] = Draw(asked, (*names, *node.move.parts))
    return draws


def fitted(position: Position, wanted: Sequence[str], fresh: Move) -> Move:
    """The outcome nearest to `wanted`. What can't come any more is taken from `fresh`."""
    if len(fresh.parts) == 1:
        return chance_outcome(position, wanted[:1]) if wanted[0] in position.chances() else fresh
    stock, kept = Counter(fresh.parts), list[str | None]()
    for name in wanted:
        kept.append(name if stock[name] > 0 else None)
        stock[name] -= 1
    spare = stock.elements()
    order = [next(spare) if name is None else name for name in kept]
    return chance_outcome(position, [*order, *spare])


class Pair(NamedTuple):
    """Where a move led on the old line and on the new. A refused move leaves `new` as it was."""

    seat: int | None  # None before the first move
    move: Move | None
    old: Node
    new: Node
    refusals: Sequence[Refusal] = ()


class Replay:
    """Plays the decisions of `way` on `timeline`, whose seed decides what the way does not."""

    def __init__(self, way: Sequence[Node], timeline: Timeline) -> None:
        self.way, self.timeline, self.draws = way, timeline, draws_of(way)
        # The nodes at which a seat decided, and the line's end.
        self.stops = [*(n for n in way[:-1] if n.position.actor is not CHANCE), way[-1]]
        self.redealt = False  # whether a shuffle of the old line could not be kept

    def _settled(self, node: Node, *, last: bool) -> Node:
        while (position := node.position).actor is CHANCE:
            key = position.chance_stream()
            old = self.draws.pop(key, None)
            if old is None and last and self.timeline.stops_at(node):
                break
            rng = stream(self.timeline.seed, *key)
            move = position.draw(rng)
            # An order is kept only for a pack of the same size: new cards must not all sink.
            if old and len(old.node.position.draw(rng).parts) == len(move.parts):
                move = fitted(position, old.names, move)
            elif old:
                self.redealt = True
            node = node.after(move)
        return node

    def pairs(self, start: Node) -> Iterator[Pair]:
        """The start, then a pair a move, up to the first move that is refused."""
        node = self._settled(start, last=len(self.stops) == 1)
        yield Pair(None, None, self.stops[0], node)
        made = (n.move for n in self.way[1:] if n.parent and n.parent.position.actor is not CHANCE)
        for before, after, old in zip(self.stops, self.stops[1:], made, strict=False):
            seat, position = before.position.actor, node.position
            if position.actor is None or position.actor == seat:
                move, refusals = position.judge(old)
            else:
                turn = f"It is {seat_name(position.actor)}'s turn, to {position.prompt()}."
                move, refusals = None, [Refusal(position.step_rule(), turn)]
            if refusals or move is None:
                yield Pair(seat, old, after, node, refusals)
                return
            node = self._settled(node.after(move), last=after is self.stops[-1])
            yield Pair(seat, old, after, node)
