"""The tools of the play panel. Each is imported when it is first opened."""

from typing import Any

from explorer.ui.play.toolbox import TEACH
from explorer.ui.play.tools import Host, Tool, for_the_game


def _tour(host: Host) -> Any:
    from explorer.ui.touring.panel import TourPanel

    return TourPanel.of_game(host.game, close=host.close)


def _room(host: Host) -> Any:
    from explorer.api.rooms import room_for_panel
    from explorer.ui.play.room_door import RoomDoor

    return RoomDoor(host, room_for_panel)


TOOLS = (
    Tool(TEACH, "Learn this game by playing it.", _tour, for_the_game),
    Tool("Class room", "A whole class plays on their phones.", _room, for_the_game, listed=True),
)
