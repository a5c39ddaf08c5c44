"""Finding a bot by its name. A bot is a function from a view and a generator to a move."""

from typing import Any

from explorer.bots.search.thinking import Search
from explorer.engine import Bot, Game
from explorer.engine.play.random_bots import QUICK, quick_bot, random_bot
from explorer.text.wording import quoted, unknown

SEARCH = Search()
LEARNED, FAST = "learned", "learned:fast"  # `api` puts a bot in the place of these names
MAX_ITERATIONS = 1_000_000


def bots_of(game: Game[Any]) -> dict[str, Bot]:
    """A game's quick bots by name, the best first."""
    return {**game.bots(), "random": random_bot}


def all_bots(game: Game[Any]) -> dict[str, Bot]:
    """The bots to offer for a seat: the quick ones, then the search."""
    bots = bots_of(game)
    bots.setdefault("search", SEARCH)
    return bots


def names_learned(game: Game[Any], bot: object) -> bool:
    """Whether this is a name for the learned bot. A game's own bot of that name comes first."""
    return isinstance(bot, str) and bot in (LEARNED, FAST) and bot not in game.bots()


def find_bot(game: Game[Any], bot: str | Bot) -> Bot:
    """A function as it is, or the bot of that name. "search:50" makes 50 iterations a move."""
    if callable(bot):
        if refuse := getattr(bot, "_refuse_if_strange", None):  # as a learned bot has
            refuse(game)
        return bot
    bots = all_bots(game) | {QUICK: quick_bot}
    if isinstance(bot, str) and bot in bots:
        return bots[bot]
    if names_learned(game, bot):
        raise ValueError(f"Here, pass explorer.learn(game) itself in the place of {bot!r}.")
    if str(bot).lower().endswith(".json"):
        raise ValueError(f"To use a saved bot, pass explorer.read_bot({str(bot)!r}, game).")
    if not isinstance(bot, str) or not bot.startswith("search:"):
        raise unknown(f"bot for {game.id}", bot, [*bots, "search:N", LEARNED])
    budget = bot.removeprefix("search:").strip()
    if not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MAX_ITERATIONS):
        raise ValueError(
            f"A search makes 1 to {MAX_ITERATIONS:,} iterations a move, as in 'search:200', "
            f"not {quoted(budget)}."
        )
    return Search(int(budget))
