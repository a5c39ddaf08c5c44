"""A timeline: a tree of every line played in one game, and a cursor on it."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, Any

from explorer.engine.belief import Belief
from explorer.engine.play.node import Node, Note, checked_note, make_note
from explorer.engine.play.play_out import Mover, play_out
from explorer.engine.play.position import Position, legal_move
from explorer.engine.play.record import record_text
from explorer.engine.play.stacking import stacked
from explorer.engine.play.table_position import TablePosition
from explorer.engine.play.view import View
from explorer.engine.rules.moves import Move, Refusal
from explorer.engine.rules.state import Outcome
from explorer.engine.rules.streams import stream
from explorer.engine.table.seats import CHANCE, EVERYONE, SPECTATOR, valid_viewer
from explorer.system.saving import JSON, write_whole
from explorer.text.wording import counted, quoted, unknown

if TYPE_CHECKING:
    from explorer.engine.play.game import Bot, Game


class Timeline:
    """The referee's handle on a game. It knows everything; hand `view(seat)` to anyone else."""

    def __init__(
        self,
        game: "Game[Any]",
        seed: int | None = None,
        *,
        deal: Mapping[str, Sequence[str]] | None = None,
        chance: str = "auto",
        root: Node | None = None,
    ) -> None:
        if chance not in ("auto", "manual"):
            raise unknown("chance mode", chance, ("auto", "manual"))
        if seed is not None and (not isinstance(seed, Integral) or isinstance(seed, bool)):
            raise ValueError(f"A seed is a whole number, not {quoted(seed)}.")
        self.game, self.chance = game, chance
        self.seed = secrets.randbelow(10**9) if seed is None else int(seed)
        self.seats: tuple[str | None, ...] | None = None  # bots' names; None for a person
        self.watchers: list[Callable[[], None]] = []  # called after every change
        self.root = self.node = root or Node(game.opening(), None, None)
        if root is None:
            node = self.root
            for move in () if deal is None else stacked(TablePosition(game), self.seed, deal):
                node = node.after(move)
            self._go(self._settled(node))

    def __repr__(self) -> str:
        moves = counted(self.node.position.decisions, "move")
        return f"<Timeline of {self.game.title} after {moves}. {self.view(SPECTATOR).status}>"

    def __getstate__(self) -> dict[str, Any]:
        """Flat, since pickle would recurse as deep as the game is long. Panels are left out."""
        number = {node: n for n, node in enumerate(self.root.downward())}
        links = ((n, n.parent and number[n.parent], n.last and number[n.last]) for n in number)
        steps = [(parent, n.move, n.notes, n.refused, n.rerolls, last) for n, parent, last in links]
        tree = self.root.position, steps, number[self.node]
        return {n: getattr(self, n) for n in ("game", "chance", "seed", "seats")} | {"tree": tree}

    def __setstate__(self, state: dict[str, Any]) -> None:
        opening, steps, cursor = state.pop("tree")
        nodes = [Node(opening, None, None)]
        for parent, move, *_ in steps[1:]:
            nodes.append(nodes[parent].after(move))
            nodes[parent].children += (nodes[-1],)
        for node, (_, _, notes, refused, rerolls, last) in zip(nodes, steps, strict=True):
            node.notes, node.refused, node.rerolls = notes, refused, rerolls
            node.last = last and nodes[last]
        vars(self).update(state, root=nodes[0], node=nodes[cursor], watchers=[])

    def _repr_html_(self) -> str:
        return self.view(SPECTATOR)._repr_html_()

    # The position at the cursor

    @property
    def actor(self) -> int | None:
        return self.node.position.actor

    @property
    def scores(self) -> list[float]:
        return list(self.node.position.scores())

    @property
    def outcome(self) -> Outcome | None:
        return self.node.position.outcome

    def legal(self) -> list[Move]:
        return list(self.node.position.legal())

    def chances(self) -> dict[str, Fraction]:
        """Each outcome's odds at a chance step; otherwise empty."""
        return self.node.position.chances()

    def why_not(self, move: object) -> list[Refusal]:
        return self.node.position.judge(move)[1]

    def view(self, seat: int | str) -> View[Any]:
        steps = partial(self.positions_to, self.node)
        return View(self.node.position, valid_viewer(seat, self.game.players), steps)

    def belief(self, seat: int | str, assuming: "str | Bot | None" = None) -> Belief:
        return self.view(seat).belief(assuming)

    # Moving

    def play(self, move: object) -> None:
        """Make a move, or choose a chance outcome. If it is refused, nothing changes."""
        before = self.node.position
        node = self.node.after(legal_move(before, move))
        mid_shuffle = self.actor is node.position.actor is CHANCE and (
            before.chance_stream() == node.position.chance_stream()
        )
        self._go(node if mid_shuffle else self._settled(node))

    def roll(self) -> None:
        """Leave this chance step, or the rest of this shuffle, to the seed."""
        if self.actor is not CHANCE:
            raise ValueError("It is not chance's turn, so there is nothing to roll.")
        self._go(self._settled(self._drawn(self.node)))

    def last_chance(self) -> Node | None:
        """Where the latest run of chance steps on this line began."""
        found = None
        for node in self.node.upward():
            if node.position.actor is CHANCE:
                found = node
            elif found:
                break
        return found

    def reroll(self) -> None:
        """Draw the latest run of chance steps afresh, as a new branch."""
        node = start = self.last_chance()
        if node is None or start is None:
            raise ValueError("Chance has decided nothing on this line.")
        while node.position.actor is CHANCE:
            node = self._drawn(node, "again", start.rerolls)
        start.rerolls += 1
        self.jump(node)

    def back(self) -> bool:
        """Go back one decision. False at the start."""
        node = self.stop_before(self.node)
        if node:
            self._go(node, self.node)
        return node is not None

    def forward(self) -> bool:
        """Redo one decision of the line last visited. False at its end."""
        node = self.stop_after(self.node)
        if node:
            self._go(node)
        return node is not None

    def jump(self, node: Node) -> None:
        """Put the cursor on a node of this timeline, such as one from `line()` or `node`."""
        if not isinstance(node, Node) or [*node.upward()][-1] is not self.root:
            raise ValueError("That is not a node of this timeline.")
        node.attach()
        self._go(node, node)

    def _go(self, node: Node, attached: Node | None = None) -> None:
        if attached is None:
            node.attach(self.node)
        self.node = node
        self._changed()

    def _changed(self) -> None:
        for watcher in tuple(self.watchers):
            watcher()

    def _drawn(self, node: Node, *salt: object) -> Node:
        position = node.position
        return node.after(position.draw(stream(self.seed, *position.chance_stream(), *salt)))

    def _settled(self, node: Node) -> Node:
        while not self.stops_at(node):
            node = node.last or self._drawn(node)
        return node

    # The tree

    def stops_at(self, node: Node) -> bool:
        return self.chance == "manual" or node.position.actor is not CHANCE

    def stop_before(self, node: Node) -> Node | None:
        return next((n for n in node.upward() if n is not node and self.stops_at(n)), None)

    def stop_after(self, node: Node) -> Node | None:
        later = node.last
        while later and not self.stops_at(later) and later.last:
            later = later.last
        return later

    def line(self, through: Node | None = None) -> list[Node]:
        """The stops from the start, through the cursor or another node, to that line's end."""
        here = through or self.node
        nodes = [node for node in here.upward() if node is here or self.stops_at(node)][::-1]
        while later := self.stop_after(nodes[-1]):
            nodes.append(later)
        return nodes

    def positions_to(self, node: Node) -> list[Position]:
        """The position at each step from the start to a node."""
        return [n.position for n in node.upward() if n is node or self.stops_at(n)][::-1]

    @property
    def history(self) -> list[Move]:
        """The moves to here; with manual chance, the outcomes too."""
        nodes = self.node.upward()
        return [n.move for n in nodes if n.move and n.parent and self.stops_at(n.parent)][::-1]

    def branches(self) -> list[Move]:
        """The moves that have been tried from here."""
        return [child.move for child in self.node.children if child.move]

    def note(
        self,
        text: str,
        *,
        voice: int | str | None = None,
        audience: int | str | Iterable[int | str] = EVERYONE,
    ) -> None:
        """Write a note on this step, perhaps in a seat's voice, or for some seats only."""
        self.node.notes += (make_note(text, voice, audience, self.game.players),)
        self._changed()

    def set_notes(self, notes: Iterable[Note], node: Node | None = None) -> None:
        """Replace the notes on this step, or on another node: to edit or delete some."""
        players = self.game.players
        (node or self.node).notes = tuple(checked_note(note, players) for note in notes)
        self._changed()

    @property
    def notes(self) -> list[Note]:
        return list(self.node.notes)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole timeline as a record. If that fails, an older file stays whole."""
        write_whole(path, record_text(self), JSON)


def play_out_on(timeline: Timeline, choose: Mover) -> Iterator[tuple[Position, Move]]:
    """`play_out` from a timeline's cursor, keeping every step."""

    def make(move: Move) -> Position:
        timeline.play(move)
        return timeline.node.position

    return play_out(timeline.node.position, choose, make=make)
