"""A story: one viewer's views along a line of play. Charts are drawn from it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from explorer.engine import REFEREE, Belief, Bot, Timeline, View
from explorer.engine.play.position import Position, events_since
from explorer.engine.table.seats import seat_name, valid_viewer


class Story:
    """The line up to the cursor, as `seat` saw it. `focus` is what the user last clicked.

    With `assuming`, a bot's name or function, its belief also reads the other seats' play.
    """

    def __init__(
        self,
        timeline: Timeline,
        seat: int | str,
        focus: str | None = None,
        now: Position | None = None,
        assuming: str | Bot | None = None,
    ) -> None:
        self.__timeline, self.__node = timeline, timeline.node
        self.__now = now or timeline.node.position
        self.seat, self.focus = valid_viewer(seat, timeline.game.players), focus
        self.view: View[Any] = View(self.__now, self.seat, lambda: self.__positions)
        self.assuming = assuming
        self.__belief: Belief | None = None

    def belief(self) -> Belief:
        """The viewer's belief now: from the rules alone, or under this story's assumption."""
        self.__belief = self.__belief or self.view.belief(self.assuming)
        return self.__belief

    @cached_property
    def __positions(self) -> list[Position]:
        return [*self.__timeline.positions_to(self.__node)[:-1], self.__now]

    @cached_property
    def views(self) -> Sequence[View[Any]]:
        """A view at each step so far; the index is the step's number."""
        return [*(View(position, self.seat) for position in self.__positions[:-1]), self.view]

    def this_round(self, most: int = 60) -> range:
        """The numbers of the current round's steps, up to the `most` latest."""
        first = last = len(self.__positions) - 1
        now = self.__now.round()
        while first > max(0, last + 1 - most) and self.__positions[first - 1].round() == now:
            first -= 1
        return range(first, last + 1)

    def happened(self, step: int) -> str:
        """What led to a step, in this viewer's words."""
        since = self.__positions[step - 1] if step else None
        return " ".join(map(str, events_since(self.__positions[step], self.seat, since)))

    def of(self, seat: int) -> "Story":
        """Another seat's story. Only the referee may ask."""
        if self.seat is not REFEREE and seat != self.seat:
            raise ValueError(f"{seat_name(self.seat)} can't know what {seat_name(seat)} knows.")
        story = Story(self.__timeline, seat, self.focus, self.__now, self.assuming)
        story.__node = self.__node
        return story
