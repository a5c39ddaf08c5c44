"""A match: one game's timeline, and who sits in each seat. Any number of screens may show it."""

from collections.abc import Sequence
from typing import Any

from explorer.bots.asking import bot_move
from explorer.bots.lookup import bots_of, find_bot
from explorer.coach.play_notes import note_refusal
from explorer.engine import CHANCE, REFEREE, Bot, Game, IllegalMove, Timeline, View
from explorer.match.seats import Player, named_player, player_name

Players = Player | Sequence[Player]


class Match:
    """`bots` has a bot or None for each seat. A single bot takes every seat but the first.

    Without `bots`, the seats are those that the timeline was saved with, or else all people's.
    """

    def __init__(self, timeline: Timeline, bots: Players = None) -> None:
        self.timeline, self.game = timeline, timeline.game
        count = self.game.players
        if bots is None and timeline.seats:
            bots = [named_player(self.game, name, {}) for name in timeline.seats]
        if bots is None or isinstance(bots, str) or callable(bots):
            bots = [None, *[bots] * (count - 1)]
        if len(bots) != count:
            raise ValueError(
                f"bots needs one entry for each of the {count} seats, not {len(bots)}."
            )
        self.bots = [None if bot is None else find_bot(self.game, bot) for bot in bots]
        self.people = [seat for seat, bot in enumerate(self.bots) if bot is None]
        timeline.seats = self.seats = tuple(player_name(self.game, bot) for bot in bots)

    def players_of(self, game: Game[Any], seats: Sequence[str | None]) -> list[Player]:
        """The players of these names in another match, to which the user's own bots come along."""
        if game.id != self.game.id:
            return [named_player(game, name, {}) for name in seats]
        own: dict[str | None, Player] = dict(zip(self.seats, self.bots, strict=True))
        if tuple(seats) == self.seats:  # two bots may share a name
            return [
                named_player(game, n, {n: bot}) for n, bot in zip(seats, self.bots, strict=True)
            ]
        return [named_player(game, name, own) for name in seats]

    @property
    def learned(self) -> Bot | None:
        """The fast form of a learned bot that has a seat. It saves learning another."""
        forms: list[Bot | None] = [getattr(bot, "fast", None) for bot in self.bots]
        return next((form for form in forms if callable(form)), None)

    @property
    def bots_turn(self) -> bool:
        return self.timeline.actor not in (None, CHANCE, *self.people)

    @property
    def decisions(self) -> int:
        return self.timeline.node.position.decisions

    def play(self, seat: int, move: str) -> None:
        """Make a seat's move. Out of turn, the refusal tells only what that seat may know."""
        if refusals := self.timeline.view(seat).why_not(move):
            if self.timeline.actor in self.people and seat in (self.timeline.actor, REFEREE):
                note_refusal(self.timeline, move, refusals)
            raise IllegalMove(refusals)
        self.timeline.play(move)

    def bot_move(self) -> None:
        """Let the seat's bot, or else the game's best, decide. Chance goes to the seed."""
        actor = self.timeline.actor
        if actor is None:
            raise ValueError("The game is over. Step back to try another line.")
        if actor is CHANCE:
            self.timeline.roll()
        else:
            bot = self.bots[actor] or next(iter(bots_of(self.game).values()))
            self.timeline.play(bot_move(self.timeline, bot))

    def undo(self) -> None:
        """Go back to the last decision that a person made."""
        earlier = (node for node in self.timeline.node.upward() if node is not self.timeline.node)
        seats = self.people or range(self.game.players)
        node = next((node for node in earlier if node.position.actor in seats), None)
        if node is None:
            raise ValueError("There is no move to take back.")
        self.timeline.jump(node)

    def reroll(self) -> None:
        self.timeline.reroll()

    def choose_chance(self, viewer: int) -> None:
        """Go back to the latest chance step, for `viewer` to choose its outcome."""
        node = self.timeline.last_chance()
        if node is None:
            raise ValueError("Chance has decided nothing on this line.")
        if viewer is not REFEREE and not View(node.position, viewer).legal():
            raise ValueError("Only the referee may choose hidden cards. Change Seen by first.")
        self.timeline.jump(node)
