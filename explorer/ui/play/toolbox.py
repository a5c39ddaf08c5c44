"""The tools that are open in a panel. None outlives the viewer or the game that it was made for."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from explorer.charts.chart import Chart
from explorer.engine import Bot, Game
from explorer.engine.play.node import Node
from explorer.match.screen import Screen
from explorer.ui.kit.surface import Act
from explorer.ui.kit.widgets import box, button, close_all, show
from explorer.ui.play.tools import Host, Tool, for_the_game

TEACH, WHY, HINT, REVIEW = "Teach me", "Why?", "Hint", "Review my game"


class OpenTool(NamedTuple):
    widget: Any
    frame: Any
    made_for: object
    game: Game[Any]
    line: Sequence[Node]


class Toolbox:
    """A large tool is a stage of the panel, and goes on working while another stage is shown."""

    def __init__(
        self, tools: Sequence[Tool], act: Act, download: Callable[[str, str | bytes], None]
    ) -> None:
        self.tools = {tool.name: tool for tool in tools}
        self.open: dict[str, OpenTool] = {}
        self.large, self.small = box("rx-tool-stages"), box("rx-tool-cards")
        self.left = ""  # the large tool that last showed something on the table
        self._act, self._download = act, download

    def offers(self, name: str, screen: Screen) -> bool:
        return name in self.tools and self.tools[name].fits(screen.game)

    def listed(self, screen: Screen) -> list[Tool]:
        return [tool for tool in self.tools.values() if tool.listed and tool.fits(screen.game)]

    def start(
        self, name: str, screen: Screen, value: str, chart: Chart, assuming: str | Bot | None
    ) -> None:
        """Open a tool. A large one that is open stays, unless it is of another game or line."""
        tool, timeline = self.tools[name], screen.match.timeline
        line = timeline.line()
        old = None if tool.small else self.open.get(name)
        same = old and old.game is screen.game
        if old and same and (tool.lasts is for_the_game or old.line[-1] is line[-1]):
            return
        seats, seen = screen.match.seats, screen.seen
        coach = None if screen.game.bots() else screen.match.learned
        requests = self._download, self._act, name
        widget = tool.make(Host(timeline, seen, seats, coach, value, chart, assuming, *requests))
        for other in [n for n in self.open if n == name or (tool.small and self.tools[n].small)]:
            self.close(other)
        frame = box("rx-tool", widget)
        if tool.small:
            shut = button("✕", "Close", lambda: self._act("close_tool", name))
            frame.children = [widget, shut]
        self.open[name] = OpenTool(widget, frame, tool.lasts(screen), screen.game, line)

    def close(self, name: str) -> None:
        if opened := self.open.pop(name, None):
            self._place()
            opened.widget.close()
            close_all([opened.frame])

    def close_all(self) -> None:
        for name in list(self.open):
            self.close(name)

    def carry_over(self, name: str, screen: Screen) -> None:
        """A tool that puts a game on the table stays, with its results, to be gone back to."""
        if name in self.open and self.tools[name].lasts is for_the_game:
            self.open[name] = self.open[name]._replace(made_for=screen.game)

    def expire(self, screen: Screen, home: Screen | None = None) -> None:
        """`home` is the real game, while `screen` shows an example."""
        for name, opened in list(self.open.items()):
            lasts = self.tools[name].lasts
            if opened.made_for != lasts(home if home and lasts is for_the_game else screen):
                self.close(name)

    @property
    def has_card(self) -> bool:
        return any(self.tools[name].small for name in self.open)

    def _place(self) -> None:
        for slot, small in ((self.large, False), (self.small, True)):
            frames = (o.frame for name, o in self.open.items() if self.tools[name].small == small)
            slot.children = tuple(frames)

    def draw(self, stage: str, dark: bool) -> None:
        self._place()
        for name, opened in self.open.items():
            show(opened.frame, stage == ("Play" if self.tools[name].small else name))
            if set_theme := getattr(opened.widget, "set_theme", None):
                set_theme(dark)
