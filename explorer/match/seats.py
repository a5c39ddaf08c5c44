"""Who plays each seat, by the names that a record keeps. None is a person."""

from typing import Any

from explorer.bots.lookup import all_bots, bots_of, find_bot, names_learned
from explorer.bots.search.thinking import Search
from explorer.engine import Bot, Game
from explorer.match.learned_bots import already_learned, is_learned

Player = str | Bot | None


def player_name(game: Game[Any], player: Player) -> str | None:
    if player is None or isinstance(player, str):
        return player
    name = getattr(player, "__name__", "bot")
    if isinstance(player, Search) or is_learned(game, player):
        return name
    return next((n for n, bot in all_bots(game).items() if bot == player), f"{name} (yours)")


def named_player(game: Game[Any], name: str | None, own: dict[str | None, Player]) -> Player:
    """A record holds no code, so a user's bot that is not among `own` gives way to the game's."""
    if name is None:
        return None
    if names_learned(game, name) and (learned := already_learned(game, name)):
        return learned
    try:
        find_bot(game, name)
    except ValueError:
        return own.get(name) or next(iter(bots_of(game)))
    return name
