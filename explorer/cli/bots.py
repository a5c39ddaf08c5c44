"""What `--bots` may say: a name, a saved bot, or a function in a file."""

from typing import Any

from explorer.api.learning import read_bot
from explorer.authoring.game_files import SPEC, function_in_file
from explorer.bots.lookup import FAST, LEARNED, find_bot
from explorer.engine import Bot, Game


def chosen_bot(game: Game[Any], text: str) -> str | Bot:
    if text in game.bots():
        return text
    if text.lower().endswith(".json"):
        return read_bot(text, game).called(text)
    if spec := SPEC.fullmatch(text):
        return function_in_file(*spec.groups())
    if text not in (LEARNED, FAST):
        try:
            find_bot(game, text)
        except ValueError as error:
            raise ValueError(
                f"{error} You can also give file.py:name, or a saved bot.json."
            ) from None
    return text


def chosen_bots(game: Game[Any], text: str) -> str | Bot | list[str | Bot]:
    """One bot, or with commas one a seat."""
    bots = [chosen_bot(game, name.strip()) for name in text.split(",")]
    return bots if len(bots) > 1 else bots[0]
