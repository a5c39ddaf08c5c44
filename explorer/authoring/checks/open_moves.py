"""Finding a move that hides the card that it names but lacks secret=True, or has that in vain.

An ask or a bluff names a card too, but does not always move that card from the player's own.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from explorer.authoring.checks.faults import Fault, at
from explorer.authoring.checks.playouts import nodes_of
from explorer.authoring.checks.shortest import each
from explorer.engine import CHANCE, REFEREE, Card, Move, Timeline, seat_name
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position, after
from explorer.engine.play.table_position import TablePosition
from explorer.engine.rules.moves import flattened
from explorer.engine.table.seats import PUBLIC, sees
from explorer.system.source_lines import SourceLine
from explorer.text.wording import quoted

MOST_TRIED = 20  # other moves of the same kind


def no_open_secrets(played: Sequence[Timeline]) -> None:
    made = [(move, before, node) for t in played for move, before, node in _open_moves(t)]
    talk = {move.kind for move, before, node in made if not _spent(move, before, node.position)}

    def test(timeline: Timeline) -> None:
        for move, before, node in _open_moves(timeline):
            for card in () if move.kind in talk else _spent(move, before, node.position):
                blind = _blind_to(card, before, node.position)
                if blind and _is_chosen(card, move, before):
                    raise Fault(
                        f"A leak: the move {quoted(str(move))} tells {seat_name(blind[0])} of a "
                        "card that goes face down, since everyone is told each move. Add "
                        "secret=True to the Move. If the card is meant to be shown, reveal it, "
                        "as with s.table.move(..., show=EVERYONE).",
                        at(timeline, node),
                        SourceLine.defining(before.stack[-1][1]),
                    )

    each(test, played)


def no_shown_secrets(played: Sequence[Timeline]) -> None:
    """A card that is chosen in secret must not land face up while another seat has to choose."""

    def test(timeline: Timeline) -> None:
        for node in nodes_of(timeline):
            if (
                node.parent
                and node.move
                and (zone := _shown_in(node.move, node.parent.position, node.position))
            ):
                raise Fault(
                    f"A leak: the secret move {quoted(str(node.move))} puts its card in {zone!r},"
                    f" which everyone sees, while {seat_name(node.position.actor or 0)} has still "
                    "to choose. s.table.reveal(zone) leaves a zone open until s.table.cover(zone).",
                    at(timeline, node),
                )

    each(test, played)


def _shown_in(move: Move, before: Position, later: Position) -> str | None:
    """A zone that was made to hide the card, and no longer does."""
    is_sealing = move.secret and later.actor not in (None, CHANCE, before.actor)
    if before.actor is CHANCE or not (is_sealing and all(each.secret for each in later.legal())):
        return None
    moved = [act for act in later.known_to(REFEREE).acts(before) if act[0] == "move"]
    for _, (card,), mask, _, _, zone, *_ in moved[-1:]:  # the first that it made
        if card == move.card and mask == PUBLIC != later.zones()[zone].audience:
            return cast("str", zone)
    return None


def _open_moves(timeline: Timeline) -> Iterator[tuple[Move, TablePosition, Node]]:
    """The players' moves that have parts and are not secret."""
    for node in nodes_of(timeline):
        if node.parent and node.move and node.move.parts and not node.move.secret:
            before = node.parent.position
            if isinstance(before, TablePosition) and before.actor is not CHANCE:
                yield node.move, before, node


def _spent(move: Move, before: Position, later: Position) -> list[Card]:
    """The cards that a move names, and takes from where its player saw them."""
    assert before.actor is not None
    names, known = {*map(str, flattened(move.parts))}, before.known_to(before.actor)
    moved = (act for act in later.known_to(REFEREE).acts(before) if act[0] == "move")
    return [
        card
        for _, (card,), _, source, *_ in moved
        if card.face in names and any(card.face == own.face for own in known.cards(source))
    ]


def _blind_to(card: Card, before: Position, later: Position) -> list[int]:
    """The seats that the table never shows the card on the way."""
    masks = [act[2] for act in later.known_to(REFEREE).acts(before) if card in act[1]]
    return [seat for seat in range(before.game.players) if not any(sees(seat, m) for m in masks)]


def _is_chosen(card: Card, move: Move, before: Position) -> bool:
    """Whether each move of this kind spends a card that it names, and some spend another."""
    alike = [other for other in before.legal() if other.kind == move.kind and other.parts]
    tried = alike[:: 1 + len(alike) // MOST_TRIED]
    spent = [_spent(other, before, after(before, other)) for other in tried]
    others = (other for cards in spent for other in cards if other is not card)
    return all(spent) and any(other.back == card.back for other in others)
