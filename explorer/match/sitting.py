"""A sitting: one game at one screen. Who plays, who looks, and which instant is shown."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from explorer.bots.asking import bot_move
from explorer.bots.lookup import bots_of, find_bot
from explorer.drawing import Scene
from explorer.engine import CHANCE, REFEREE, SPECTATOR, Bot, IllegalMove, Timeline, View
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position
from explorer.engine.table.seats import valid_viewer
from explorer.match.choices import naming

Player = str | Bot | None  # None is a person
Players = Player | Sequence[Player]
FRAME_PAUSE, MOVE_PAUSE = 1400, 650  # milliseconds


class Sitting:
    """Knows no widgets. The panel calls its methods, then draws what it says."""

    def __init__(
        self, timeline: Timeline, bots: Players = None, seen_by: int | str | None = None
    ) -> None:
        self.timeline, self.game = timeline, timeline.game
        count = self.game.players
        if bots is None or isinstance(bots, str) or callable(bots):
            bots = [None, *[bots] * (count - 1)]
        if len(bots) != count:
            raise ValueError(
                f"bots needs one entry for each of the {count} seats, not {len(bots)}."
            )
        self.bots = [None if bot is None else find_bot(self.game, bot) for bot in bots]
        self.people = [seat for seat, bot in enumerate(self.bots) if bot is None]
        self.seen_by = None if seen_by is None else valid_viewer(seen_by, count)
        self.uncovered: int | None = None
        self.behind = 0  # frames between what is shown and the timeline's cursor
        self.flowing = bool(self.people)  # frames and bots' turns follow by themselves
        self.autoplay = False
        self.picked: tuple[str, ...] = ()
        self.focus: str | None = None
        self.opened: set[str] = set()  # twigs of the tree
        self.serial = 0  # changes with the instant shown, so that late clicks can be dropped
        self._node = timeline.node
        self._scenes = lru_cache(maxsize=2)(lambda at, viewer: self.game.board(View(at, viewer)))

    # What is shown

    def frames(self) -> list[Position]:
        """The marked instants between the stop before the cursor and the cursor."""
        frames: list[Position] = []
        for node in self.timeline.node.upward():
            if node is not self.timeline.node and self.timeline.stops_at(node):
                break
            frames[:0] = node.frames
        return frames

    @property
    def position(self) -> Position:
        return self.frames()[-self.behind] if self.behind else self.timeline.node.position

    @property
    def previous(self) -> Position | None:
        """The instant before the one shown."""
        frames = self.frames()
        if self.behind < len(frames):
            return frames[-self.behind - 1]
        before = self.timeline.stop_before(self.timeline.node)
        return before.position if before else None

    @property
    def viewer(self) -> int:
        if self.seen_by is not None:
            return self.seen_by
        if len(self.people) == 1:
            return self.people[0]
        actor = self.position.actor
        if actor is not None and actor in self.people and not self.position.zones():
            return actor
        return SPECTATOR if self.uncovered is None else self.uncovered

    @property
    def view(self) -> View[Any]:
        return View(self.position, self.viewer)

    def scene(self, position: Position) -> Scene:
        """The board at an instant. One step's board is the next step's "before"."""
        return self._scenes(position, self.viewer)

    @property
    def hand_view(self) -> View[Any]:
        """The view that moves are offered from. Without cards, anyone may see the actor's."""
        actor = self.position.actor
        open_game = actor is not None and actor >= 0 and not self.position.zones()
        return View(self.position, actor) if open_game and actor is not None else self.view

    @property
    def pause(self) -> int:
        """Milliseconds until the game should go on by itself; 0 if it waits for a person."""
        actor = self.timeline.actor
        if self.behind and (self.flowing or self.autoplay):
            return FRAME_PAUSE
        if actor is None:
            return 0
        bots_turn = actor is not CHANCE and actor not in self.people
        return MOVE_PAUSE if self.autoplay or (self.flowing and bots_turn) else 0

    # Changing it

    def sync(self) -> None:
        """Catch up with a timeline that was moved from a cell."""
        if self._node is not self.timeline.node:
            self._arrive(flowing=False)

    def _arrive(self, behind: int = 0, *, flowing: bool) -> None:
        self._node, self.behind, self.flowing = self.timeline.node, behind, flowing
        self.picked, self.opened, self.serial = (), set(), self.serial + 1
        if self.timeline.actor != self.uncovered:
            self.uncovered = None
        if self.timeline.actor is None and not behind:
            self.autoplay = False

    def _moved(self, flowing: bool = True) -> None:
        self._arrive(len(self.frames()), flowing=flowing and bool(self.people))

    def play(self, move: str) -> None:
        """Make a move for the seat that is looking. Anyone else gets only what it may know."""
        if self.behind:
            raise ValueError("Step on to the next decision first.")
        if refusals := self.hand_view.why_not(move):
            raise IllegalMove(refusals)
        self.timeline.play(move)
        self._moved()

    def play_defaults(self) -> None:
        """Take the game's suggested move for as long as it has one for this seat."""
        seat = self.timeline.actor
        while not self.behind and self.timeline.actor == seat:
            move = self.game.suggestion(self.hand_view)
            if move is None:
                return
            self.play(move)

    def bot_move(self) -> None:
        """Let the seat's bot, or else the game's best, decide. Chance goes to the seed."""
        actor = self.timeline.actor
        if self.behind:
            self._arrive(self.behind - 1, flowing=self.flowing)
            return
        if actor is None:
            raise ValueError("The game is over. Step back to try another line.")
        if actor is CHANCE:
            self.timeline.roll()
        else:
            bot = self.bots[actor] or next(iter(bots_of(self.game).values()))
            self.timeline.play(bot_move(self.timeline, bot))
        self._moved(self.flowing or actor in self.people or actor is CHANCE)

    def tick(self) -> None:
        if self.autoplay and not self.behind and self.timeline.forward():
            self._moved()
        elif self.pause:
            self.bot_move()

    def step(self, steps: int) -> None:
        """Step through frames and decisions. Past the end of the line, a bot's turn is played."""
        self.autoplay = False
        for _ in range(abs(steps)):
            if steps < 0 and self.behind < len(self.frames()):
                self._arrive(self.behind + 1, flowing=False)
            elif steps < 0:
                self.timeline.back()
                self._arrive(flowing=False)
            elif not self.behind and self.timeline.forward():
                self._moved(flowing=False)
            elif self.behind or self.timeline.actor not in (None, *self.people):
                self.bot_move()
        # Stepping on at the head of the game lets the bots carry on from there.
        at_head = steps > 0 and not self.behind and self.timeline.node.last is None
        self.flowing = at_head and bool(self.people)

    def jump(self, node: Node) -> None:
        self.autoplay = False
        self.timeline.jump(node)
        self._arrive(flowing=False)

    def undo(self) -> None:
        """Go back to the last decision that a person made."""
        earlier = (node for node in self.timeline.node.upward() if node is not self.timeline.node)
        seats = self.people or range(self.game.players)
        node = next((node for node in earlier if node.position.actor in seats), None)
        if node is None:
            raise ValueError("There is no move to take back.")
        self.jump(node)

    def reroll(self) -> None:
        self.timeline.reroll()
        self._moved()

    def branched(self) -> None:
        """Go on from a branch that was just made on the timeline."""
        self.autoplay = False
        self._arrive(flowing=bool(self.people))

    def choose_chance(self) -> None:
        """Go back to the latest chance step, to choose its outcome."""
        node = self.timeline.last_chance()
        if node is None:
            raise ValueError("Chance has decided nothing on this line.")
        if self.viewer is not REFEREE and not View(node.position, self.viewer).legal():
            raise ValueError("Only the referee may choose hidden cards. Change Seen by first.")
        self.jump(node)

    def pick(self, part: str) -> None:
        """Narrow the moves to those that name a part, and play the move if only one is left."""
        view = self.hand_view
        if part in view.zones:
            self.focus = part
        if part in self.picked:
            self.picked = ()
            return
        for picked in ((*self.picked, part), (part,)):
            if moves := naming(view.candidates(), picked):
                self.picked = picked
                if len(moves) == 1:
                    self.play(moves[0])
                return
        self.picked = ()
