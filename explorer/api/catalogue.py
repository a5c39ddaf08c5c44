"""The games on offer: the shipped ones, and those that installed packages add."""

import warnings

from explorer.api.finding import by_id, entry_points_by_id, installed_class, of_record
from explorer.authoring.game_files import GameClass
from explorer.engine.rules.options import option_specs
from explorer.games import GAMES, game_class
from explorer.text.tables import html_table


class Shelf(dict[str, GameClass]):
    """The catalogue's games and the installed ones, by id. Any other id is looked up when asked."""

    def __init__(self) -> None:
        super().__init__({name: game_class(name) for name in GAMES})
        for name, point in entry_points_by_id().items():
            try:
                self[name] = installed_class(point)
            except ValueError as error:  # one broken package must not hide the other games
                warnings.warn(str(error), stacklevel=3)

    def __missing__(self, name: str) -> GameClass:
        return of_record(name, 'open the record in its panel: explorer.explore("my_game.py")')


class Catalogue(tuple[str, ...]):
    """The ids of the games. A notebook draws it as a table."""

    def rows(self) -> list[tuple[str, ...]]:
        """Each game's id, title, players, designer, description and tags."""
        rows: list[tuple[str, ...]] = []
        for game in (by_id(name)() for name in self):
            players = option_specs(type(game.options))["players"]
            span = f"{players.low}" + (f" to {players.high}" if players.high != players.low else "")
            rows.append(
                (game.id, game.title, span, game.designer, game.about, ", ".join(game.tags))
            )
        return rows

    def _repr_html_(self) -> str:
        head = ("Id", "Game", "Players", "Designer", "What it is", "Tags")
        return html_table(head, self.rows(), unbroken=range(3))
