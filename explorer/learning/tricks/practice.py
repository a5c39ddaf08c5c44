"""Self-play in the model of a hand, hundreds of hands at a time."""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import vstack

from explorer.bots.learned.rows import Array
from explorer.bots.learned.tricks.model import BITS
from explorer.bots.learned.tricks.numbers import CLASSES, OUTLOOKS, UNBID
from explorer.bots.learned.tricks.player import TrickPlayer
from explorer.learning.gradients import between, clipped_slopes
from explorer.learning.layers import Batch, F, log_odds
from explorer.learning.tricks.choices import bid_choices, card_choices, classes_held
from explorer.learning.tricks.fitting import Fitting
from explorer.learning.tricks.hands import Hands
from explorer.learning.tricks.modelling import Modelled
from explorer.learning.tricks.payoffs import results

PLAYS, BATCH = 16_000, 400  # cards in a round, and choices in one step of learning
ROUND_WORK = 9 * PLAYS
RATE, TRACE = 0.004, 0.3
VARIETY = 0.15, 0.025  # the bonus for mixing its cards, at the start and at the end
BID_HEAT = 0.07, 0.02  # likewise, in spreads of a hand's score
WHIMS, WHIM_HEAT = 0.09, 1.4  # the share of bids that go by the forecast alone, and in tricks
NILS, NILS_UNTIL = 0.1, 0.6  # the least share of the lowest bid, for this share of the practice
KEPT_BIDS, BID_STEPS = 12, 10  # rounds, and steps in each
SETTLING, FORECAST_UNTIL = 0.1, 0.7  # shares of the practice
FORECAST_EVERY, MEMORY, RIDGE, FIRST_TRICK = 4, 0.95, 10, 4  # the last is its weight, for the bids


class Play(NamedTuple):
    """One seat's card in each hand."""

    choices: Batch
    chosen: Array
    odds: Array  # the log of its chance
    whole: Batch  # what the value is found from. It knows of all the seats' cards.


class Trick(NamedTuple):
    """Its tables have the seats in their first order, unlike its `classes`."""

    seats: Array
    classes: Any
    values: Array
    gains: Array  # in lead
    won: Array
    pot: Array


class Practice:
    """Cards are learned by proximal policy optimisation, and the worths of bids by regression."""

    def __init__(self, modelled: Modelled, seed: int) -> None:
        self._model, self._payoffs, self._deals = modelled
        self._rng = rng = np.random.default_rng(seed)
        self._cards, self._bids, self._value = Fitting(rng), Fitting(rng), Fitting(rng)
        self._forecast = np.zeros((CLASSES, OUTLOOKS), F)
        self._sums = np.zeros((CLASSES, CLASSES + OUTLOOKS))  # of its normal equations
        self._past_bids = deque[tuple[Batch, Array]](maxlen=KEPT_BIDS)
        self._rounds = self._hands = 0

    @property
    def player(self) -> TrickPlayer:
        """After a round or more."""
        cards, bidding = self._cards.network, self._model.bidding
        assert cards
        bids = self._bids.network if bidding and bidding.informed else None
        return TrickPlayer(self._model, self._forecast, cards, bids, self._hands)

    def round(self, progress: float) -> None:
        """`progress` runs from 0 to 1."""
        hands, plays, tricks = self._dealt(), list[Play](), list[Trick]()
        bids = self._bid(hands, progress) if self._model.bidding else None
        while hands.left:
            tricks.append(self._play_trick(hands, plays))
        rate, (edges, targets) = RATE * (1 - 0.95 * progress), _edges_and_targets(tricks)
        self._rounds, self._hands = self._rounds + 1, self._hands + hands.count
        if progress < (SETTLING if self._rounds % FORECAST_EVERY else FORECAST_UNTIL):
            self._fit_forecast(tricks)
        if bids:
            self._fit_bids(bids, targets[: len(bids.rows)], rate)
        self._fit_cards(plays, edges / (edges.std() + F(1e-6)), targets, rate, progress)

    # Playing

    def _dealt(self) -> Hands:
        model, rng = self._model, self._rng
        size = self._deals[rng.integers(len(self._deals))].size
        count = PLAYS // model.players // size
        trumps = [model.trump_number(deal.trump) for deal in self._deals if deal.size == size]
        packs = rng.permuted(np.tile(BITS[: len(model.cards)], (count, 1)), axis=1)
        held = packs[:, : model.players * size].reshape(count, -1, size).sum(2).T
        return Hands(model, held, rng.choice(trumps, count))

    def _outlooks(self, classes: Any) -> Array:
        """By row of seats, outlook and hand."""
        found: Array = (classes @ self._forecast).reshape(self._model.players, -1, OUTLOOKS)
        return found.swapaxes(1, 2)

    def _drawn(self, batch: Batch, logs: Array) -> Array:
        """A row for each choice."""
        sums, lasts = np.cumsum(np.exp(logs), dtype=float), batch.firsts + batch.counts - 1
        starts = np.append(0, sums)[batch.firsts]
        rows = sums.searchsorted(starts + self._rng.random(len(starts)) * (sums[lasts] - starts))
        within: Array = np.clip(rows, batch.firsts, lasts)
        return within

    def _bid(self, hands: Hands, progress: float) -> Batch:
        """The leader bids first. This gives the bids that were made."""
        known, made = np.full_like(hands.bids, UNBID), list[Batch]()
        for place, outlook in enumerate(self._outlooks(classes_held(hands))):
            batch, bids = bid_choices(hands, hands.from_row(place, known), outlook)
            priorities = self._bids.scores(batch) / between(BID_HEAT, progress)
            if progress < NILS_UNTIL:
                _favour_the_least(priorities.reshape(hands.count, -1))
            is_a_whim = self._rng.random(hands.count) < max(WHIMS, 1 - progress / SETTLING)
            priorities = np.where(
                is_a_whim[batch.owner],
                -np.abs(bids - outlook[0, batch.owner]) / WHIM_HEAT,
                priorities,
            )
            rows = self._drawn(batch, log_odds(batch, priorities))
            hands.bids[place] = bids[rows]
            if self._model.bidding and not self._model.bidding.secret:
                known[place] = bids[rows]
            made.append(_one_each(batch.positions, batch.rows[rows]))
        return _joined(made)

    def _play_trick(self, hands: Hands, plays: list[Play]) -> Trick:
        seats, classes, columns = hands.seats, classes_held(hands), np.arange(hands.count)
        outlooks, (values, gains, won) = self._outlooks(classes), np.zeros((3, *seats.shape), F)
        whole = _of_all_seats(hands, outlooks)
        for place, outlook in enumerate(outlooks):
            batch, cards = card_choices(hands, outlook)
            rows = self._drawn(batch, logs := log_odds(batch, self._cards.scores(batch)))
            case = _one_each(batch.positions, np.concatenate(hands.from_row(place, whole)).T)
            values[seats[place], columns] = self._value.scores(case)
            plays.append(Play(batch, rows - batch.firsts, logs[rows], case))
            hands.play(cards[rows])
        pot = hands.take_trick()
        gains[hands.seats, columns], won[hands.seats[0], columns] = self._gains(hands, pot), 1
        return Trick(seats, classes, values, gains, won, pot)

    def _gains(self, hands: Hands, pot: Array) -> Array:
        """In each seat's lead over its rivals, by the trick that has just been taken."""
        model, is_winner = self._model, np.eye(self._model.players, 1)
        scored = model.sides @ is_winner * pot
        if not hands.left:
            found = results(model, hands.size, hands.bids, hands.taken, is_winner + 0 * pot)
            scored += np.tensordot(self._payoffs, found, 1)
        gains: Array = scored - (1 - model.sides) @ scored / max(1, len(model.rivals))
        return gains

    # Learning

    def _fit_forecast(self, tricks: Sequence[Trick]) -> None:
        won, worth = np.zeros((2, *tricks[0].won.shape))
        rows, wanted = [], []
        for trick in reversed(tricks):
            won, worth = won + trick.won, worth + trick.won * trick.pot
            weight = FIRST_TRICK**0.5 if trick is tricks[0] else 1
            rows.append(weight * trick.classes)
            wanted.append([weight * _in_order_of_play(y, trick) for y in (won, won == 0, worth)])
        x, y = vstack(rows), np.hstack(wanted).T
        self._sums = MEMORY * self._sums + np.hstack([(x.T @ x).toarray(), x.T @ y])
        square, product = np.hsplit(self._sums, [CLASSES])
        self._forecast = np.linalg.solve(square + RIDGE * np.eye(CLASSES), product).astype(F)

    def _fit_bids(self, made: Batch, worths: Array, rate: float) -> None:
        self._past_bids.append((made, worths))
        cases = _joined([cases for cases, _ in self._past_bids])
        targets = np.concatenate([targets for _, targets in self._past_bids])
        for part in self._rng.integers(len(targets), size=(BID_STEPS, BATCH)):
            self._bids.step_toward(cases.some(part), targets[part], rate)

    def _fit_cards(
        self, plays: Sequence[Play], edges: Array, targets: Array, rate: float, progress: float
    ) -> None:
        choices, wholes = _joined([p.choices for p in plays]), _joined([p.whole for p in plays])
        chosen, odds = (np.concatenate([play[n] for play in plays]) for n in (1, 2))
        for part in np.array_split(self._rng.permutation(len(edges)), len(edges) // BATCH):
            self._value.step_toward(wholes.some(part), targets[part], rate)
            if len(part := part[choices.counts[part] > 1]):
                layers = self._cards.layers(some := choices.some(part))
                logs, bonus = (
                    log_odds(some, layers[-1]),
                    np.full(len(part), between(VARIETY, progress), F),
                )
                slopes = clipped_slopes(some, logs, chosen[part], edges[part], odds[part], bonus)
                self._cards.step(some, layers, slopes, rate)


def _favour_the_least(priorities: Array) -> None:
    """A bid of nothing needs another way to play, and would be given up before that is learned."""
    gaps = priorities.max(1) - priorities[:, 0]
    priorities[:, 0] += np.quantile(gaps, NILS)


def _of_all_seats(hands: Hands, outlooks: Array) -> Array:
    """By row of seats, number and hand: its outlooks, and its and its side's spare tricks."""
    tricks, none, worth = outlooks.swapaxes(0, 1)
    spare = tricks + hands.taken - hands.bids
    together = hands.model.sides @ spare
    found = tricks / 3, none, worth, np.tanh(spare / 2), np.tanh(together), together / 4
    return np.stack(found, 1, dtype=F)


def _edges_and_targets(tricks: Sequence[Trick]) -> tuple[Array, Array]:
    """Of each play, by generalised advantage estimation."""
    later = edge = np.zeros_like(tricks[0].values)
    edges, targets = deque[Array](), deque[Array]()
    for trick in reversed(tricks):
        edge, later = trick.gains + later - trick.values + TRACE * edge, trick.values
        edges.appendleft(_in_order_of_play(edge, trick))
        targets.appendleft(_in_order_of_play(edge + trick.values, trick))
    return np.concatenate(edges), np.concatenate(targets)


def _in_order_of_play(table: Array, trick: Trick) -> Array:
    return np.take_along_axis(table, trick.seats, 0).ravel()


def _one_each(states: Array, rows: Array) -> Batch:
    return Batch.of(states, rows, np.ones(len(rows), np.intp))


def _joined(batches: Sequence[Batch]) -> Batch:
    return Batch.of(*(np.concatenate([batch[n] for batch in batches]) for n in range(3)))
