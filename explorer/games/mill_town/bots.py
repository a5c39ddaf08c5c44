"""Mill Town's rules of thumb."""

from random import Random
from typing import cast

from explorer import Move, View
from explorer.games.mill_town.rules import TRADES, MillTown, Town


def prospect(game: MillTown, s: Town, seat: int, move: Move) -> float:
    """The final fortune to expect from making this move and saving ever after."""
    mills, coins = game.after(s, seat, move)
    markets = game.options.rounds - s.round + 1
    return coins + game.options.resale * sum(mills) + markets * game.takings(mills)


def _best(view: View[Town], moves: list[Move]) -> Move:
    game = cast("MillTown", view.game)
    return max(moves, key=lambda move: prospect(game, view.state, view.seat, move))


def sensible(view: View[Town], rng: Random) -> str:
    """Makes the move that would leave the largest fortune if it only saved afterwards."""
    return _best(view, view.legal())


def specialist(view: View[Town], rng: Random) -> str:
    """Builds in its largest trade for as long as new mills pay for themselves."""
    mills = view.state.mills[view.seat]
    own = Move("build", TRADES[mills.index(max(mills))])
    return _best(view, [move for move in view.legal() if move in (own, "save")])


def generalist(view: View[Town], rng: Random) -> str:
    """Spreads for as long as new mills pay for themselves."""
    return _best(view, [move for move in view.legal() if move.kind != "build"])


def miser(view: View[Town], rng: Random) -> str:
    """Never builds."""
    return "save"


BOTS = {"sensible": sensible, "specialist": specialist, "generalist": generalist, "miser": miser}
