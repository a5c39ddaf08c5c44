"""One viewer's account of a whole game, for a page that is read with no match behind it."""

from collections.abc import Iterator
from typing import NamedTuple

from explorer.analysis.trees.spoilers import known_lines
from explorer.analysis.trees.tree import saved_tree
from explorer.charts.chart import Chart
from explorer.charts.trees import tree_chart
from explorer.engine import Timeline
from explorer.engine.play.node import Node
from explorer.match.instants import instants_to
from explorer.match.seen import Seen

MAX_INSTANTS = 3000
TREE = "Strong edges are saved lines: click to go there. Faint ones were legal, but not played."


class Entry(NamedTuple):
    seen: Seen
    step: int
    parent: int  # the entry before, by its place in the list; -1 at the start


class Account:
    """Every instant of the lines that `viewer` may have. `left_out` counts the other branches.

    Parents come before children in `entries`, and a node's first child before its others.
    """

    def __init__(self, timeline: Timeline, viewer: int) -> None:
        count = sum(timeline.stops_at(node) + len(node.frames) for node in timeline.root.downward())
        if count > MAX_INSTANTS:
            raise ValueError(
                f"With its branches this game has {count:,} steps, and a hand-out holds at most "
                f"{MAX_INSTANTS:,}. Export a shorter game."
            )
        known, self.left_out = known_lines(timeline, viewer)
        self._timeline, self._viewer = known, viewer
        self.entries: list[Entry] = []
        self._stops: list[Node] = []  # the latest stop at each entry
        self._places: dict[Node | None, int] = {}  # the first stop's entry at or after each node
        for node in known.root.downward():
            if known.stops_at(node) or not node.children:
                self._add(node)

    def _add(self, node: Node) -> None:
        *frames, stop = instants_to(self._timeline, node)
        earlier = stop.way[0].parent
        parent = self._places.get(earlier, -1)
        step = self.entries[parent].step + 1 if earlier else 0
        notes = tuple(note for passed in stop.way for note in passed.notes)
        for instant in (*(f._replace(notes=()) for f in frames), stop._replace(notes=notes)):
            self.entries.append(Entry(Seen(self._timeline, self._viewer, instant), step, parent))
            parent = len(self.entries) - 1
        # In a frame, the stop ahead would tell how a showdown ends.
        self._stops += [*[earlier or node] * len(frames), node]
        for passed in stop.way:
            self._places.setdefault(passed, parent)

    def tree(self, place: int) -> Chart:
        """The saved lines around an entry. A click's target is "at" and another entry's place."""
        self._timeline.node = self._stops[place]
        root = saved_tree(self._timeline, self._viewer)
        places, targets = self._places, dict[str, str]()
        for number, twig in enumerate(root.walk()):
            twig.closed = False
            targets[f"twig {number}"] = f"at {places[twig.node]}" if twig.node in places else ""
        chart = tree_chart(root, "The saved lines", TREE)
        chart.dots = [dot._replace(target=targets[dot.target]) for dot in chart.dots]
        chart.cells = [cell._replace(target=targets[cell.target]) for cell in chart.cells]
        return chart


def stops(timeline: Timeline, viewer: int) -> Iterator[Seen]:
    """The current line a step at a time, with no frames between the steps."""
    for node in timeline.line():
        instants = instants_to(timeline, node)
        yield Seen(timeline, viewer, instants[-1]._replace(before=instants[0].before))
