"""A screen: who looks at a match, which instant is shown, and what they have picked."""

from explorer.engine import CHANCE, SPECTATOR, Timeline
from explorer.engine.play.sample_games import has_secrets
from explorer.engine.table.seats import valid_viewer
from explorer.match.choices import naming
from explorer.match.instants import Instant, instants_to
from explorer.match.match import Match
from explorer.match.seen import Seen

FRAME_PAUSE, MOVE_PAUSE = 1400, 650  # milliseconds


class Screen:
    """Call its methods, then draw `seen`. With no `seen_by`, it follows the people's turns."""

    def __init__(self, match: Match, seen_by: int | str | None = None) -> None:
        self.match, self.game, self._timeline = match, match.game, match.timeline
        self.flowing = bool(match.people)  # frames and bots' turns follow by themselves
        self.autoplay = False
        self.focus: str | None = None
        self.serial = 0  # changes with the instant shown, so that late clicks can be dropped
        self._node, self._behind = match.timeline.node, 0
        self.look(seen_by)

    def moved_to(self, timeline: Timeline) -> "Screen":
        """A paused screen on another timeline, with the same seats and viewer if they fit it."""
        same = (timeline.game.id, timeline.game.players) == (self.game.id, self.game.players)
        bots, seen_by = (self.match.bots, self.seen_by) if same else (None, None)
        screen = Screen(Match(timeline, bots), seen_by)
        screen.flowing = False
        return screen

    # What is shown

    @property
    def behind(self) -> int:
        """Frames between what is shown and the cursor, which a cell or another screen may move."""
        if self._node is not self._timeline.node:
            self._arrive(flowing=False)
        return self._behind

    def _instants(self) -> list[Instant]:
        return instants_to(self._timeline, self._timeline.node)

    @property
    def instant(self) -> Instant:
        return self._instants()[-1 - self.behind]

    @property
    def viewer(self) -> int:
        people, position = self.match.people, self.instant.position
        if self.seen_by is not None:
            return self.seen_by
        if len(people) == 1:
            return people[0]
        if position.actor is not None and position.actor in people and not has_secrets(position):
            return position.actor
        return SPECTATOR if self._uncovered is None else self._uncovered

    @property
    def seen(self) -> Seen:
        return Seen(self._timeline, self.viewer, self.instant)

    @property
    def pause(self) -> int:
        """Milliseconds until the game should go on by itself; 0 if it waits for a person."""
        if self.behind and (self.flowing or self.autoplay):
            return FRAME_PAUSE
        if self._timeline.actor is None:
            return 0
        return MOVE_PAUSE if self.autoplay or (self.flowing and self.match.bots_turn) else 0

    # Who looks, and at what

    def look(self, viewer: int | str | None) -> None:
        self.seen_by = None if viewer is None else valid_viewer(viewer, self.game.players)
        self._uncovered: int | None = None
        self.picked: tuple[str, ...] = ()
        self.opened: set[str] = set()  # twigs of the tree

    def uncover(self) -> None:
        """Show the hand of the seat to move, until its turn is over."""
        self.look(None)
        self._uncovered = self._timeline.actor

    def narrow(self, parts: tuple[str, ...]) -> None:
        """Offer only the moves that name all these parts."""
        self.picked = parts
        if parts and parts[-1] in self.seen.zones:
            self.focus = parts[-1]

    def pick(self, part: str) -> None:
        """Narrow the moves to those that name a part, and play the move if only one is left."""
        seen = self.seen
        if part in seen.zones:
            self.focus = part
        for picked in () if part in self.picked else ((*self.picked, part), (part,)):
            if moves := naming(seen.candidates, picked):
                self.picked = picked
                if len(moves) == 1:
                    self.play(moves[0])
                return
        self.picked = ()

    # Changing the match

    def _arrive(self, behind: int = 0, *, flowing: bool) -> None:
        self._node, self._behind, self.flowing = self._timeline.node, behind, flowing
        self.picked, self.opened, self.serial = (), set(), self.serial + 1
        if self._timeline.actor != self._uncovered:
            self._uncovered = None
        if self._timeline.actor is None and not behind:
            self.autoplay = False

    def _moved(self, flowing: bool = True) -> None:
        self._arrive(len(self._instants()) - 1, flowing=flowing and bool(self.match.people))

    def jumped(self, *, flowing: bool = False) -> None:
        """Show where this screen has just put the cursor, without the frames on the way."""
        self.autoplay = False
        self._arrive(flowing=flowing and bool(self.match.people))

    def play(self, move: str) -> None:
        if self.behind:
            raise ValueError("Step on to the next decision first.")
        self.match.play(self.seen.mover, move)
        self._moved()

    def play_defaults(self) -> None:
        """Take the game's suggested move for as long as it has one for this seat."""
        seat = self._timeline.actor
        while not self.behind and self._timeline.actor == seat and (move := self.seen.default):
            self.play(move)

    def bot_move(self) -> None:
        """Show the next frame, or else let a bot or the seed decide."""
        if self.behind:
            self._arrive(self.behind - 1, flowing=self.flowing)
            return
        asked = not self.match.bots_turn
        self.match.bot_move()
        self._moved(self.flowing or asked)

    def tick(self) -> None:
        if self.autoplay and not self.behind and self._timeline.forward():
            self._moved()
        elif self.pause:
            self.bot_move()

    def step(self, steps: int) -> None:
        """Step through frames and decisions. Past the end of the line, a bot's turn is played."""
        self.autoplay, timeline = False, self._timeline
        for _ in range(abs(steps)):
            if steps < 0 and self.behind < len(self._instants()) - 1:
                self._arrive(self.behind + 1, flowing=False)
            elif steps < 0:
                timeline.back()
                self._arrive(flowing=False)
            elif not self.behind and timeline.forward():
                self._moved(flowing=False)
            elif self.behind or self.match.bots_turn or timeline.actor is CHANCE:
                self.bot_move()
        # Stepping on at the head of the game lets the bots carry on from there.
        at_head = steps > 0 and not self.behind and timeline.node.last is None
        self.flowing = at_head and bool(self.match.people)

    def go(self, step: int) -> None:
        line = self._timeline.line()
        self._timeline.jump(line[min(step, len(line) - 1)])
        self.jumped()

    def undo(self) -> None:
        self.match.undo()
        self.jumped()

    def reroll(self) -> None:
        self.match.reroll()
        self._moved()

    def choose_chance(self) -> None:
        self.match.choose_chance(self.viewer)
        self.jumped()
