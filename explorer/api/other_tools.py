"""Handing a game to PettingZoo or to Gambit."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING

from explorer.adapters import payoff as payoffs
from explorer.adapters.gambit import LIMIT, efg_text
from explorer.api.finding import GameLike
from explorer.api.games import load
from explorer.system.optional_packages import require
from explorer.system.saving import GAMBIT, write_whole
from explorer.text.arguments import whole_number, without_options

if TYPE_CHECKING:
    from explorer.adapters.environment import Environment


@without_options
def to_pettingzoo(
    game: GameLike,
    *,
    payoff: str = "result",
    moves: Iterable[str] = (),
    render_mode: str | None = None,
) -> "Environment":
    """A game as an AEC environment, in which each agent observes its own seat's view.

    `payoff` is "result" (1, -1 or 0 at the end) or "scores" (each change of score).
    `moves` take the first actions, in that order.
    """
    require("pettingzoo", "pettingzoo", "A PettingZoo environment")
    from explorer.adapters.environment import Environment

    return Environment(load(game), payoff, moves, render_mode)


@without_options
def to_gambit(
    game: GameLike,
    path: str | PathLike[str] | None = None,
    *,
    payoff: str | None = None,
    limit: int = LIMIT,
) -> str:
    """A game's whole tree as the text of an .efg file, which is also written to `path`.

    `payoff` is "scores" or "result" (1, -1 or 0); by default the scores, if they are stakes.
    A ValueError refuses a tree of more than `limit` nodes, and gives its size.
    """
    payoff = None if payoff is None else payoffs.checked(payoff)
    text = efg_text(load(game), payoff, whole_number("limit", limit, 1))
    if path is not None:
        write_whole(path, text, GAMBIT)
    return text
