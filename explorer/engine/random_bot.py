"""The one bot that every game has."""

from random import Random
from typing import Any

from explorer.engine.view import View


def random_bot(view: View[Any], rng: Random) -> str:
    """Any legal move, each as likely as another."""
    return view.random_move(rng)
