"""Kuhn poker's equilibrium play."""

from fractions import Fraction
from random import Random

from explorer import View
from explorer.games.kuhn.rules import Pot

THIRD = Fraction(1, 3)
# The chance of betting or calling with J, Q and K, by the moves so far.
# Red has a family of best strategies; this one bluffs a third of its jacks.
BOLD: dict[str, tuple[Fraction | int, ...]] = {
    "": (THIRD, 0, 1),
    "check": (THIRD, 0, 1),
    "bet": (0, THIRD, 1),
    "check bet": (0, 2 * THIRD, 1),
}


class Equilibrium:
    """Cannot be exploited: as Red it loses 1/18 of a chip a hand at worst."""

    def odds(self, view: View[Pot]) -> dict[str, Fraction]:
        card = "JQK".index(view.zones[f"hand {view.seat}"][0].face or "")
        so_far = " ".join(move for _, move in view.history)
        bold, meek = ("call", "fold") if so_far.endswith("bet") else ("bet", "check")
        chance = Fraction(BOLD[so_far][card])
        return {bold: chance, meek: 1 - chance}

    def __call__(self, view: View[Pot], rng: Random) -> str:
        odds = self.odds(view)
        return rng.choices(list(odds), list(odds.values()))[0]


BOTS = {"equilibrium": Equilibrium()}
