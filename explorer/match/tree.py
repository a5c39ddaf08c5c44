"""The tree of lines as a screen's viewer knows it, and what a click on it does."""

from explorer.analysis.trees.tree import Twig, played_tree
from explorer.charts.chart import Chart
from explorer.charts.trees import played_chart
from explorer.match.screen import Screen


class PlayedTree:
    def __init__(self) -> None:
        self._twigs: list[Twig] = []
        self._refused: tuple[object, Chart] = (None, Chart(""))

    def hide(self) -> None:
        """Drop the clicks that come after the chart has gone."""
        self._twigs = []

    def chart(self, screen: Screen, *, best: bool) -> Chart:
        timeline = screen.match.timeline
        key = timeline.node, screen.viewer
        if best and self._refused[0] == key:  # finding that out takes up to a second
            return self._refused[1]
        try:
            root = played_tree(timeline, screen.viewer, screen.opened, best=best)
        except ValueError as error:
            if not best:
                raise
            self._refused = key, Chart.message("Best play can't be worked out", str(error))
            return self._refused[1]
        self._twigs = list(root.walk())
        drawn = screen.seen.scene.moves  # as the cards on the table read
        for twig in self._twigs:
            if twig.move and twig.label == twig.move and (label := drawn.get(twig.move)):
                twig.label = f"{twig.move.kind} {label}"
        return played_chart(root)

    def tap(self, screen: Screen, number: int) -> None:
        """Go to a played node, or open or close one that lies ahead."""
        for twig in self._twigs[number : number + 1]:
            if twig.node:
                screen.match.timeline.jump(twig.node)
                screen.jumped()
            else:
                screen.opened ^= {twig.key}
