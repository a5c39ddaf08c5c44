"""Branches leak: a card played on an abandoned line gives away a hand."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache

from explorer.engine import CHANCE, REFEREE, Card, Timeline, seat_name
from explorer.engine.adapted import Adapted
from explorer.engine.node import Node, Note
from explorer.engine.position import Position, observed
from explorer.engine.seats import sees
from explorer.engine.table import Act


class _Sights:
    """What a line has shown a viewer, each fact named so that two lines can be compared.

    A laid-out card is named by the place that its shuffle gave it. A held card is named by its
    hand as last filled, since a card seen after a draw may not have been there before it.
    """

    def __init__(self, position: Position, viewer: int) -> None:
        self.facts: set[Hashable] = set()
        self.own = {z for z, s in position.zones().items() if s.held and sees(viewer, s.audience)}
        self.places: dict[str, list[Hashable]] = {}
        self.filled: Counter[str] = Counter()
        self.gone: Counter[Hashable] = Counter()
        for act in reversed(list(position.acts(viewer))):
            self.follow(act)

    def follow(self, act: Act) -> None:
        verb, cards, _, zone, *details = act
        if verb in ("add", "shuffle"):
            for source in details[0] if verb == "shuffle" else ():
                self.places.get(source, []).clear()
            self.filled[zone] += 1
            if verb == "shuffle" or not details[0]:
                self.places[zone] = [(zone, self.filled[zone], i) for i in range(len(cards))]
            self.look(zone, cards, 0)
        elif verb == "see":
            self.look(zone, cards, details[0])
        elif verb in ("deal", "merge"):
            self.move(zone, cards, 0, details[0], None)
        elif verb in ("move", "pick"):
            self.move(zone, cards, *details[:3])
        elif verb == "claim" and zone not in self.own:
            self.facts.add((zone, self.filled[zone], details[0]))

    def look(self, zone: str, cards: Sequence[object], start: int | None) -> None:
        if zone in self.places:
            shown = zip(self.places[zone][start:], cards, strict=False)
            self.facts.update((at, card) for at, card in shown if at and isinstance(card, Card))
        elif zone not in self.own:
            for card, count in Counter(c for c in cards if isinstance(c, Card)).items():
                key = zone, self.filled[zone], card
                self.facts.update((key, copy) for copy in range(self.gone[key] + count))

    def move(
        self, zone: str, cards: Sequence[object], at: int, target: str, to: int | None
    ) -> None:
        self.look(zone, cards, at)
        self.filled[target] += 1
        if zone in self.places:
            moved = self.places[zone][at : at + len(cards)]
            del self.places[zone][at : at + len(cards)]
        else:
            self.gone.update((zone, self.filled[zone], card) for card in cards)
            # A card that arrives face up holds no secret, so it needs no name.
            moved = [
                None if isinstance(card, Card) else (target, self.filled[target], i)
                for i, card in enumerate(cards)
            ]
        if target in self.places:
            end = len(self.places[target]) if to is None else to
            self.places[target][end:end] = moved


@lru_cache(maxsize=32)
def _sights(position: Position, viewer: int) -> set[Hashable]:
    return _Sights(position, viewer).facts


def _shows_more(fork: Node, end: Node, cursor: Node, viewer: int) -> bool:
    """Whether the way from `fork` to `end` shows what is unseen both there and at `cursor`."""
    if viewer is REFEREE:
        return False
    if isinstance(fork.position.game, Adapted):  # no cards to follow: any secret may come out
        made = ((n.move, n.parent.position.actor) for n in fork.upward() if n.move and n.parent)
        return any(move.secret and actor != viewer for move, actor in made)
    shown = _sights(end.position, viewer) - _sights(cursor.position, viewer)
    return bool(shown and shown - _sights(fork.position, viewer))


def spoils(branch: Node, cursor: Node, viewer: int, *, whole: bool = True) -> bool:
    """Whether a branch, or just its first step, shows cards that are unseen at the cursor."""
    fork, waiting = branch.parent, [branch]
    while fork and waiting:
        node = waiting.pop()
        if whole and node.children:
            waiting += node.children
        elif _shows_more(fork, node, cursor, viewer):
            return True
    return False


def _end(node: Node) -> Node:
    while node.last:
        node = node.last
    return node


def _onward(node: Node) -> tuple[list[Node], list[Note]]:
    """A node's children, the live one first, and its notes. A whole shuffle counts as one step."""
    waiting, here = [node], node.position
    children, notes = list[Node](), list[Note]()
    while waiting:
        later = waiting.pop()
        there = later.position
        if later is node or (
            here.actor is there.actor is CHANCE and here.chance_stream() == there.chance_stream()
        ):
            notes += later.notes
            waiting += sorted(later.children, key=lambda child: child is not later.last)[::-1]
        else:
            children.append(later)
    return children, notes


def known_lines(timeline: Timeline, viewer: int) -> tuple[Timeline, int]:
    """A copy with only the branches and notes that `viewer` may have, and the branches left out.

    A branch stays if the current line, by its end, has shown all that the branch shows, and if
    the viewer can tell it from its neighbours. The copy's positions still hold every card.
    """
    end, left_out = _end(timeline.root), 0
    root = Node(timeline.root.position, None, None)
    waiting = [(timeline.root, root)]
    while waiting:
        node, copy = waiting.pop()
        looks: set[Hashable] = set()
        children, notes = _onward(node)
        for child in children:
            named = viewer is REFEREE or (child.move and not child.move.secret)
            look = child if named else observed(child.position, viewer, node.position)
            aside = child is not node.last and _end(child) is not _end(node)
            if look in looks or (aside and _shows_more(node, _end(child), end, viewer)):
                left_out += 1
                continue
            looks.add(look)
            twin = Node(child.position, copy, child.move)
            twin.frames = child.frames
            copy.children += (twin,)
            waiting.append((child, twin))
        copy.notes = tuple(note for note in notes if note.heard_by(viewer))
        copy.last = copy.children[0] if copy.children else None
    return Timeline(timeline.game, 0, chance=timeline.chance, root=root), left_out


def left_out_text(count: int, viewer: int) -> str:
    """What to tell the teacher about the branches that `known_lines` left out."""
    branches = "1 branch is" if count == 1 else f"{count} branches are"
    return f"{branches} left out, to keep what {seat_name(viewer)} never saw hidden." * bool(count)
