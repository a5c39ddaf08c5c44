"""Branches leak: a card played on an abandoned line gives away a hand."""

from collections.abc import Hashable, Iterator

from explorer.engine import CHANCE, REFEREE, Timeline, seat_name
from explorer.engine.narration.redaction import hidden_from
from explorer.engine.play.node import Node, Note
from explorer.engine.play.position import observed

TAKE_BACK = 8  # moves. A line that was left further back than this was the game itself.


def _shows_more(fork: Node, end: Node, cursor: Node, viewer: int) -> bool:
    """Whether the way from `fork` to `end` shows what is unseen both there and at `cursor`."""
    known = end.position.known_to(viewer)
    return viewer is not REFEREE and known.shows_more_than(fork.position, cursor.position)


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


def _left_behind(end: Node) -> Iterator[tuple[Node, Node]]:
    """Each fork on the way to `end`, and the end of each line that was played there before."""
    for node in end.upward():
        if fork := node.parent:
            for older in fork.children[: fork.children.index(node)]:
                yield from ((fork, leaf) for leaf in older.downward() if not leaf.children)


def _main_end(timeline: Timeline, viewer: int) -> Node:
    """The end of the current line; or of the game that it branched from, if that would be lost."""
    end = _end(timeline.root)
    reached = end.position.decisions
    games = (
        leaf
        for fork, leaf in ([] if end.position.outcome else _left_behind(end))
        if leaf.position.decisions > reached + (0 if leaf.position.outcome else TAKE_BACK)
        and _shows_more(fork, leaf, end, viewer)
    )
    return max(games, key=lambda leaf: leaf.position.decisions, default=end)


def _onward(node: Node, main: set[Node]) -> tuple[list[Node], list[Note]]:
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
            waiting += sorted(later.children, key=lambda c: (c not in main, c is not later.last))[
                ::-1
            ]
        else:
            children.append(later)
    return children, notes


def known_lines(timeline: Timeline, viewer: int) -> tuple[Timeline, int]:
    """A copy with only the branches and notes that `viewer` may have, and the branches left out.

    A branch stays if the main line, by its end, has shown all that the branch shows, and if
    the viewer can tell it from its neighbours. The copy's positions still hold every card.
    """
    end, left_out = _main_end(timeline, viewer), 0
    main = set(end.upward())
    root = Node(timeline.root.position, None, None)
    waiting = [(timeline.root, root)]
    while waiting:
        node, copy = waiting.pop()
        looks: set[Hashable] = set()
        children, notes = _onward(node, main)
        for child in children:
            named = child.move and not hidden_from(child.move, None, viewer)
            look = child if named else observed(child.position, viewer, node.position)
            aside = child not in main and (
                node in main or (child is not node.last and _end(child) is not _end(node))
            )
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
