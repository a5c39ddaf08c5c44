"""Rule-of-thumb bots for Spades. They count the cards played, and weigh a nil by its value."""

from collections.abc import Sequence
from random import Random
from typing import cast

from explorer import View
from explorer.games.spades.hand_strength import expected_tricks, nil_chance
from explorer.games.spades.pieces import (
    NIL,
    SPADES,
    TEAMS,
    Match,
    best_of,
    clockwise,
    partner,
    rank_of,
    suit_of,
    team_of,
)
from explorer.games.spades.rules import HANDS, TRICK_VALUE, Spades

COVER_COST = 3  # points that a partner gives up by playing to protect a nil
GOOD_HAND = 60  # about what a team scores in a hand that goes well


def _power(face: str) -> tuple[bool, int]:
    return suit_of(face) == SPADES, rank_of(face)


def _desperate(view: View[Match]) -> bool:
    """Whether the rivals are about to win, and only a double nil could catch them."""
    s, o, team = view.state, cast("Spades", view.game).options, team_of(view.seat)
    ours, theirs = s.points[team], s.points[1 - team]
    closing = s.hand == o.hands if o.hands else theirs + GOOD_HAND >= o.target
    in_reach = o.nil_value + GOOD_HAND // 2 < theirs - ours <= o.double_nil_value + GOOD_HAND // 2
    return closing and in_reach and not s.blind[partner(view.seat)]


def _bid(view: View[Match], may_nil: bool) -> str:
    s, o = view.state, cast("Spades", view.game).options
    hand, partners_bid = view.faces_in(HANDS[view.seat]), s.bids[partner(view.seat)]
    tricks = expected_tricks(hand) + (0.4 if partners_bid == NIL else 0)
    if may_nil and partners_bid != NIL:
        chance = nil_chance(hand, partners_bid)
        if o.nil_value * (2 * chance - 1) > TRICK_VALUE * tricks + COVER_COST:
            return "bid 0"
    most = view.legal()[-1].parts[0]
    return f"bid {min(max(1, round(tricks)), max(1, o.tricks - (partners_bid or 0)), most)}"


class _Turn:
    """What a seat weighs when it plays a card."""

    def __init__(self, view: View[Match]) -> None:
        self.view, self.s, self.seat = view, view.state, view.seat
        self.legal: list[str] = sorted((move.parts[0].face for move in view.legal()), key=_power)
        self.trick = view.faces_in("trick")
        order = clockwise(self.s.leaders[-1])
        self.to_come = order[len(self.trick) + 1 :]
        self.winning = order[best_of(self.trick)] if self.trick else None
        self.winners = [f for f in self.legal if best_of([*self.trick, f]) == len(self.trick)]
        self.losers = [face for face in self.legal if face not in self.winners]

    def on_nil(self, seat: int | None) -> bool:
        return seat is not None and self.s.bids[seat] == NIL and not self.s.tricks[seat]

    def needs(self, team: int) -> int:
        helpers = (seat for seat in TEAMS[team] if self.s.bids[seat] != NIL)
        return self.s.contract(team) - sum(self.s.tricks[seat] for seat in helpers)

    def masters(self, faces: Sequence[str]) -> list[str]:
        """Those of the faces that no unseen card of their suit can beat."""
        seen = {*self.view.faces_in("played"), *self.view.faces_in(HANDS[self.seat]), *self.trick}
        top = {suit_of(face): rank_of(face) for face in self.view.faces if face not in seen}
        return [face for face in faces if rank_of(face) >= top.get(suit_of(face), 0)]

    def choose(self) -> str:
        mate, team = partner(self.seat), team_of(self.seat)
        if self.s.bids[self.seat] == NIL:
            return self.duck()
        if self.on_nil(mate) and (mate in self.to_come or self.winning == mate):
            return self.cover(mate)
        if self.on_nil(self.winning) and self.losers:
            return self.losers[-1]  # leave the trick to the rival's nil
        if self.needs(team) <= 2 and any(map(self.on_nil, self.to_come)):
            return self.losers[-1] if self.losers else min(self.legal, key=rank_of)  # keep it low
        spare = len(self.view.zones[HANDS[self.seat]]) - self.needs(1 - team)
        if self.needs(team) > 0 or (self.needs(1 - team) > 0 and 0 <= spare <= 1):
            return self.take() if self.trick else self.lead()
        return self.duck()  # more tricks would only be bags

    def duck(self) -> str:
        if self.losers:
            return self.losers[-1]
        return min(self.legal, key=rank_of) if self.to_come else self.legal[-1]

    def cover(self, mate: int) -> str:
        if not self.trick:
            return max(self.masters(self.legal) or self.legal, key=rank_of)
        if not self.winners:
            return self.legal[0]
        following = suit_of(self.winners[0]) == suit_of(self.trick[0])
        return self.winners[-1 if following and mate in self.to_come else 0]

    def lead(self) -> str:
        if masters := self.masters(self.legal):
            return masters[0]
        suits = [suit_of(face) for face in self.legal]
        # A low card of the shortest side suit brings a ruff nearer.
        return min(self.legal, key=lambda f: (_power(f)[0], suits.count(suit_of(f)), rank_of(f)))

    def take(self) -> str:
        best, led = self.trick[best_of(self.trick)], suit_of(self.trick[0])
        safe = not self.to_come or suit_of(best) != led or self.masters([best])
        ours = self.winning == partner(self.seat) and self.s.bids[partner(self.seat)] != NIL
        if not self.winners or (ours and safe):
            return self.legal[0]
        if not self.to_come or suit_of(self.winners[0]) != led:
            return self.winners[0]
        if masters := self.masters(self.winners):
            return masters[0]
        return self.legal[0] if len(self.trick) == 1 else self.winners[-1]


def _move(view: View[Match], may_nil: bool) -> str:
    legal = view.legal()
    if len(legal) == 1:
        return legal[0]
    if legal[0].kind == "play":
        return f"play {_Turn(view).choose()}"
    if legal[0].kind == "bid":
        return _bid(view, may_nil)
    return "double nil" if may_nil and _desperate(view) else "look"


def sensible(view: View[Match], rng: Random) -> str:
    """Bids its likely tricks, or nil when that promises more. Covers a nil, and shuns bags."""
    return _move(view, may_nil=True)


def never_nil(view: View[Match], rng: Random) -> str:
    """The sensible bot without nil or double nil: the yardstick for what nil is worth."""
    return _move(view, may_nil=False)


BOTS = {"sensible": sensible, "never-nil": never_nil}
