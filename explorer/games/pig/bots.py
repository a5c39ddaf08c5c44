"""Pig's best-known rule of thumb."""

from random import Random

from explorer import View
from explorer.games.pig.rules import Tally


def hold_at_20(view: View[Tally], rng: Random) -> str:
    """Rolls until the turn total is 20, where a roll's expected gain falls to 0."""
    return "hold" if view.state.total >= 20 else "roll"


BOTS = {"hold-at-20": hold_at_20}
