"""The catalogue. A game is imported only when it is asked for.

Each game's package offers its class and its own tools. The modules inside it are internal.
"""

from collections.abc import Callable
from html import escape
from importlib import import_module
from typing import Any

from explorer.engine import Game
from explorer.engine.options import option_specs
from explorer.engine.wording import unknown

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


class Catalogue(tuple[str, ...]):
    """The ids of the games. A notebook draws it as a table."""

    find = staticmethod(game_class)

    def rows(self) -> list[tuple[str, str, str, str, str]]:
        """Each game's id, title, players, designer and description."""
        rows = []
        for game in (self.find(name)() for name in self):
            players = option_specs(type(game.options))["players"]
            span = f"{players.low}" + (f" to {players.high}" if players.high != players.low else "")
            rows.append((game.id, game.title, span, game.designer, game.about))
        return rows

    def _repr_html_(self) -> str:
        def row(cells: tuple[str, ...], tag: str) -> str:
            wraps = ["nowrap"] * 3 + ["normal"] * 3
            inner = (
                f'<{tag} style="text-align: left; white-space: {wrap}">{escape(cell)}</{tag}>'
                for cell, wrap in zip(cells, wraps, strict=True)
            )
            return f"<tr>{''.join(inner)}</tr>"

        head = row(("Id", "Game", "Players", "Designer", "What it is", "Tags"), "th")
        tags = (", ".join(self.find(name).tags) for name in self)
        body = (row((*cells, told), "td") for cells, told in zip(self.rows(), tags, strict=True))
        return f"<table>{head}{''.join(body)}</table>"
