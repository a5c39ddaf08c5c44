"""The tools of the play panel. Each is imported when it is first opened."""

from typing import Any

from explorer.ui.play.toolbox import HINT, REVIEW, TEACH, WHY
from explorer.ui.play.tools import Host, Tool, for_the_game, for_the_line, for_the_step


def _tour(host: Host) -> Any:
    from explorer.ui.touring.panel import TourPanel

    return TourPanel.of_game(host.game, close=host.close)


def _why(host: Host) -> Any:
    from explorer.ui.reasons import Reasons

    story = host.seen.story(None, host.assuming)
    return Reasons(story, host.value, host.go, host.chart.answers.get(host.value))


def _review(host: Host) -> Any:
    from explorer.ui.reviewing import review_tool

    return review_tool(host)


def _hint(host: Host) -> Any:
    from explorer.ui.reviewing import hint_tool

    return hint_tool(host)


def _balance(host: Host) -> Any:
    from explorer.ui.design.balance import HostedBalance

    return HostedBalance(host)


def _print(host: Host) -> Any:
    from explorer.ui.printing.panel import PrintPanel

    return PrintPanel(host.game)


def _room(host: Host) -> Any:
    from explorer.api.rooms import room_for_panel
    from explorer.ui.play.room_door import RoomDoor

    return RoomDoor(host, room_for_panel)


TOOLS = (
    Tool(TEACH, "Learn this game by playing it.", _tour, for_the_game),
    Tool(WHY, "The reasons for a figure.", _why, for_the_line, small=True),
    Tool(HINT, "A good move, and why.", _hint, for_the_step, small=True),
    Tool(REVIEW, "Your gravest mistakes, and what luck did.", _review),
    Tool(
        "Balance",
        "What each card is worth, and what it should cost.",
        _balance,
        for_the_game,
        listed=True,
    ),
    Tool("Print", "Cards and a rulebook, to print and play.", _print, for_the_game, listed=True),
    Tool("Class room", "A whole class plays on their phones.", _room, for_the_game, listed=True),
)
