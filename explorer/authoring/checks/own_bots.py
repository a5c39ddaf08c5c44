"""The check that a game's own bots can play it."""

from inspect import unwrap
from typing import Any

from explorer.authoring.checks.faults import Fault, at, crash
from explorer.bots.asking import IllegalChoice, at_the_table
from explorer.engine import Bot, Game
from explorer.engine.play.play_out import finish, until
from explorer.engine.play.timeline import play_out_on
from explorer.engine.rules.named_functions import NotByName
from explorer.system.source_lines import SourceLine
from explorer.text.wording import listed

GAMES, DECISIONS = 2, 200  # for each bot


def own_bots(game: Game[Any], games: int, seed: int) -> tuple[str, str]:
    """Each bot takes every seat."""
    try:
        bots = game.bots()
    except NotByName as error:
        own = type(game).bots is not Game.bots
        line = SourceLine.defining(unwrap(type(game).bots)) if own else None
        raise Fault(str(error), None, line) from None
    for name, bot in bots.items():
        for number in range(min(games, GAMES)):
            _play(game, name, bot, seed + number)
    return "passed", f"Only legal moves came from {listed(bots)}."


def _play(game: Game[Any], name: str, bot: Bot, seed: int) -> None:
    timeline = game.start(seed)
    try:
        finish(play_out_on(timeline, until(DECISIONS, at_the_table([bot] * game.players, seed))))
    except IllegalChoice as error:
        raise Fault(str(error), at(timeline), SourceLine.defining(bot)) from None
    except Exception as error:
        fault = crash(error, game, seed, timeline.node)
        fault.what = f"In a game of the bot {name}: {fault.what}"
        raise fault from None
