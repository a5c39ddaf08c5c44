"""The panel's estimates. They sharpen a slice at a time, between clicks, while they are shown."""

from explorer.analysis.what_if.move_values import MoveValues
from explorer.analysis.what_if.rollouts import Sharpening
from explorer.analysis.what_if.win_chances import WinChances
from explorer.engine import REFEREE, SPECTATOR, View, seat_name
from explorer.match.choices import naming
from explorer.match.sitting import Sitting

GAMES_A_MOVE, GAMES_A_STEP = 400, 200
SLICE = 0.2  # seconds: the longest that a click waits


class Estimates:
    def __init__(self) -> None:
        self.shown: Sharpening | None = None
        self.slices = 0
        self.first = 0  # the rank of the first move on the page
        self._held: Sharpening | None = None
        self._values: tuple[object, MoveValues] | None = None
        self._chances: tuple[object, WinChances] | None = None

    @property
    def paused(self) -> bool:
        """A pause holds the estimate that was shown. Any other starts by itself."""
        return self.shown is not None and self.shown is self._held

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._held = self.shown if paused else None

    @property
    def working(self) -> bool:
        return self.shown is not None and not self.shown.done and not self.paused

    def sharpen(self) -> None:
        self.slices += 1
        if self.shown is not None and self.working:
            self.paused = True  # and so it stays, if a bot or a rule raises
            self.shown.sharpen(SLICE)
            self.paused = False

    def move_values(self, sitting: Sitting, bots: str) -> MoveValues:
        """The values of the moves on offer. Picking a part of a move narrows them down."""
        view = sitting.hand_view
        if view.actor is None:
            raise ValueError("Step to a decision to see what each move is worth.")
        if view.seat is REFEREE and view.actor >= 0:
            view = View(sitting.position, view.actor)
        key = sitting.timeline.node, view.seat, bots, sitting.picked
        if self._values is None or self._values[0] != key:
            if view.actor is not None and view.actor >= 0 and view.actor != view.seat:
                mover = seat_name(view.actor)
                raise ValueError(f"It is {mover}'s turn. Set Seen by to {mover} to see its moves.")
            moves = naming(view.legal(), sitting.picked) if sitting.picked else None
            self._values = key, MoveValues(view, GAMES_A_MOVE, bots, moves=moves or None)
            self.first = 0
        self.shown = values = self._values[1]
        return values

    def win_chances(self, sitting: Sitting, bots: str, *, whole: bool) -> WinChances:
        """The chances along the line; or, in a frame, only as far as the step before it."""
        viewer = sitting.viewer if sitting.position.zones() else SPECTATOR  # all know the same
        timeline, key = sitting.timeline, (sitting.timeline, viewer, bots)
        if self._chances is None or self._chances[0] != key:
            self._chances = key, WinChances(sitting.game, viewer, GAMES_A_STEP, bots)
        line = timeline.line()
        if sitting.behind and not whole:
            line = line[: line.index(timeline.node)]
        self.shown = chances = self._chances[1].follow(line)
        return chances
