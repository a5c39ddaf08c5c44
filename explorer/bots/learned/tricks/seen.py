"""One seat's view of a real hand of tricks, in the terms of the model."""

from collections.abc import Sequence
from typing import Any

from explorer.bots.learned.contests import trump_in
from explorer.bots.learned.effects import fields_of
from explorer.bots.learned.goals import counts_at
from explorer.bots.learned.layout import Layout
from explorer.bots.learned.seating import seating_of
from explorer.bots.learned.tricks.model import HandModel
from explorer.bots.learned.tricks.numbers import UNBID, Sight
from explorer.engine import Move, View


class Unmodelled(Exception):
    """The view has something that the model has not, such as a new card or another seat."""


class Seen:
    """`held` has the numbers of the seat's cards, and `own` is the set of them."""

    def __init__(self, model: HandModel, view: View[Any], layout: Layout) -> None:
        if not layout.contest or view.game.players != model.players:
            raise Unmodelled
        self._model, self._view, self._fields = model, view, fields_of(view, layout)
        zones, self._met = view._zones_in_sight(), 0
        cards = {zone: seen for zone, seen, _ in zones}
        self._faces = [*map(str, cards.get(model.zones[view.seat], ()))]
        self.held = [*map(self._number, self._faces)]
        self.own, self.pack = self._met, (1 << len(model.cards)) - 1
        self._place = len(cards.get(layout.contest.zone, ()))
        trump = trump_in(layout.contest.trump, self._fields, zones)
        self._trump = model.trump_number(seating_of(view.game, 0, layout).split(trump).family)
        self.suit_sets: list[int] = model.suit_sets.tolist()
        self.trumps, self._seats = self.suit_sets[self._trump], model.seats_from(view.seat)

    def _number(self, face: str) -> int:
        """That of a copy which has not been met yet."""
        for number in self._model.copies.get(face, ()):
            if not self._met >> number & 1:
                self._met |= 1 << number
                return number
        raise Unmodelled

    def numbers_of(self, moves: Sequence[Move]) -> list[int]:
        faces = [str(move.card) for move in moves]
        if not {*faces} <= {*self._faces}:
            raise Unmodelled
        return [self.held[self._faces.index(face)] for face in faces]

    def bids_among(self, moves: Sequence[Move]) -> list[int]:
        if not self.held or any(m.parts[1:] or {*map(type, m.parts)} != {int} for m in moves):
            raise Unmodelled
        return [move.parts[0] for move in moves]

    def bids_so_far(self) -> list[int]:
        """From the open moves since the last card, as a field may still have the last hand's."""
        model, bids = self._model, {self._view.seat: UNBID}
        for seat, move in self._view._latest_moves():
            if move.kind in model.kinds:
                break
            if model.bidding and move.kind == model.bidding.kind and not move.secret:
                bids.setdefault(seat, move.parts[0])
        return [bids.get(seat, UNBID) for seat in self._seats]

    def _plays(self) -> list[tuple[int, int]]:
        """Each seat and card of this hand. Where sizes vary, it began after some other move."""
        model, plays = self._model, list[tuple[int, int]]()
        wanted = (model.size - len(self.held)) * model.players + self._place if model.size else -1
        for seat, move in self._view._latest_moves():
            is_a_play = move.kind in model.kinds
            if len(plays) == wanted or not (is_a_play or model.size):
                break
            if is_a_play:
                plays.append((seat, self._number(str(move.card))))
        if len(plays) % model.players != self._place:
            raise Unmodelled
        return plays[::-1]

    def _bids(self) -> list[int]:
        model = self._model
        if not model.bidding:
            return [0] * model.players
        named = counts_at(model.bidding.path, self._fields, model.players)
        if not named or max(abs(bid or 0) for bid in named) > len(model.cards) // model.players:
            raise Unmodelled
        return [named[seat] or 0 for seat in self._seats]

    def sight(self, legal: Sequence[int]) -> tuple[Sight, int]:
        """With the set of the cards that were unseen when the trick began."""
        model, plays, place = self._model, self._plays(), self._place
        players, suits = model.players, model.suits.tolist()
        winners = [*(seat for seat, _ in plays), self._view.seat][players::players]
        lacking, led, beaters, winner, pot = [0] * players, 0, 0, -1, 0.0
        for step, (seat, card) in enumerate(plays):
            if not step % players:
                led = suits[card]
            elif suits[card] != led and model.must_follow:
                lacking[seat] |= self.suit_sets[led]
        trick, unseen = [card for _, card in plays[len(plays) - place :]], self.pack ^ self._met
        for turns, card in enumerate(trick, players - place):
            if winner < 0 or beaters >> card & 1:
                winner, beaters = turns, int(model.beaters[self._trump, led, card])
            pot += model.cards[card].worth
        sight = Sight(
            len(self.held),
            place,
            self._bids(),
            [winners.count(seat) for seat in self._seats],
            winner,
            pot,
            self.own,
            sum({1 << card for card in legal}),
            unseen,
            self.trumps,
            self.suit_sets[led] if place else 0,
            beaters,
            [lacking[seat] for seat in self._seats],
        )
        return sight, unseen + sum([1 << card for card in trick])
