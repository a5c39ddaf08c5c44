"""Turning a list of moves into a few buttons."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from explorer.engine import Card, Move

FEW = 8


class MoveButton(NamedTuple):
    """A button that tries a move (`act` is "move") or narrows the list (`act` is "narrow")."""

    label: str
    act: str
    value: str
    legal: bool


class ButtonRow(NamedTuple):
    heading: str
    choices: list[MoveButton]


def _words(move: Move) -> list[str]:
    return [move.kind, *map(str, move.parts)]


def naming(moves: Sequence[Move], picked: Collection[str]) -> list[Move]:
    """The moves whose kind and parts include all that was picked."""
    return [move for move in moves if all(part in _words(move) for part in picked)]


def _row(moves: list[Move], legal: Collection[Move]) -> ButtonRow:
    words = [_words(move) for move in moves]
    regular = all(move == " ".join(w) for move, w in zip(moves, words, strict=True))
    shared = 0
    while all(len(w) > shared + 1 and w[shared] == words[0][shared] for w in words):
        shared += 1
    heading = " ".join(words[0][:shared])
    groups: dict[str, list[Move]] = {}
    for move, parts in zip(moves, words, strict=True):
        groups.setdefault(parts[shared], []).append(move)
    if len(moves) > FEW and len(groups) < len(moves):
        choices = [
            MoveButton(
                f"{name} …",
                "narrow",
                "\n".join((*words[0][:shared], name)),
                any(m in legal for m in group),
            )
            if len(group) > 1
            else MoveButton(
                str(group[0]).removeprefix(f"{heading} "), "move", group[0], group[0] in legal
            )
            for name, group in groups.items()
        ]
        return ButtonRow(heading, choices)
    if len(moves) > 1 and not regular and all(m.startswith(f"{m.kind} ") for m in moves):
        kind = moves[0].kind
        return ButtonRow(
            kind, [MoveButton(m.removeprefix(f"{kind} "), "move", m, m in legal) for m in moves]
        )
    if len(moves) == 1 or not regular:
        return ButtonRow("", [MoveButton(str(move), "move", move, move in legal) for move in moves])
    if legend := getattr((None, *moves[0].parts)[-1], "legend", ""):
        heading += f" ({legend})"
    labels = (" ".join(parts[shared:]) for parts in words)
    return ButtonRow(
        heading, [MoveButton(t, "move", m, m in legal) for t, m in zip(labels, moves, strict=True)]
    )


def _as_drawn(
    moves: list[Move], legal: Collection[Move], drawn: Mapping[str, str | None]
) -> ButtonRow:
    """Buttons for cards follow the cards on the table, and take the labels that it gives them."""
    if all(move in drawn and any(isinstance(p, Card) for p in move.parts) for move in moves):
        moves = sorted(moves, key=list(drawn).index)
    heading, choices = _row(moves, legal)
    if len(moves) == 1 and drawn.get(moves[0]):
        heading = moves[0].kind
    return ButtonRow(heading, [c._replace(label=drawn.get(c.value) or c.label) for c in choices])


def rows_of(
    candidates: Sequence[Move],
    legal: Sequence[Move],
    picked: Collection[str],
    drawn: Mapping[str, str | None] | None = None,
) -> list[ButtonRow]:
    """A row for each kind of move. Long rows fold, and so does a kind that is all illegal."""
    kinds: dict[str, list[Move]] = {}
    for move in naming(candidates, picked):
        kinds.setdefault(move.kind, []).append(move)
    allowed = set(legal)
    return [
        _as_drawn(moves, allowed, drawn or {})
        if picked or len(moves) < FEW // 2 or not allowed.isdisjoint(moves)
        else ButtonRow("", [MoveButton(f"{kind} …", "narrow", kind, False)])
        for kind, moves in kinds.items()
    ]
