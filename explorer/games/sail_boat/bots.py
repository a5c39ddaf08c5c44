"""Rule-of-thumb bots for Sail Boat. They keep house alike, and differ in how they meet others."""

from random import Random
from typing import cast

from explorer import Move, View
from explorer.games.sail_boat.captain import Captain, Style
from explorer.games.sail_boat.handling import Steward
from explorer.games.sail_boat.pieces import COOPERATE, HOSTILE, STANCES, Sea
from explorer.games.sail_boat.rules import SailBoat
from explorer.games.sail_boat.skipper import Skipper

AT_HOME = Style(lambda s, seat: HOSTILE)
TRADER = Style(lambda s, seat: COOPERATE, (COOPERATE,), offer=4)
RAIDER = Style(lambda s, seat: HOSTILE, (HOSTILE,), arms=True)
TIT_FOR_TAT = Style(lambda s, seat: s.last_stance[seat] or COOPERATE, STANCES, 4, repays=True)


def captain(view: View[Sea], style: Style) -> Captain:
    """A player of this style who knows the rules in force."""
    game = cast("SailBoat", view.game)
    fleeting = game.options.fresh_imports or game.sells(view.seat)
    return (Skipper if fleeting else Captain)(view, style)


def stay_at_home(view: View[Sea], rng: Random) -> Move:
    """Produces for its own city, consumes when that is safe, and fights any visitor."""
    return captain(view, AT_HOME).decide(rng)


def trader(view: View[Sea], rng: Random) -> Move:
    """Keeps an offer at its dock, sails for kinds that it lacks, and always cooperates."""
    return captain(view, TRADER).decide(rng)


def raider(view: View[Sea], rng: Random) -> Move:
    """Offers nothing, arms in secret, sails against full docks, and is always hostile."""
    return captain(view, RAIDER).decide(rng)


def tit_for_tat(view: View[Sea], rng: Random) -> Move:
    """Trades at first, then meets each player with the stance that player last showed."""
    return captain(view, TIT_FOR_TAT).decide(rng)


def suggest(view: View[Sea]) -> Move | None:
    """Goods go to the city, the most plentiful are spent first, and every army fights."""
    if view.seat_to_move is None or not view.legal():
        return None
    return Steward(view).routine()


BOTS = {
    "stay-at-home": stay_at_home,
    "trader": trader,
    "raider": raider,
    "tit-for-tat": tit_for_tat,
}
