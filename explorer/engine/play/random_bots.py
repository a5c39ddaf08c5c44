"""The random bots, which every game has and any belief can assume."""

from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from explorer.engine.play.view import View

QUICK = "quick random"


def random_bot(view: "View[Any]", rng: Random) -> str:
    """Any legal move, each as likely as another."""
    return view.random_move(rng)


def _even_odds(view: "View[Any]") -> dict[str, Fraction]:
    legal = view.legal()
    return dict.fromkeys(legal, Fraction(1, len(legal)))


vars(random_bot)["odds"] = _even_odds


def quick_bot(view: "View[Any]", rng: Random) -> str:
    """A random kind of move, then a random legal move of that kind."""
    return view.random_move(rng, by_kind=True)


RANDOM_BOTS = {"random": random_bot, QUICK: quick_bot}
