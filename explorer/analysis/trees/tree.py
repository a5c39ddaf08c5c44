"""State trees small enough to read: the lines played and a look ahead, or a whole small game."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from explorer.analysis.statistics.estimates import wilson
from explorer.analysis.trees.folds import WIDEST, folds
from explorer.analysis.trees.lookahead import SEED, Prospect
from explorer.analysis.trees.solved_tree import mark_best
from explorer.analysis.trees.spoilers import spoils
from explorer.engine import CHANCE, REFEREE, Game, Move, Timeline, View, seat_name
from explorer.engine.narration.redaction import hidden_from
from explorer.engine.play.move_parts import spelled
from explorer.engine.play.node import Node, Note
from explorer.engine.play.position import Position, after, observed
from explorer.engine.play.sample_games import has_secrets
from explorer.text.wording import counted

FORKS = 2  # forks shown above the cursor
MAX_WHOLE = 150


@dataclass
class Twig:
    """A node to draw. A click jumps to `node` if it has one, else opens or closes `key`."""

    key: str
    label: str
    kind: str  # "played", "ahead", "fold" or "spoiler"
    actor: int | None = None
    tip: str = ""
    node: Node | None = None
    cursor: bool = False
    on_line: bool = False
    closed: bool = False  # it has children that are not shown
    mover: str = ""  # "Blue: ", before a move that was played
    ending: str = ""  # the final scores
    result: str = ""  # who wins there
    alike: int = 1  # positions that the viewer can't tell apart here
    information_set: Hashable = None
    move: Move | None = None  # the one move that leads here
    position: Position | None = None  # where its children are the moves from one position
    solution: str = ""  # under best play: what this position is worth, in a sentence
    worth: str = ""  # what its move is worth
    best: bool = False
    notes: tuple[Note, ...] = ()  # those that the viewer may read
    children: list["Twig"] = field(default_factory=list)

    def walk(self) -> Iterator["Twig"]:
        yield self
        for child in self.children:
            yield from child.walk()


def _twig(key: str, label: str, kind: str, position: Position, viewer: int) -> Twig:
    status = View(position, viewer).status
    words = spelled(label, position.game) if isinstance(label, Move) else label
    twig = Twig(key, words, kind, position.actor, f"{label}. {status}")
    if position.outcome:
        twig.ending = ", ".join(f"{score:g}" for score in position.scores())
        twig.result = status.rstrip(".")
        if position.game.players <= 2 and not set(position.scores()) <= {0, 1}:
            twig.result += f" ({twig.ending})"
        twig.tip += f" Scores: {twig.ending}."
    return twig


class _Ahead:
    """Grows twigs for positions that have not been played."""

    def __init__(self, opened: Collection[str] | None) -> None:
        self.opened = opened  # None opens everything

    def is_open(self, key: str) -> bool:
        return self.opened is None or key in self.opened

    def grow(self, twig: Twig, prospect: Prospect, skip: Collection[str] = ()) -> None:
        moves = [move for move in prospect.moves if move not in skip]
        twig.position = prospect.position
        twig.children += self._level(twig.key, prospect, moves, 0)

    def _level(self, key: str, prospect: Prospect, moves: list[Move], depth: int) -> list[Twig]:
        if len(moves) <= WIDEST or self.opened is None:
            return [self._move(key, prospect, move) for move in moves]
        twigs = []
        for name, group in folds(moves, prospect.position.game, first=not depth).items():
            if len(group) == 1:
                twigs.append(self._move(key, prospect, group[0]))
                continue
            fold = Twig(f"{key}/{name}", f"{name} ({len(group)} moves)", "fold")
            fold.tip, fold.closed = f"{len(group)} moves, folded.", not self.is_open(fold.key)
            if not fold.closed:
                fold.children = self._level(fold.key, prospect, group, depth + 1)
                for child in fold.children:
                    child.label = child.label.removeprefix(f"{name} ")
            twigs.append(fold)
        return twigs

    def _move(self, key: str, prospect: Prospect, move: Move) -> Twig:
        key, odds = f"{key}/{move}", prospect.chances
        label = f"{move} ({odds[move]})" if odds else move
        results = prospect.after(move)
        if len(results) == 1:
            return replace(self._position(key, label, results[0][2], results[0][0]), move=move)
        words = label if odds else spelled(move, prospect.position.game)
        twig = Twig(key, words, "ahead", CHANCE, f"{label}. Hidden cards decide what is seen next.")
        twig.closed, twig.move = not self.is_open(key), move
        for i, (words, share, result) in enumerate([] if twig.closed else results[: WIDEST + 3]):
            chance, more = str(share), ""
            if not result.exact:
                n = sum(len(other.worlds) for _, _, other in results)
                low, high = wilson(float(share), n)
                chance = f"≈{float(share):.0%}"
                more = f" 95% interval {low:.0%} to {high:.0%}, from {n} worlds, seed {SEED}."
            name = f"{chance}: {words.rstrip('.')}"
            twig.children.append(self._position(f"{key}/{i}", name, result, more))
        return twig

    def _position(self, key: str, label: str, prospect: Prospect, words: str) -> Twig:
        position = prospect.position
        twig = _twig(key, label, "ahead", position, prospect.viewer)
        twig.tip = f"{twig.tip} {words}".strip()
        mark_alike(twig, prospect)
        if self.is_open(key):
            self.grow(twig, prospect)
        else:
            twig.closed = position.actor is not None and (
                position.actor is not CHANCE or bool(prospect.moves)
            )
        return twig


def mark_alike(twig: Twig, prospect: Prospect) -> None:
    position = prospect.position
    if prospect.viewer is REFEREE:
        if position.actor is not None and position.actor >= 0 and has_secrets(position):
            twig.information_set = position.actor, observed(position, position.actor)
    elif not prospect.exact:
        twig.alike = 0
        twig.tip += " It stands for many positions that look the same from here."
    elif len(prospect.worlds) > 1:
        twig.alike = len(prospect.worlds)
        twig.tip += f" It stands for {twig.alike} positions that look the same from here."


def _fits(opening: Position) -> bool:
    """Whether few enough positions follow. Counting them is far quicker than describing them."""
    waiting, count = [opening], 0
    while waiting:
        position = waiting.pop()
        count += len(moves := position.legal())
        if count > MAX_WHOLE:
            return False
        waiting += (after(position, move) for move in moves)
    return True


def whole_tree(game: Game[Any], *, best: bool = False) -> Twig:
    """Every position of a small game, from before the deal. A ValueError if there are too many."""
    opening = game.opening()
    if not _fits(opening):
        raise ValueError(f"The tree has more than {MAX_WHOLE} positions: too many to draw.")
    root = _twig("", "start", "ahead", opening, REFEREE)
    _Ahead(None).grow(root, Prospect([(opening, Fraction(1))], REFEREE))
    if best:
        mark_best(root, View(opening, REFEREE), mix=has_secrets(opening))
    return root


class _Played:
    """Grows twigs for a timeline's nodes, folding each run without a fork into one edge."""

    def __init__(self, timeline: Timeline, viewer: int, opened: Collection[str] | None) -> None:
        self.timeline, self.viewer, self.opened = timeline, viewer, opened
        self.cursor = timeline.node

    def label(self, node: Node, since: Node) -> str:
        steps = node.position.decisions - since.position.decisions
        if steps > 1:
            return counted(steps, "move")
        first = next(n for n in node.upward() if n.parent is since)
        actor, move = since.position.actor, first.move
        if move is None or (actor is CHANCE and (move.secret or steps)):
            return str(move) if self.viewer is REFEREE and len(move or "") < 20 else "deal"
        if actor is CHANCE and since.position.known_to(self.viewer).sees_odds():
            return f"{move} ({since.position.chances()[move]})"
        if hidden_from(move, actor, self.viewer):
            return f"{move.kind}, face down" if move.card else "a secret move"
        return move

    def after(self, key: str, node: Node, since: Node) -> Twig:
        twig, actor = self.twig(key, node, self.label(node, since)), since.position.actor
        one = node.position.decisions - since.position.decisions == 1
        if one and actor is not None and actor is not CHANCE:
            twig.mover = f"{seat_name(actor)}: "
        return twig

    def twig(self, key: str, node: Node, label: str) -> Twig:
        twig = _twig(key, label, "played", node.position, self.viewer)
        twig.node, twig.cursor = node, node is self.cursor
        twig.notes = self.heard([node])
        return twig

    def heard(self, nodes: Iterable[Node]) -> tuple[Note, ...]:
        return tuple(note for node in nodes for note in node.notes if note.heard_by(self.viewer))

    def branch(self, key: str, first: Node, fork: Node, *, on_line: bool = False) -> Twig:
        """A line that leaves the way to the cursor: its first stop, and where it ends."""
        key = f"{key}/{fork.position.decisions}.{fork.children.index(first)}"
        node = first if self.timeline.stops_at(first) else self.timeline.stop_after(first) or first
        folded = self.opened is not None and key not in self.opened
        if folded and spoils(first, self.cursor, self.viewer, whole=not on_line):
            if on_line:
                tip = "The next move of this line. Click to go there."
                return Twig(key, "next move", "played", tip=tip, node=node, on_line=True)
            tip = "Warning: this branch shows cards that are hidden here. Click to unfold it."
            return Twig(key, "⚠ shows cards", "spoiler", tip=tip, closed=True)
        twig, end = self.after(key, node, fork), node
        while len(end.children) == 1:
            end = end.children[0]
        if end is not node and end.position.decisions > node.position.decisions:
            steps = counted(end.position.decisions - node.position.decisions, "move")
            if on_line:  # where this line leads is not given away
                later = Twig(f"{key}/end", steps, "played", tip=f"{steps} later.", node=end)
            else:
                later = self.twig(f"{key}/end", end, steps)
            later.closed, later.on_line = bool(end.children), on_line
            twig.children.append(later)
        twig.closed, twig.on_line = bool(node.children) and not twig.children, on_line
        if not on_line and self.opened is not None:  # a folded edge carries its steps' notes
            twig.notes = self.heard(
                n for n in first.downward() if not twig.children or n is not end
            )
        return twig

    def grow(self, ahead: bool) -> Twig:
        above = list(self.cursor.upward())
        before = self.timeline.stop_before(self.cursor)
        forks = [node for node in above[1:] if len(node.children) > 1][:FORKS]
        start = next((n for n in reversed(above) if self.timeline.stops_at(n)), self.cursor)
        shown = {self.cursor, before, start, *forks}
        way = [(node, above[i - 1]) for i, node in enumerate(above) if node in shown][::-1]
        root = twig = self.twig("", way[0][0], "start")
        for i, (node, onward) in enumerate(way[:-1]):
            later = way[i + 1][0]
            twig.on_line, next_twig = True, self.after("", later, node)
            if ahead:  # a hand-out shows each note at its step
                next_twig.notes = self.heard(above[above.index(later) : above.index(node)][::-1])
            others = [child for child in node.children if child is not onward][-WIDEST:]
            twig.children = [next_twig, *(self.branch("~", child, node) for child in others)]
            twig = next_twig
        twig.on_line, cursor = True, self.cursor
        tried = cursor.children[-WIDEST:]
        twig.children = [self.branch("~", c, cursor, on_line=c is cursor.last) for c in tried]
        for child, drawn in zip(tried, twig.children, strict=True):
            if drawn.actor is not None or drawn.ending:  # the others are not named
                drawn.move = child.move
        if not ahead:
            return root
        prospect = Prospect.of(self.timeline.view(self.viewer))
        mark_alike(twig, prospect)
        named = [child.move for child in twig.children if child.move]
        _Ahead(self.opened).grow(twig, prospect, named)
        return root


def played_tree(
    timeline: Timeline, viewer: int, opened: Collection[str] = (), *, best: bool = False
) -> Twig:
    """The lines played and the moves ahead of the cursor, as `viewer` may know them."""
    root = _Played(timeline, viewer, opened).grow(ahead=True)
    if best:
        mark_best(root, timeline.view(viewer))
    return root


def saved_tree(timeline: Timeline, viewer: int) -> Twig:
    """The lines played, none folded, and the viewer's other legal moves. It looks no further."""
    root = _Played(timeline, viewer, None).grow(ahead=False)
    here = next(twig for twig in root.walk() if twig.cursor)
    tried, view = timeline.branches(), timeline.view(viewer)
    others = [] if view.actor is CHANCE else [move for move in view.legal() if move not in tried]
    if len(others) + len(here.children) > WIDEST:
        tip = ", ".join(others[:40]) + " …" * (len(others) > 40)
        here.children += [Twig("", counted(len(others), "other move"), "fold", tip=tip)] * bool(
            others
        )
    else:
        here.children += [Twig("", m, "ahead", tip=f"{m}: legal, but not played.") for m in others]
    return root
