"""The panel's way into a class room for its game."""

from collections.abc import Callable
from typing import Any

from explorer.engine import Game, Timeline
from explorer.ui.kit.dispatcher import Dispatcher
from explorer.ui.kit.surface import Surface
from explorer.ui.kit.templates import render
from explorer.ui.play.tools import Host

# Starts a room, or finds the one that is running, and returns the address of the teacher's page.
OpenRoom = Callable[[Game[Any], Callable[[Timeline], None]], str]


class RoomDoor(Dispatcher):
    """Nothing listens, and nothing is written, until its button is pressed."""

    def __init__(self, host: Host, open_room: OpenRoom) -> None:
        super().__init__("rx-room-door")
        self._host, self._open_room, self._address = host, open_room, ""
        self._text = Surface(self._act, "rx-door")
        self.children = [self._text]
        self._redraw()

    def _on_open(self, _: object) -> None:
        self._address = self._open_room(self._host.game, self._host.start)

    def _draw(self) -> None:
        """`_finish` draws it all, with the notice."""

    def _finish(self) -> None:
        problem = self._notice.text if self._notice else ""
        title = self._host.game.title
        self._text.html = render("room-door", title=title, address=self._address, problem=problem)
