"""A screen: who looks at a match, which instant is shown, and what they have picked."""

from collections.abc import Sequence

from explorer.bots.lookup import bots_of
from explorer.coach.allowed import Refused
from explorer.engine import CHANCE, SPECTATOR, IllegalMove, Timeline
from explorer.engine.table.seats import ONLOOKERS, valid_viewer
from explorer.match.choices import naming, picked_words
from explorer.match.instants import Instant, instants_to
from explorer.match.match import Match
from explorer.match.privacy import all_know_the_same
from explorer.match.seen import Seen

FRAME_PAUSE, MOVE_PAUSE = 1400, 650  # milliseconds
LETTER_PAUSE, LONGEST_PAUSE = 60, 12_000  # a frame that scores stays until it can have been read


class Screen:
    """Call its methods, then draw `seen`.

    With no `seen_by` it is shared: it follows the people's turns, and a seat that is chosen with
    `look` is covered again when play passes to another person.
    """

    def __init__(self, match: Match, seen_by: int | str | None = None) -> None:
        self.match, self.game, self._timeline = match, match.game, match.timeline
        self.flowing = bool(match.people)  # frames and bots' turns follow by themselves
        self.autoplay = False  # bots play every seat
        self.held = False  # the flow was paused, and can be resumed
        self.serial = 0  # changes with the instant shown, so that late clicks can be dropped
        self._node, self._behind = match.timeline.node, 0
        self._shared = seen_by is None
        self._focus: tuple[object, str | None] = None, None
        self.look(seen_by)

    def moved_to(self, timeline: Timeline) -> "Screen":
        """A paused screen on this game under other rules, with the same seats if they fit it."""
        fits = timeline.game.players == self.game.players
        return self._beside(timeline, self.match.seats if fits else None)

    def opening(self, timeline: Timeline) -> "Screen":
        """A paused screen on a record, with the seats that it was saved with."""
        return self._beside(timeline, timeline.seats)

    def against_bots(self) -> "Screen":
        """This game, with the game's best bot in every seat but the first."""
        screen = Screen(Match(self._timeline, next(iter(bots_of(self.game)))))
        screen.serial = self.serial + 1
        return screen

    def _beside(self, timeline: Timeline, seats: Sequence[str | None] | None) -> "Screen":
        match = Match(timeline, self.match.players_of(timeline.game, seats) if seats else None)
        game = match.game.id == self.game.id
        same = game and (match.people, len(match.bots)) == (self.match.people, len(self.match.bots))
        screen = Screen(match, self.seen_by if same and not self._shared else None)
        if game and self.seen_by in ONLOOKERS:
            screen.look(self.seen_by)
        screen.flowing, screen.held = False, match.bots_turn and bool(match.people)
        return screen

    # What is shown

    @property
    def behind(self) -> int:
        """Frames between what is shown and the cursor, which a cell or another screen may move."""
        if self._node is not self._timeline.node:
            self._arrive(flowing=False)
            self._pass_on()
        return self._behind

    def _instants(self) -> list[Instant]:
        return instants_to(self._timeline, self._timeline.node)

    @property
    def instant(self) -> Instant:
        return self._instants()[-1 - self.behind]

    @property
    def viewer(self) -> int:
        people, position = self.match.people, self.instant.position  # which may cover a hand
        if self.seen_by is not None:
            return self.seen_by
        if len(people) == 1:
            return people[0]
        if position.actor is not None and position.actor in people and all_know_the_same(position):
            return position.actor
        return SPECTATOR if self._uncovered is None else self._uncovered

    @property
    def sitting(self) -> object:
        """Changes whenever someone else may be at the screen. Nothing of theirs may outlast it."""
        viewer, people, actor = self.viewer, self.match.people, self._timeline.actor
        waited_for = viewer is SPECTATOR and self.seen_by is None and actor in people
        return self, viewer, actor if waited_for else None

    @property
    def focus(self) -> str | None:
        """What this viewer last clicked, for the charts to follow."""
        return self._focus[1] if self._focus[0] == self.sitting else None

    @focus.setter
    def focus(self, name: str | None) -> None:
        self._focus = self.sitting, name

    @property
    def seen(self) -> Seen:
        return Seen(self._timeline, self.viewer, self.instant)

    @property
    def pause(self) -> int:
        """Milliseconds until the game should go on by itself; 0 if it waits for a person."""
        if self.behind and (self.flowing or self.autoplay):
            now, before = self.instant[:2]
            scored = before is not None and before.scores() != now.scores()
            letters = sum(len(event.text) for event in self.seen.fresh) if scored else 0
            return min(max(FRAME_PAUSE, LETTER_PAUSE * letters), LONGEST_PAUSE)
        if self._timeline.actor is None:
            return 0
        return MOVE_PAUSE if self.autoplay or (self.flowing and self.match.bots_turn) else 0

    # Who looks, and at what

    def look(self, viewer: int | str | None) -> None:
        self.seen_by = None if viewer is None else valid_viewer(viewer, self.game.players)
        self._shared |= viewer is None
        self._uncovered: int | None = None
        self.picked: tuple[str, ...] = ()
        self.opened: set[str] = set()  # twigs of the tree

    def uncover(self) -> None:
        """Show the hand of the seat to move, until its turn is over."""
        self.look(None)
        self._uncovered = self._timeline.actor

    def cover(self) -> None:
        """On a screen that several people share, stop showing any one's hand."""
        if self._shared and len(self.match.people) > 1 and self.seen_by not in ONLOOKERS:
            self.look(None)

    def narrow(self, parts: tuple[str, ...]) -> None:
        """Offer only the moves that name all these parts."""
        self.picked = parts
        if parts and (word := picked_words(parts)[-1]) in self.seen.zones:
            self.focus = word

    def pick(self, part: str) -> None:
        """Narrow the moves to those that name a part, and play the move if only one is left."""
        seen = self.seen
        if part in seen.zones:
            self.focus = part
        again = part in picked_words(self.picked)
        for picked in () if again else ((*self.picked, part), (part,)):
            if moves := naming(seen.candidates, picked):
                self.picked = picked
                if len(moves) == 1:
                    self.play(moves[0])
                return
        self.picked = ()

    # Changing the match

    def _pass_on(self) -> None:
        """Play has moved on, which is more than looking back over it."""
        actor = self._timeline.actor
        if self.seen_by not in (None, actor) and actor in self.match.people:
            self.cover()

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
        self.autoplay = self.held = False
        self._arrive(flowing=flowing and bool(self.match.people))
        if flowing:
            self._pass_on()

    def hold(self) -> None:
        """Pause whatever is running. It may just have stopped by itself."""
        self.held = self.held or (self.flowing and not self.autoplay)
        self.flowing = self.autoplay = False

    def run(self) -> None:
        """Resume what was held, which leaves people their seats. Otherwise play every seat."""
        self.flowing, self.autoplay, self.held = self.held, not self.held, False

    def play(self, move: str) -> None:
        if self.behind:
            raise ValueError("Step on to the next decision first.")
        try:
            self.match.play(self.seen.mover, move)
        except IllegalMove as error:
            seen = self.seen
            raise Refused(
                seen.why_not(move) or error.refusals, seen.allowed_instead(move)
            ) from None
        self.held = False
        self._moved()
        self._pass_on()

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
        self._pass_on()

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
        self.held &= not self.flowing

    def go(self, step: int) -> None:
        line = self._timeline.line()
        self._timeline.jump(line[min(step, len(line) - 1)])
        self.jumped()

    def undo(self) -> None:
        self.match.undo()
        self.jumped()
        self._pass_on()

    def reroll(self) -> None:
        self.match.reroll()
        self._moved()
        self._pass_on()

    def choose_chance(self) -> None:
        self.match.choose_chance(self.viewer)
        self.jumped()
