"""Questions that a Soul Tokens player asks of a belief."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import NamedTuple, cast

from explorer import Belief, Move, View, play_on
from explorer.analysis.statistics.estimates import Estimate, rate
from explorer.engine.belief.fold_odds import Chance
from explorer.engine.play.argument_types import view_for
from explorer.engine.table.seats import valid_seat
from explorer.games.soul_tokens.pieces import Arena, name_of
from explorer.games.soul_tokens.rules import SoulTokens

PLAYOUTS = 50


def secret_odds(
    view: View[Arena], seat: int | str, belief: Belief | None = None
) -> dict[str, Chance]:
    """The chance that a seat's secret bet is on each character."""
    seat = valid_seat(seat, view_for("secret_odds", view).game.players)
    odds = dict.fromkeys(cast("SoulTokens", view.game).cast, cast("Chance", Fraction(0)))
    for face, chance in (belief or view.belief()).odds(f"secret {seat}").items():
        odds[name_of(face)] += chance
    return odds


def holding(view: View[Arena], seat: int, belief: Belief | None = None) -> dict[str, Chance]:
    """The chance that a seat holds each card, counting those that it is showing to someone."""
    belief = belief or view.belief()
    odds = dict(belief.odds(f"hand {seat}"))
    if view.state.showing == seat:
        for face, chance in belief.odds("shown").items():
            odds[face] = odds.get(face, 0) + chance
    return odds


def _aimless(view: View[Arena], rng: Random) -> Move:
    """Any playable card, no bets, no abilities, and every dead card discarded."""
    legal = view.legal()
    for kind in ("stop", "decline", "play", "pass", "discard"):
        if moves := [move for move in legal if move.kind == kind]:
            return rng.choice(moves)
    return rng.choice(legal)


class Forecast(NamedTuple):
    """The chance of living to the end: of each character, and of each seat's secret choice."""

    survives: dict[str, Estimate]
    secret_survives: dict[int, Estimate]
    unfinished: int


def forecast(view: View[Arena], games: int = PLAYOUTS, seed: int = 0) -> Forecast:
    """Who survives if from here everyone plays cards at random, in the viewer's possible worlds."""
    ends = play_on(view, games, bots=_aimless, seed=seed)

    def lives(name_in: Callable[[View[Arena]], str]) -> Estimate:
        chance = rate([name_in(end) in end.state.alive for end in ends])
        settled = view.outcome or all(name_in(end) in view.state.out for end in ends)
        return replace(chance, low=chance.value, high=chance.value) if settled else chance

    def secret(seat: int) -> Estimate:
        return lives(lambda end: name_of(end.zones[f"secret {seat}"][0].face or ""))

    def character(name: str) -> Estimate:
        return lives(lambda end: name)

    return Forecast(
        {name: character(name) for name in cast("SoulTokens", view.game).cast},
        {seat: secret(seat) for seat in view.state.secret_bets},
        sum(not (end.outcome and end.outcome.finished) for end in ends),
    )


def survival(view: View[Arena], games: int = PLAYOUTS, seed: int = 0) -> dict[str, float]:
    """Each character's share of games survived, in `forecast`."""
    view_for("survival", view)
    return {name: chance.value for name, chance in forecast(view, games, seed).survives.items()}
