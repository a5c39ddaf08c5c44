"""Asking a bot for its move. It gets the view of the seat to act, and nothing else."""

from collections.abc import Sequence

from explorer.bots.lending import answer_of
from explorer.bots.lookup import find_bot
from explorer.engine import Bot, IllegalMove, Move, Timeline
from explorer.engine.play.argument_types import timeline_for
from explorer.engine.play.play_out import Mover
from explorer.engine.play.position import Position
from explorer.engine.rules.streams import DecisionStream
from explorer.engine.table.seats import seat_name
from explorer.text.arguments import bot_name
from explorer.text.wording import quoted


class IllegalChoice(ValueError):
    """A bot chose a move that the rules refuse."""

    def __init__(self, name: str, seat: int, choice: object, refused: IllegalMove) -> None:
        super().__init__(f"The bot {name} chose {quoted(choice)} for {seat_name(seat)}. {refused}")
        self.choice, self.refused = choice, refused


def choice_of(bot: Bot, position: Position, seed: int) -> str:
    """A bot's answer in a seeded game. Each decision has a generator of its own."""
    seat = position.actor
    if seat is None or seat < 0:
        raise ValueError("No seat is to move, so a bot has nothing to decide.")
    return answer_of(bot, position, seat, DecisionStream(seed, seat, position.decisions))


def checked(bot: Bot, position: Position, choice: object) -> Move:
    """The legal move that a bot's choice names."""
    move, refusals = position.judge(choice)
    if refusals or move is None:
        raise IllegalChoice(bot_name(bot), position.actor or 0, choice, IllegalMove(refusals))
    return move


def at_the_table(bots: Sequence[Bot], seed: int) -> Mover:
    """A bot for each seat, choosing as `bot_move` does on a timeline of this seed."""

    def choose(position: Position) -> Move:
        bot = bots[position.actor or 0]
        return checked(bot, position, choice_of(bot, position, seed))

    return choose


def bot_move(timeline: Timeline, bot: str | Bot = "random") -> str:
    """The move that a bot, given by name or as a function, would make now."""
    timeline_for("bot_move", timeline)
    return choice_of(find_bot(timeline.game, bot), timeline.node.position, timeline.seed)
