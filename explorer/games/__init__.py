"""The catalogue. A game is imported only when it is asked for.

Each game's package offers its class and its own tools. The modules inside it are internal.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from explorer.engine import Game
from explorer.text.wording import unknown

GAMES = {
    "boss": "boss:Boss",
    "sail-boat": "sail_boat:SailBoat",
    "soul-tokens": "soul_tokens:SoulTokens",
    "spades": "spades:Spades",
    "unit-duel": "unit_duel:UnitDuel",
    "mill-town": "mill_town:MillTown",
    "intro-quiz": "intro_quiz:IntroQuiz",
    "battle-chase": "battle_chase:BattleChase",
    "tic-tac-toe": "tic_tac_toe:TicTacToe",
    "kuhn": "kuhn:Kuhn",
    "pig": "pig:Pig",
}


def game_class(name: str) -> type[Game[Any]]:
    if not isinstance(name, str) or name not in GAMES:
        raise unknown("game", name, GAMES)
    module, _, attribute = GAMES[name].partition(":")
    found: type[Game[Any]] = getattr(import_module(f"{__name__}.{module}"), attribute)
    return found


def when_used(package: str, **modules: str) -> Callable[[str], Any]:
    """A package's `__getattr__`, for the names whose modules need a heavy library."""

    def find(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return find
