"""The card that gives a hint for the move at hand."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from explorer.engine import REFEREE, Bot, View
from explorer.match.coaching import Hinting
from explorer.ui.kit.templates import render
from explorer.ui.reviewing.following import Following

if TYPE_CHECKING:
    from explorer.ui.play.tools import Host


class HintCard(Following):
    def __init__(
        self, view: View[Any], play: Callable[[str], None], bot: Bot | None = None
    ) -> None:
        hinting = Hinting(view, bot)
        super().__init__("rx-hint")
        self.hinting, self._play = hinting, play
        self.children = [self.sheet]
        self._follow(hinting)
        self._redraw()

    def _handler(self, action: str, value: Any) -> Any:
        if action == "play":  # which closes this card, so there is nothing to draw
            self._play(value)
            return None
        return super()._handler(action, value)

    def _draw(self) -> None:
        self.sheet.html = render("hint", hinting=self.hinting, problem=self.problem)


def hint_tool(host: "Host") -> HintCard:
    """The referee too is told only what the mover knows."""
    seen = host.seen
    if seen.is_frame:
        raise ValueError("Step on to the next decision first.")
    seat = (
        seen.actor
        if seen.mover is REFEREE and seen.actor is not None and seen.actor >= 0
        else seen.mover
    )
    return HintCard(host.timeline.view(seat), host.play, host.coach)
