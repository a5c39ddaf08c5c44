"""What a hand of tricks scores, found by regression on real hands."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np

from explorer.bots.learned.rows import Array
from explorer.bots.learned.tricks.model import MOST_CARDS, HandModel
from explorer.learning.tricks.sampling import Hand

RIDGE, EXACT = 1e-3, 1e-4  # the latter is the share of the variance that is not worth explaining
SURE = 12  # the square of the standard errors by which a weight must differ from 0


def results(model: HandModel, size: int, bids: Array, taken: Array, last: Array) -> Array:
    """What a side's score may follow from, by result, seat and hand. `last` took the last trick."""

    def of_bid(bid: Array, made: Array) -> list[Array]:
        over, under = np.maximum(made - bid, 0), np.maximum(bid - made, 0)
        cases = [bid == made, over > 0, under > 0]
        return [over, under, *cases, *(case * bid for case in cases), cases[0] * bid * bid]

    sides = model.sides
    bid, made = sides @ bids, sides @ taken
    tallies = [made == tricks for tricks in range(MOST_CARDS // model.players + 1)]
    found = [made >= 0, made, made == size, sides @ last, *tallies]
    if model.bidding:
        nils = [(bids == 0) & case for case in (taken == 0, taken > 0)]
        own = [*nils, *(nil * size for nil in nils), nils[1] * taken]
        found += of_bid(bid, made)
        if len(model.partners) > 1:  # each one's bid may count alone, or a nil's tricks not at all
            own += of_bid(bids, taken)
            found += of_bid(bid, sides @ (taken * (bids > 0)))
        found += [sides @ each for each in own]
    return np.array(found, np.float32)


def payoffs_in(
    model: HandModel, hands: Sequence[Hand], direction: int
) -> tuple[HandModel, Array] | None:
    """The model with its cards' worths, and a weight for each of the `results`.

    Without scores, a hand that ends its game is judged by who won.
    """
    paid = [(hand, [direction * score for score in hand.scored]) for hand in hands]
    if not any(any(hand.scored) for hand in hands):
        paid = [(hand, [*hand.wins]) for hand in hands if hand.wins]
    firsts, groups = np.unique(model.sides.argmax(1)), _groups(model)
    y = np.array([[scores[seat] for seat in model.seats_from(0)] for _, scores in paid])
    if not (paid and y.std()):
        return None
    x = np.vstack([_row_for_each_seat(model, hand, groups)[firsts] for hand, _ in paid])
    weights = _stepwise(x, y[:, firsts].ravel() / y.std())
    payoffs, worths = np.split(weights, [-groups.shape[1]])
    cards = zip(model.cards, (groups @ worths).tolist(), strict=True)
    model = replace(model, cards=tuple(card._replace(worth=worth) for card, worth in cards))
    return (model, payoffs) if weights[1:].any() else None


def _groups(model: HandModel) -> Array:
    """Whether each card is in each group that may score: a suit, a rank, or a face."""
    faces = np.array([model.copies[card.face][0] for card in model.cards])
    return np.hstack([np.eye(n.max() + 1)[n] for n in (model.suits, model.ranks, faces)])


def _row_for_each_seat(model: HandModel, hand: Hand, groups: Array) -> Array:
    players, seats, plays = model.players, model.seats_from(0), hand.plays
    tricks = np.array([model.copies[face][0] for face in hand.faces]).reshape(-1, players)
    trump, last = model.trump_number(plays[-1].trump), tricks[-1]
    best = int(model.powers[trump, model.suits[last[0]], last].argmax())
    winners = [turn.seat for turn in (*plays[players::players], plays[best - players])]
    won = np.equal.outer(seats, winners).astype(float)
    bids = np.array([[(plays[0].bids[seat] or 0) if model.bidding else 0] for seat in seats])
    found = results(model, len(tricks), bids, won.sum(1, keepdims=True), won[:, -1:])
    return np.hstack([found[:, :, 0].T, model.sides @ won @ groups[tricks].sum(1)])


def _stepwise(x: Array, y: Array) -> Array:
    """Least squares on the few columns that surely matter. The first always does."""
    square, product, total, kept = x.T @ x, x.T @ y, y @ y, [0]

    def cost(columns: list[int]) -> float:
        block = square[np.ix_(columns, columns)] + RIDGE * np.eye(len(columns))
        missed = total - product[columns] @ np.linalg.solve(block, product[columns])
        return len(y) * log(missed / len(y) + EXACT) + SURE * len(columns)

    while True:
        more = [[*kept, n] for n in range(len(square)) if n not in kept and square[n, n]]
        fewer = [[n for n in kept if n != dropped] for dropped in kept[1:]]
        if (best := min([kept, *fewer, *more], key=cost)) is kept:
            break
        kept = best
    weights = np.zeros(len(square))
    weights[kept] = np.linalg.lstsq(x[:, kept], y)[0]
    return weights.round(5)
