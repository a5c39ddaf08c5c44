"""One node of a timeline's tree: a position, how it was reached, and the notes on it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from explorer.engine.play.position import Position
from explorer.engine.rules.moves import Move
from explorer.engine.table.seats import (
    EVERYONE,
    ONLOOKERS,
    REFEREE,
    SPECTATOR,
    seat_name,
    valid_seat,
)

MAX_NOTE = 10_000


@dataclass(frozen=True)
class Note:
    """A remark on a step. `voice` is the seat that speaks; `audience` None means everyone."""

    text: str
    voice: int | None = None
    audience: tuple[int, ...] | None = None

    def heard_by(self, viewer: int) -> bool:
        return self.audience is None or viewer is REFEREE or viewer in self.audience

    def __str__(self) -> str:
        return self.text if self.voice is None else f"{seat_name(self.voice)}: {self.text}"


def make_note(text: str, voice: object, audience: object, players: int) -> Note:
    if not isinstance(text, str) or not text.strip() or len(text) > MAX_NOTE:
        raise ValueError(f"A note is text of 1 to {MAX_NOTE:,} characters.")
    speaker = None if voice is None else valid_seat(voice, players)
    several = isinstance(audience, Iterable) and not isinstance(audience, str)
    named: Any = audience if several else [audience]
    hearers = {valid_seat(each, players, (*ONLOOKERS, EVERYONE)) for each in named}
    if hearers & {EVERYONE, SPECTATOR}:  # what a spectator may read, all may
        return Note(text, speaker)
    return Note(text, speaker, tuple(sorted(hearers - {REFEREE})))


def checked_note(note: object, players: int) -> Note:
    if not isinstance(note, Note):
        raise ValueError("A step's notes come from .notes. To write a new one, use .note(text).")
    make_note(note.text, note.voice, note.audience or (), players)
    return note


class Node:
    """A position that never changes. `frames` are the marked instants on the way to it."""

    __slots__ = (
        *("children", "frames", "last", "move", "notes", "parent", "position"),
        *("refused", "rerolls"),
    )

    def __init__(self, position: Position, parent: "Node | None", move: Move | None) -> None:
        self.position, self.parent, self.move = position, parent, move
        self.frames: tuple[Position, ...] = ()
        self.children: tuple[Node, ...] = ()
        self.last: Node | None = None  # the child that `forward` goes to
        self.notes: tuple[Note, ...] = ()
        # Each move that a person tried here, and the rule that refused it. A move may name a
        # hidden card, so only a record holds these, and no viewer is shown them.
        self.refused: tuple[tuple[str, str], ...] = ()
        self.rerolls = 0

    def after(self, move: Move) -> "Node":
        """The child for a legal move: the one already there, or a new one, not yet attached."""
        for child in self.children:
            if child.move == move:
                return child
        frames: list[Position] = []
        child = Node(self.position.copy(), self, move)
        child.position.apply(move, frames)
        child.frames = tuple(frames)
        return child

    def upward(self) -> Iterator["Node"]:
        """This node, then each one above it."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def downward(self) -> Iterator["Node"]:
        """This node, then the whole branch of each child in turn."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def attach(self, upto: "Node | None" = None) -> None:
        """Make the way here, from `upto` or from the root, part of the tree and its live line."""
        for node in self.upward():
            if node is upto or node.parent is None:
                return
            if node not in node.parent.children:
                node.parent.children += (node,)
            node.parent.last = node
