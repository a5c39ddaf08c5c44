"""The clicks that open and close tools, and what a tool may ask of the panel."""

from typing import TYPE_CHECKING, Any

from explorer.engine import Game, Timeline
from explorer.engine.play.node import Node
from explorer.ui.kit.notice import Notice

if TYPE_CHECKING:
    from explorer.ui.play.layout import Layout


class ToolActions:
    def __init__(self, layout: "Layout") -> None:
        self._layout, self._box = layout, layout.toolbox

    def on_tool(self, name: str) -> None:
        self._layout.open_tool(name)

    def on_back_to_tool(self, name: str) -> None:
        if name in self._box.open:
            self._layout.stage, self._layout.drawer = name, ""

    def on_close_tool(self, name: str) -> None:
        self._box.close(name)

    def on_tool_move(self, order: tuple[str, int | Node | None, str | None]) -> None:
        name, step, move = order
        if name not in self._box.open:
            return
        screen, line = self._layout.screen, self._box.open[name].line
        if self._layout.stage == name:
            self._box.left = name
        self._layout.stage = "Play"
        if step is not None:
            screen.match.timeline.jump(step if isinstance(step, Node) else line[step])
            screen.jumped()
        if move is not None:
            screen.play(move)

    def on_tool_game(self, order: tuple[str, Game[Any] | Timeline]) -> Notice:
        layout, (name, game) = self._layout, order
        old = layout.home or layout.screen
        timeline = game if isinstance(game, Timeline) else game.start()
        screen = old.opening(timeline) if timeline.seats else old.moved_to(timeline)
        if not timeline.node.position.decisions:
            screen.jumped(flowing=True)
        layout.seat(screen)
        self._box.carry_over(name, screen)
        self._box.left = name
        return Notice("The game that was on the table is kept under Set up.")
