"""A game on paper, for a real table."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING

from explorer.api.finding import GameLike
from explorer.api.games import load
from explorer.text.arguments import without_options

if TYPE_CHECKING:
    from explorer.ui.printing.prototype import Prototype


@without_options
def print_and_play(
    game: GameLike,
    path: str | PathLike[str] | None = None,
    *,
    paper: str = "A4",
    backs: str | bool = True,
    count: str | int | None = None,
    columns: Iterable[str] | None = None,
    rulebook: bool = True,
) -> "Prototype":
    """A game's cards at poker size, its rulebook and its parts sheet, ready to print.

    `path` is an `.html` or a `.pdf` file to write; without one, a notebook shows the pages.
    `paper` is "A4" or "Letter". `backs` is "long edge" or "short edge", on which the printer turns
    the paper, or False. `count` is a number of copies or a column of them; by default, as many as
    the game needs. `columns` are those of the card list to show on the cards.
    """
    from explorer.ui.printing.prototype import Prototype

    made = Prototype(load(game), paper, backs, count, columns, rulebook)
    if path is not None:
        made.save(path)
    return made
