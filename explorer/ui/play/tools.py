"""Tools: widgets that the play panel opens on its game, such as a tour, a review or a hint."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from explorer.charts.chart import Chart
from explorer.engine import Bot, Game, Timeline
from explorer.engine.play.node import Node
from explorer.match.screen import Screen
from explorer.match.seen import Seen
from explorer.ui.kit.surface import Act


@dataclass(frozen=True)
class Host:
    """What a tool is given: the game as it was at the click, and ways to ask things of the panel.

    A tool shows nothing that `viewer` can't know, and never moves the cursor of `timeline`.
    """

    timeline: Timeline
    seen: Seen
    seats: tuple[str | None, ...]  # each seat's bot by name, and None for a person
    coach: Bot | None  # that plays on for a hint or a review, if not the usual one
    value: str  # what the click carried
    chart: Chart  # the plot on screen
    assuming: str | Bot | None  # the bot that the odds on screen assume
    download: Callable[[str, str | bytes], None]
    _act: Act
    _name: str

    @property
    def game(self) -> Game[Any]:
        return self.timeline.game

    @property
    def viewer(self) -> int:
        return self.seen.viewer

    def go(self, step: int | Node) -> None:
        """Show a step of the line that the tool was opened on, or any node of the timeline."""
        self._act("tool_move", (self._name, step, None))

    def play(self, move: str, step: int | Node | None = None) -> None:
        """Make a move now, or as a branch from a step of that line."""
        self._act("tool_move", (self._name, step, move))

    def start(self, game: Game[Any] | Timeline) -> None:
        """Put another game on the table. The one that was there is kept."""
        self._act("tool_game", (self._name, game))

    def close(self) -> None:
        self._act("close_tool", self._name)


# How long a tool lives: it is closed as soon as one of these gives another value.


def for_the_game(screen: Screen) -> object:
    return screen.game


def for_the_viewer(screen: Screen) -> object:
    """In a game with no secrets, the viewer changes by itself at each turn."""
    return screen.sitting if screen.seen.has_secrets else screen


def for_the_line(screen: Screen) -> object:
    return for_the_viewer(screen), screen.match.timeline.line()[-1]


def for_the_step(screen: Screen) -> object:
    return screen.sitting, screen.serial


class Tool(NamedTuple):
    """`make` returns a widget at once, whose `close` ends its work."""

    name: str
    about: str
    make: Callable[[Host], Any]
    lasts: Callable[[Screen], object] = for_the_viewer
    small: bool = False  # it takes the place of the log, and any other that of the table
    listed: bool = False  # under Tools
    fits: Callable[[Game[Any]], bool] = lambda _: True
