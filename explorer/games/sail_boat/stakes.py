"""A voyage as a 2 x 2 game, worked out from one view, and whether it is a prisoner's dilemma.

A payoff is the expected change in the goods that a player owns, with a ransomed card counted as
one good. Every army fights, at no cost, and a winner takes all that it may.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import cast

from explorer import View, seat_name
from explorer.engine.play.argument_types import view_for
from explorer.engine.table.seats import valid_seat
from explorer.games.sail_boat.pieces import (
    CITY,
    COOPERATE,
    HOSTILE,
    WAREHOUSE,
    Sea,
    margin_of,
    spare,
    strength_of,
    total,
)
from explorer.games.sail_boat.rules import SailBoat
from explorer.parsing import unknown

Odds = dict[float, Fraction]
DIE = dict.fromkeys(range(1, 7), Fraction(1, 6))


@dataclass(frozen=True)
class Dilemma:
    """`payoffs[voyager's stance, target's stance]` is (to the voyager, to the target)."""

    voyager: int
    target: int
    payoffs: dict[tuple[str, str], tuple[Fraction, Fraction]]
    unseen: int  # dock cards that the viewer has to weigh by their odds

    def payoff(self, seat: int, own: str, other: str) -> Fraction:
        if seat == self.voyager:
            return self.payoffs[own, other][0]
        return self.payoffs[other, own][1]

    @property
    def flaws(self) -> list[str]:
        """Why it is no prisoner's dilemma, which needs T > R > P > S for both players."""
        found = []
        for seat in (self.voyager, self.target):
            temptation, reward, punishment, sucker = (
                self.payoff(seat, own, other)
                for other in (COOPERATE, HOSTILE)
                for own in (HOSTILE, COOPERATE)
            )
            tests = {
                "likes trade no better than war": reward > punishment,
                "gains nothing by raiding": temptation > reward,
                "gains nothing by fighting back": punishment > sucker,
            }
            found += [f"{seat_name(seat)} {flaw}" for flaw, holds in tests.items() if not holds]
        return found

    @property
    def is_prisoners(self) -> bool:
        return not self.flaws

    @property
    def verdict(self) -> str:
        if self.flaws:
            return f"No prisoner's dilemma: {self.flaws[0]}."
        return "A prisoner's dilemma: hostility pays each, yet both prefer trade to war."


def _summed(one: Odds, other: Odds, sign: int = 1) -> Odds:
    sums: Odds = {}
    for (a, p), (b, q) in product(one.items(), other.items()):
        sums[a + sign * b] = sums.get(a + sign * b, 0) + p * q
    return sums


def card_strength(view: View[Sea], seat: int, at: int) -> Odds:
    """The odds of one dock card's strength. A dummy has 0."""
    if face := view.zones[f"dock {seat}"][at].face:
        return {strength_of(face): Fraction(1)}
    odds: Odds = {}
    for face, chance in view.belief().odds(f"dock {seat}", at).items():
        odds[strength_of(face)] = odds.get(strength_of(face), 0) + Fraction(chance)
    return odds


def _power(view: View[Sea], seat: int) -> Odds:
    """A die plus a dock's armies. Several unseen cards are taken as independent."""
    power: Odds = {float(number): chance for number, chance in DIE.items()}
    for at in range(len(view.zones[f"dock {seat}"])):
        power = _summed(power, card_strength(view, seat, at))
    return power


def dilemma(view: View[Sea], voyager: int | str, target: int | str) -> Dilemma:
    """The game that these two would play if they met now."""
    game = cast("SailBoat", view_for("dilemma", view).game)
    voyager, target = valid_seat(voyager, game.players), valid_seat(target, game.players)
    if target not in game.strangers(voyager):
        raise unknown(f"seat for {seat_name(voyager)} to visit", target, game.strangers(voyager))
    s, options = view.state, game.options
    ours, theirs = total(s.dock(voyager)), total(s.dock(target))
    inland = total(spare(s.goods[target][CITY])) + total(s.goods[target][WAREHOUSE])
    # Before a voyage, one card of the hand has yet to be laid. A reusable one comes back.
    hand = sum(game.can_lose(card.back) for card in view.zones[f"hand {voyager}"])
    if game.can_lose(view.zones["voyage"][0].back if view.zones["voyage"] else "red"):
        hand += options.reusable_voyages - (s.voyage is None)
    plunder = ransom = war_ours = war_theirs = Fraction(0)
    for lead, chance in _summed(_power(view, voyager), _power(view, target), -1).items():
        margin = margin_of(lead)
        if lead + options.surprise > 0:
            plunder += chance * min(margin_of(lead + options.surprise), inland)
        if lead > 0:
            war_ours += chance * min(margin, theirs)
        elif lead < 0:
            ransom += chance if hand > 0 else 0
            war_theirs += chance * min(margin, ours)
        elif options.war_tie == "keep":
            war_ours += chance * ours
            war_theirs += chance * theirs
    swap = Fraction(theirs - ours)
    payoffs = {
        (COOPERATE, COOPERATE): (swap, -swap),
        (COOPERATE, HOSTILE): (-ours - ransom, ransom - swap),
        (HOSTILE, COOPERATE): (swap + plunder, -theirs - plunder),
        (HOSTILE, HOSTILE): (war_ours - ours, war_theirs - theirs),
    }
    cards = (card for seat in (voyager, target) for card in view.zones[f"dock {seat}"])
    return Dilemma(voyager, target, payoffs, sum(card.face is None for card in cards))


def likely_target(view: View[Sea]) -> int:
    """Whose table to show: the target, else the stranger looking or answering, or the richest."""
    s = view.state
    if s.trip.target is not None:
        return s.trip.target
    others = cast("SailBoat", view.game).strangers(s.trip.voyager)
    for seat in (view.seat, view.actor):
        if seat is not None and seat in others:
            return seat
    return max(others, key=lambda seat: total(s.dock(seat)))
