"""What a seat sees of a hand of tricks, as the numbers that a network takes.

Each function serves one real hand, as plain numbers, and many in the model, as arrays.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from explorer.bots.learned.rows import Array
from explorer.bots.learned.tricks.model import MOST_CARDS, HandModel

Some = Any  # a number, or an array with one for each hand
Count = Callable[[Some], Some]  # of the cards in a set
Numbers = tuple[list[Some], list[Some]]  # counts, and others
UNBID = -1

_counts = np.r_[: 2 * MOST_CARDS + 1, -2 * MOST_CARDS : 0]
# Each count, which may be negative, is given to the network as these three numbers.
SPREAD = np.array([np.arcsinh(_counts) / 2, _counts == 0, _counts == 1], np.float32).T.copy()

# The forecast has weights for classes of cards, of side suits, and of the tricks left.
HIGHER = np.digitize(range(MOST_CARDS + 1), [1, 2, 3, 4, 6, 9])  # the higher cards unseen
LOWER = np.digitize(range(MOST_CARDS + 1), [1, 3, 5, 8])
FEW = np.minimum(range(MOST_CARDS + 1), 4)
CARD_CLASSES, SUIT_CLASSES = 2 * 7 * 5 * 5, 5 * 5
CLASSES = CARD_CLASSES + SUIT_CLASSES + MOST_CARDS
OUTLOOKS = 3  # the tricks that a seat will still take, whether it will take none, and their worth


class Sight(NamedTuple):
    """Of the seat that is to play a card. Seats count from it, in the order of play."""

    left: int  # tricks, with this one
    place: int  # the cards in this one
    bids: Sequence[Some]
    taken: Sequence[Some]
    winner: Some  # the seat, so far, or -1
    pot: Some  # the worth of the trick
    # Sets of cards
    own: Some
    legal: Some
    unseen: Some
    trumps: Some
    led: Some
    beaters: Some  # of the best card so far
    lacking: Sequence[Some]  # by seat, those that it has shown it has not


class Sets(NamedTuple):
    """Those beside which a card is judged. The last three are of the seats that are yet to play."""

    own: Some
    unseen: Some
    trumps: Some
    beaters: Some
    a_rival_lacks: Some
    a_partner_lacks: Some
    all_lack: Some


def share_dealt(model: HandModel, left: int, unseen: int) -> float:
    """Of the unseen cards, the share that other seats hold."""
    return min(1.0, (model.players - 1) * left / max(1, unseen))


def card_class(count: Count, sets: Sequence[Some], beside: Sequence[Some], dealt: float) -> Some:
    (own, unseen, trumps), (above, below, itself) = sets, beside
    higher = HIGHER[np.intp(count(unseen & above) * dealt + 0.999)]
    rough = ((trumps & itself) > 0) * 7 + higher
    return (rough * 5 + FEW[count(own & below)]) * 5 + LOWER[count(unseen & below)]


def suit_class(count: Count, own: Some, trumps: Some, suit: Some) -> Some:
    """The trumps themselves count as a long suit."""
    length = FEW[count(own & suit) + 4 * (suit == trumps)]
    return CARD_CLASSES + 5 * length + FEW[count(own & trumps)]


def sets_of(model: HandModel, sight: Sight) -> Sets:
    to_come = range(1, model.players - sight.place)
    rivals = partners = sight.own & 0
    everyone = sight.own | sight.unseen
    for seat in to_come:
        everyone = everyone & sight.lacking[seat]
        if seat in model.partners:
            partners = partners | sight.lacking[seat]
        else:
            rivals = rivals | sight.lacking[seat]
    return Sets(sight.own, sight.unseen, sight.trumps, sight.beaters, rivals, partners, everyone)


def state_numbers(
    model: HandModel, count: Count, sight: Sight, sets: Sets, outlook: Sequence[Some]
) -> Numbers:
    seats, (tricks, none, worth), led = range(model.players), outlook, sight.led
    needs = [bid - taken for bid, taken in zip(sight.bids, sight.taken, strict=True)]
    on_nil = [(sight.bids[seat] == 0) & (sight.taken[seat] == 0) for seat in seats]
    is_winning = [sight.winner == seat for seat in seats]
    tallies = [
        *needs,
        sum([needs[seat] for seat in model.partners]),
        sum([needs[seat] for seat in model.rivals]),
        sum([needs[seat] * is_winning[seat] for seat in seats]),
    ]
    threats = sight.unseen & ~sets.all_lack
    cards = sight.own & sight.trumps, threats & sight.trumps
    winners = sight.beaters & threats & led, sight.beaters & sight.legal
    return [*tallies, *map(count, cards + winners)], [
        *[tally < 0 for tally in tallies],
        *[bid / 4 for bid in sight.bids],
        *[sight.place == place for place in seats],
        *[(each & led) > 0 for each in (sight.legal, sets.a_rival_lacks, sets.a_partner_lacks)],
        *on_nil,
        *is_winning,
        sum([on_nil[seat] & is_winning[seat] for seat in seats]),
        *(sight.left / 8, sight.left <= 2, sight.pot),
        *(tricks / 3, none, worth, _squashed(tricks - needs[0])),
    ]


def card_numbers(
    model: HandModel, count: Count, sets: Sets, beside: Sequence[Some], traits: Sequence[Some]
) -> Numbers:
    (own, unseen, trumps, beaters, rivals, partners, everyone), (above, below, card) = sets, beside
    higher, lower = count(unseen & above), count(unseen & below)
    dear_out, dear_held, winners = unseen & model.dear, own & model.dear, own & beaters
    return [count(own & above), count(own & below), higher, lower], [
        *[(each & card) > 0 for each in (beaters, trumps, rivals, partners, everyone)],
        *[(each & above) > 0 for each in (dear_out, dear_held, winners)],
        *[(each & below) > 0 for each in (dear_out, dear_held, winners)],
        *traits,
        higher / (higher + lower + 0.5),
    ]


def bidder_numbers(
    model: HandModel, size: int, bids: Sequence[Some], outlook: Sequence[Some]
) -> Numbers:
    """The `bids` count from the bidder's, and some are `UNBID`."""
    fair, others = size / model.players, [outlook[0] / 3, outlook[1], size / 8]
    for seats in (model.partners, model.rivals):
        others.append(sum([bids[seat] != UNBID for seat in seats]))
        others.append(sum([(bids[seat] != UNBID) * (bids[seat] - fair) / 2 for seat in seats]))
        others.append(sum([bids[seat] == 0 for seat in seats]))
    return [], others


def bid_numbers(bid: Some, outlook: Sequence[Some]) -> Numbers:
    (tricks, none, _), is_nil = outlook, bid == 0
    gap = bid - tricks
    steps = [(abs(gap - step + 1) - abs(gap - step - 1)) / 2 for step in range(-2, 3)]
    return [], [
        *steps,
        gap / 3,
        abs(gap) / 2,
        bid / 4,
        is_nil,
        is_nil * none * 2,
        is_nil * tricks / 2,
    ]


def _squashed(number: Some) -> Some:
    return number / (1 + abs(number))


def as_rows(counts: Array, others: Array) -> Array:
    """From tables with a row for each case."""
    return np.concatenate([SPREAD.take(counts, 0).reshape(len(others), -1), others], 1)
