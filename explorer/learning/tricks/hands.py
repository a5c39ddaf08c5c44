"""Many hands of tricks in the model, all at the same step."""

import numpy as np

from explorer.bots.learned.rows import Array
from explorer.bots.learned.tricks.model import BITS, HandModel
from explorer.bots.learned.tricks.numbers import Sight


class Hands:
    """A table has a row for each seat, from the trick's leader on, and a column for each hand.

    `held` is a table of sets of cards, and `seats` one of the row that each seat had at first.
    """

    def __init__(self, model: HandModel, held: Array, trump: Array) -> None:
        self.model, self.held, self._trump = model, held.copy(), trump
        self.size = self.left = int(held[0, 0]).bit_count()  # tricks
        self.count, self.place = len(trump), 0  # the latter is the row that is to play
        self.bids, self.taken = np.zeros((2, *held.shape), np.intp)
        self.seats = self.taken + np.arange(model.players)[:, None]
        self.trumps, self._lacking = model.suit_sets[trump], np.zeros_like(held)
        self.unplayed = np.full(self.count, BITS[: len(model.cards)].sum())  # dealt or not
        self._begin_trick()

    def _begin_trick(self) -> None:
        self._led = np.full(self.count, -1)  # which stands for no suit
        self._winner, self._pot = np.zeros(self.count, np.intp), np.zeros(self.count, np.float32)
        self._beaters = np.zeros(self.count, np.uint64)

    def from_row(self, row: int, table: Array) -> list[Array]:
        return [*table[row:], *table[:row]]

    def sight(self) -> Sight:
        model, place = self.model, self.place
        own, led = self.held[place].copy(), model.suit_sets[self._led]
        return Sight(
            self.left,
            place,
            self.from_row(place, self.bids),
            self.from_row(place, self.taken),
            (self._winner - place) % model.players if place else -1,
            self._pot,
            own,
            np.where(own & led, own & led, own) if model.must_follow else own,
            self.unplayed ^ own,
            self.trumps,
            led,
            self._beaters,
            self.from_row(place, self._lacking),
        )

    def play(self, cards: Array) -> None:
        model, place, bits = self.model, self.place, BITS[cards]
        suits, wins = model.suits[cards], ((self._beaters & bits) > 0) | (not place)
        self._led = self._led if place else suits
        self.held[place] ^= bits
        self.unplayed, self._pot = self.unplayed ^ bits, self._pot + model.traits[0, cards]
        self._beaters = np.where(wins, model.beaters[self._trump, self._led, cards], self._beaters)
        self._winner = np.where(wins, place, self._winner)
        if model.must_follow:
            self._lacking[place] |= model.suit_sets[self._led] * (suits != self._led)
        self.place += 1

    def take_trick(self) -> Array:
        """This gives its worth. Its winner is then in the first row."""
        players, count, pot = self.model.players, self.count, self._pot
        turned = (np.arange(players)[:, None] + self._winner) % players * count + np.arange(count)
        self.held, self._lacking, self.bids, self.taken, self.seats = (
            table.take(turned)
            for table in (self.held, self._lacking, self.bids, self.taken, self.seats)
        )
        self.taken[0] += 1
        self.left, self.place = self.left - 1, 0
        self._begin_trick()
        return pot
