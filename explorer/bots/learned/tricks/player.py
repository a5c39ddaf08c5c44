"""Choosing a card or a bid by networks that practised in the model of a hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from explorer.bots.learned.layout import Layout
from explorer.bots.learned.rows import Array
from explorer.bots.learned.tricks import numbers
from explorer.bots.learned.tricks.dense import Dense
from explorer.bots.learned.tricks.model import HandModel
from explorer.bots.learned.tricks.numbers import Numbers, as_rows
from explorer.bots.learned.tricks.seen import Seen, Unmodelled
from explorer.engine import Move, View

BID_SHARPNESS = 10  # points of priority for each spread of a hand's score
_count = int.bit_count


@dataclass(frozen=True, eq=False)
class TrickPlayer:
    model: HandModel
    forecast: Array  # by class, what it adds to each outlook
    cards: Dense  # gives priorities
    bids: Dense | None  # gives worths
    hands: int  # that it practised

    def priorities(self, view: View[Any], moves: Sequence[Move], layout: Layout) -> Array | None:
        """None for a choice that the model does not cover, as under other rules it may not."""
        bidding, kinds = self.model.bidding, {move.kind for move in moves}
        try:
            if kinds.issubset(self.model.kinds):
                return self._of_cards(Seen(self.model, view, layout), moves)
            if self.bids and bidding and kinds == {bidding.kind}:
                return BID_SHARPNESS * self._of_bids(
                    self.bids, Seen(self.model, view, layout), moves
                )
        except Unmodelled:
            pass
        return None

    @cached_property
    def _by_card(self) -> list[tuple[list[int], list[float]]]:
        return [*zip(self.model.beside.T.tolist(), self.model.traits.T.tolist(), strict=True)]

    def _outlook(self, seen: Seen, unseen: int) -> list[float]:
        model, own, trumps, left = self.model, seen.own, seen.trumps, len(seen.held)
        sets, dealt = (own, unseen, trumps), numbers.share_dealt(model, left, _count(unseen))
        classes = [numbers.card_class(_count, sets, self._by_card[n][0], dealt) for n in seen.held]
        classes += [numbers.suit_class(_count, own, trumps, suit) for suit in seen.suit_sets[:-1]]
        outlook: list[float] = self.forecast.take([*classes, -left], 0).sum(0).tolist()
        return outlook

    def _of_cards(self, seen: Seen, moves: Sequence[Move]) -> Array:
        model, cards = self.model, seen.numbers_of(moves)
        sight, unseen = seen.sight(cards)
        sets, outlook = numbers.sets_of(model, sight), self._outlook(seen, unseen)
        state = numbers.state_numbers(model, _count, sight, sets, outlook)
        rows = [numbers.card_numbers(model, _count, sets, *self._by_card[card]) for card in cards]
        return self.cards.layers(_table([state]), _table(rows))[-1]

    def _of_bids(self, network: Dense, seen: Seen, moves: Sequence[Move]) -> Array:
        offered, outlook = seen.bids_among(moves), self._outlook(seen, seen.pack ^ seen.own)
        state = numbers.bidder_numbers(self.model, len(seen.held), seen.bids_so_far(), outlook)
        rows = [numbers.bid_numbers(bid, outlook) for bid in offered]
        return network.layers(_table([state]), _table(rows))[-1]


def _table(cases: Sequence[Numbers]) -> Array:
    counts, others = zip(*cases, strict=True)
    return as_rows(np.array(counts, np.intp), np.array(others, np.float32))
