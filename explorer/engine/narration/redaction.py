"""The one place that decides what a viewer gets of a move, or of an act of the table."""

from collections.abc import Hashable

from explorer.engine.rules.moves import Move, flattened
from explorer.engine.table.cards import Card
from explorer.engine.table.seats import REFEREE, sees
from explorer.engine.table.table import Act


def hidden_from(move: Move, mover: int | None, viewer: int) -> bool:
    """A secret move is known only to its mover and to the referee."""
    return move.secret and viewer not in (mover, REFEREE)


def concealed(move: Move) -> Move:
    """A secret move as the other seats see it: with backs for its cards, or else not at all."""
    if move.kind == "chance":
        return Move("chance", text="face down")
    if move.card is None:
        return Move("secret", text="[secret move]")
    return Move(move.kind, *map(_face_down, move.parts))


def _face_down(part: Hashable) -> Hashable:
    if isinstance(part, Card):
        return f"[{part.back or '?'}]"
    if isinstance(part, tuple | frozenset) and any(isinstance(p, Card) for p in flattened(part)):
        backs = [str(_face_down(each)) for each in part]
        return " ".join(backs if isinstance(part, tuple) else sorted(backs))
    return part


def move_as_seen(move: Move, mover: int | None, viewer: int) -> Move:
    return concealed(move) if hidden_from(move, mover, viewer) else move


def act_as_seen(act: Act, viewer: int) -> Act | None:
    """An act with backs in place of the cards that `viewer` did not see. None for a secret look."""
    if sees(viewer, act[2]):
        return act
    if act[0] == "glance":
        return None
    return (act[0], tuple(card.back for card in act[1]), *act[2:])
