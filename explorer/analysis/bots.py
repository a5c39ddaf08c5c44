"""Bots: functions from a view and a generator to a move."""

from collections.abc import Sequence
from random import Random
from typing import Any

from explorer.analysis.search import Search
from explorer.engine import CHANCE, REFEREE, Bot, Game, Move, Timeline, View
from explorer.engine.chance import stream
from explorer.engine.given import timeline_for
from explorer.engine.position import Position
from explorer.engine.random_bot import BLOCK, QUICK, luck, quick_bot, random_bot
from explorer.engine.wording import quoted, unknown

__all__ = [
    "all_bots",
    "any_move",
    "bot_move",
    "bots_of",
    "choice_of",
    "find_bot",
    "of_any_kind",
    "random_bot",
]
SEARCH = Search()
MAX_ITERATIONS = 1_000_000


def of_any_kind(legal: Sequence[Move], rng: Random) -> Move:
    """A random kind of move, then a random move of that kind, so that rare kinds get played."""
    kind = rng.choice(list(dict.fromkeys(move.kind for move in legal)))
    return rng.choice([move for move in legal if move.kind == kind])


def any_move(position: Position, rng: Random) -> Move:
    """A chance outcome, or a legal move by `of_any_kind`."""
    if position.actor is CHANCE:
        return position.draw(rng)
    legal = position.legal()
    if not legal:
        raise RuntimeError(f"A dead end, with no legal move: {View(position, REFEREE).status}")
    return of_any_kind(legal, rng)


def bots_of(game: Game[Any]) -> dict[str, Bot]:
    """A game's quick bots by name, the best first."""
    return {**game.bots(), "random": random_bot}


def all_bots(game: Game[Any]) -> dict[str, Bot]:
    """The bots to offer for a seat: the quick ones, then the search."""
    bots = bots_of(game)
    bots.setdefault("search", SEARCH)
    return bots


def find_bot(game: Game[Any], bot: str | Bot) -> Bot:
    """A function as it is, or the bot of that name. "search:50" makes 50 iterations a move."""
    if callable(bot):
        return bot
    bots = all_bots(game) | {QUICK: quick_bot}
    if isinstance(bot, str) and bot in bots:
        return bots[bot]
    if not isinstance(bot, str) or not bot.startswith("search:"):
        raise unknown(f"bot for {game.id}", bot, [*bots, "search:N"])
    budget = bot.removeprefix("search:").strip()
    if not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MAX_ITERATIONS):
        raise ValueError(
            f"A search makes 1 to {MAX_ITERATIONS:,} iterations a move, as in 'search:200', "
            f"not {quoted(budget)}."
        )
    return Search(int(budget))


def choice_of(bot: Bot, position: Position, seed: int) -> str:
    """A bot's move for the seat to act. It gets that seat's view, and a stream of its own."""
    seat = position.actor
    if seat is None or seat < 0:
        raise ValueError("No seat is to move, so a bot has nothing to decide.")
    if bot is random_bot:
        block, place = divmod(position.decisions, BLOCK)
        return position.lucky_move(luck(seed, block)[place])
    return bot(View(position, seat), stream(seed, "bot", seat, position.decisions))


def bot_move(timeline: Timeline, bot: str | Bot = "random") -> str:
    """The move that a bot, given by name or as a function, would make now."""
    timeline_for("bot_move", timeline)
    return choice_of(find_bot(timeline.game, bot), timeline.node.position, timeline.seed)
