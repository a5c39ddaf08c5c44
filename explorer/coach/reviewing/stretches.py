"""A finished line, cut into stretches by what changed a seat's prospects in each.

A move that the bots would make changes nothing on average, so it need not end a stretch. That keeps
the stretches few, and the intervals of their sums narrow.
"""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from explorer.analysis.what_if.replay import way_to
from explorer.bots.learned.effects import hides_nothing
from explorer.engine import CHANCE, Move, View
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position
from explorer.engine.play.sample_games import has_secret_moves
from explorer.engine.rules.streams import stream

LINES = 24  # that are tried, to explain the others' moves by their cards

IsUsual = Callable[[View[Any], Move], bool]  # whether the mover's bot would make a move


class Cause(Enum):
    LUCK = auto()
    OWN = auto()
    OTHERS = auto()
    MIXED = auto()  # the others' play and luck, which the seat can't tell apart


class Point(NamedTuple):
    """A decision or the end, or the instant after `move` is made there. No node is the set-up."""

    node: Node | None
    move: Move | None = None


class Stretch(NamedTuple):
    cause: Cause
    first: Point
    last: Point


def _has_secret(position: Position, seat: int) -> bool:
    zones = View[Any](position, seat).zones.values()
    return has_secret_moves(position) or not all(card.face for cards in zones for card in cards)


def _usual_replies(end: Node, seat: int, is_usual: IsUsual) -> set[int]:
    """The others' decisions that are usual in some game that looks the same to the seat.

    Their real cards are never read, so only what the seat has seen by the end can count.
    """
    view, usual = View[Any](end.position, seat), set[int]()
    replies = sum(mover != seat for mover, _ in view.history)
    with suppress(ValueError):  # no whole line was found
        for number in range(LINES):
            if len(usual) == replies:
                break
            position = view.game.opening()
            for move in view._any_line(stream(0, "replies", number)):
                mover, decision = position.actor, position.decisions
                is_new = mover not in (CHANCE, seat) and decision not in usual
                if is_new and is_usual(View(position, mover or 0), move):
                    usual.add(decision)
                position.apply(move)
    return usual


def stretches(end: Node, seat: int, is_usual: IsUsual) -> list[Stretch]:
    """From the set-up to the end. Each starts where the one before stops."""
    way, is_open = way_to(end), hides_nothing(end.position.game)
    replies = set() if is_open else _usual_replies(end, seat, is_usual)
    stops = [place for place, node in enumerate(way) if node.position.actor is not CHANCE]
    cuts = [(Cause.LUCK, Point(way[stops[0]]))] * bool(stops[0])
    hidden_draws = (
        place
        for place, (node, later) in enumerate(pairwise(way))
        if node.position.actor is CHANCE and later.move and later.move.secret
    )
    first_hidden_draw = next(hidden_draws, len(way))
    mixed = False
    for here, there in pairwise(stops):
        node, move = way[here], way[here + 1].move
        assert move is not None
        position, mover = node.position, node.position.actor or 0
        mixed &= move.secret  # an odd secret move comes out as its round of secret moves ends
        if mover != seat and not is_open:
            mixed |= position.decisions not in replies
        elif not is_usual(View(position, mover), move):
            cuts.append((Cause.OWN if mover == seat else Cause.OTHERS, Point(node, move)))
        secret = _has_secret(position, seat)
        if there > here + 1 or (secret and here > first_hidden_draw):
            cuts.append((Cause.MIXED if mixed else Cause.LUCK, Point(way[there])))
        elif mixed or secret:
            cuts.append((Cause.OTHERS, Point(way[there])))
    runs = [[*run][-1] for _, run in groupby(cuts, lambda cut: cut[0])]
    points = [Point(None), *(last for _, last in runs[:-1]), Point(end)]
    causes = [cause for cause, _ in runs] or [Cause.OWN]
    return [Stretch(cause, *ends) for cause, ends in zip(causes, pairwise(points), strict=True)]
