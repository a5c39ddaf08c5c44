"""The choices in many hands at once, as batches for the networks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from explorer.bots.learned.rows import Array
from explorer.bots.learned.tricks import numbers
from explorer.bots.learned.tricks.numbers import CLASSES, Numbers, Sets, Some, as_rows
from explorer.learning.layers import Batch, F
from explorer.learning.tricks.hands import Hands

_count = np.bitwise_count


def classes_held(hands: Hands) -> Any:
    """How many of each of the forecast's classes there are, by row of seats and then by hand."""
    model, own = hands.model, hands.held.ravel()
    unseen, trumps = (hands.unplayed ^ hands.held).ravel(), np.tile(hands.trumps, model.players)
    owner, cards = _listed(own)
    dealt = numbers.share_dealt(model, hands.left, int(unseen[0]).bit_count())
    sets = own[owner], unseen[owner], trumps[owner]
    classes = np.column_stack(
        [
            numbers.card_class(_count, sets, [*model.beside[:, cards]], dealt).reshape(
                len(own), -1
            ),
            *(numbers.suit_class(_count, own, trumps, suit) for suit in model.suit_sets[:-1]),
            np.full(len(own), CLASSES - hands.left),
        ]
    )
    edges = np.arange(len(own) + 1) * classes.shape[1]
    return csr_array((np.ones(classes.size, F), classes.ravel(), edges), (len(own), CLASSES))


def card_choices(hands: Hands, outlook: Array) -> tuple[Batch, Array]:
    """With each row's card. `outlook` is that of the seat to play."""
    model, sight = hands.model, hands.sight()
    sets, (owner, cards) = numbers.sets_of(model, sight), _listed(sight.legal)
    state = numbers.state_numbers(model, _count, sight, sets, [*outlook])
    by_card = [*model.beside[:, cards]], [*model.traits[:, cards]]
    rows = numbers.card_numbers(model, _count, Sets(*(each[owner] for each in sets)), *by_card)
    widths = _count(sight.legal).astype(np.intp)
    return Batch.of(_table(state, hands.count), _table(rows, len(cards)), widths), cards


def bid_choices(hands: Hands, known: Sequence[Some], outlook: Array) -> tuple[Batch, Array]:
    """With each row's bid. The `known` bids count from the bidder's."""
    model, count = hands.model, hands.count
    offered = np.arange(model.bidding.least if model.bidding else 0, hands.size + 1)
    state, bids = (
        numbers.bidder_numbers(model, hands.size, known, [*outlook]),
        np.tile(offered, count),
    )
    rows = numbers.bid_numbers(bids, [*outlook.repeat(len(offered), 1)])
    return Batch.of(
        _table(state, count), _table(rows, len(bids)), np.full(count, len(offered))
    ), bids


def _listed(sets: Array) -> tuple[Array, Array]:
    """For each card of some sets, the number of its set, and its own."""
    flags = np.unpackbits(sets.astype("<u8").view(np.uint8), bitorder="little")
    return np.divmod(np.flatnonzero(flags.view(bool)), 64)


def _table(found: Numbers, cases: int) -> Array:
    def filled(columns: list[Some], kind: type) -> Array:
        table: Array = np.empty((len(columns), cases), kind)
        for place, column in enumerate(columns):
            table[place] = column
        return table.T

    return as_rows(filled(found[0], np.intp), filled(found[1], F))
