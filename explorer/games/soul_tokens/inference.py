"""Questions that a Soul Tokens player asks of a belief."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import cast

from explorer.engine import CHANCE, Belief, Move, View
from explorer.engine.chance import stream
from explorer.games.soul_tokens.pieces import Arena, name_of
from explorer.games.soul_tokens.rules import SoulTokens

Number = Fraction | float
PLAYOUTS = 50


def secret_odds(view: View[Arena], seat: int, belief: Belief | None = None) -> dict[str, Number]:
    """The chance that a seat's secret bet is on each character."""
    odds = dict.fromkeys(cast("SoulTokens", view.game).cast, cast("Number", Fraction(0)))
    for face, chance in (belief or view.belief()).odds(f"secret {seat}").items():
        odds[name_of(face)] += chance
    return odds


def holding(view: View[Arena], seat: int, belief: Belief | None = None) -> dict[str, Number]:
    """The chance that a seat holds each card, counting those that it is showing to someone."""
    odds = dict((belief or view.belief()).odds(f"hand {seat}"))
    if view.state.showing == seat:
        for face, chance in (belief or view.belief()).odds("shown").items():
            odds[face] = odds.get(face, 0) + chance
    return odds


def _aimless(legal: Sequence[Move], rng: Random) -> Move:
    """Any playable card, no bets, no abilities, and every dead card discarded."""
    for kind in ("stop", "decline", "play", "pass", "discard"):
        if moves := [move for move in legal if move.kind == kind]:
            return rng.choice(moves)
    return rng.choice(legal)


def survival(view: View[Arena], playouts: int = PLAYOUTS, seed: int = 0) -> dict[str, float]:
    """Each character's share of games survived, if from here everyone plays cards at random.

    Each game starts from one of the worlds that the viewer thinks possible.
    """
    if playouts < 1:
        raise ValueError(f"It takes at least 1 playout, not {playouts}.")
    rng, lived = stream(seed, "survival"), Counter[str]()
    for _ in range(playouts):
        world = view.imagine(view.belief().sample(rng))
        while world.actor is not None:
            world.apply(world.draw(rng) if world.actor is CHANCE else _aimless(world.legal(), rng))
        lived.update(cast("Arena", world.public_state()).alive)
    return {name: lived[name] / playouts for name in cast("SoulTokens", view.game).cast}
