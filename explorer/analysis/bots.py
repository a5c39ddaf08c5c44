"""Bots: functions from a view and a generator to a move."""

from random import Random
from typing import Any

from explorer.engine import CHANCE, REFEREE, Bot, Game, Move, Timeline, View
from explorer.engine.chance import stream
from explorer.engine.position import Position
from explorer.engine.wording import unknown


def random_bot(view: View[Any], rng: Random) -> str:
    """Any legal move, each as likely as another."""
    return view.random_move(rng)


def any_move(position: Position, rng: Random) -> Move:
    """A random kind of move, then a random move of that kind, so that rare kinds get played."""
    if position.actor is CHANCE:
        return position.draw(rng)
    legal = position.legal()
    if not legal:
        raise RuntimeError(f"A dead end, with no legal move: {View(position, REFEREE).status}")
    kind = rng.choice(list(dict.fromkeys(move.kind for move in legal)))
    return rng.choice([move for move in legal if move.kind == kind])


def bots_of(game: Game[Any]) -> dict[str, Bot]:
    """A game's bots by name, the best first."""
    return {**game.bots(), "random": random_bot}


def find_bot(game: Game[Any], bot: str | Bot) -> Bot:
    if callable(bot):
        return bot
    bots = bots_of(game)
    if not isinstance(bot, str) or bot not in bots:
        raise unknown(f"bot for {game.id}", bot, bots)
    return bots[bot]


def choice_of(bot: Bot, position: Position, seed: int) -> str:
    """A bot's move for the seat to act. It gets that seat's view, and a stream of its own."""
    seat = position.actor
    if seat is None or seat < 0:
        raise ValueError("No seat is to move, so a bot has nothing to decide.")
    return bot(View(position, seat), stream(seed, "bot", seat, position.decisions))


def bot_move(timeline: Timeline, bot: str | Bot = "random") -> str:
    """The move that a bot, given by name or as a function, would make now."""
    return choice_of(find_bot(timeline.game, bot), timeline.node.position, timeline.seed)
