"""The rules of a hand of tricks, as the learner found them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from explorer.bots.learned.rows import Array

MOST_CARDS = 64  # a set of cards is the bits of one number
BITS = np.uint64(1) << np.arange(MOST_CARDS, dtype=np.uint64)
TRUMPED, FOLLOWED = 200, 100  # added to a card's rank, for its power in a trick
DEAR = 0.6  # of the greatest worth


class ModelCard(NamedTuple):
    face: str
    suit: str
    rank: int  # from 0, the weakest
    worth: float = 0  # to the side that takes it, in spreads of a hand's score


class Bidding(NamedTuple):
    kind: str
    path: str  # of the field that keeps the bids
    least: int
    secret: bool
    informed: bool  # whether the trump is known by then


@dataclass(frozen=True, eq=False)
class HandModel:
    cards: tuple[ModelCard, ...]  # with each copy
    kinds: tuple[str, ...]  # of the moves that play a card
    zones: tuple[str, ...]  # each seat's hand
    way: int  # 1 if play passes to the next seat, and -1 if to the one before
    partners: tuple[int, ...]  # how many turns after a seat they play. The seat itself is 0.
    size: int  # of a hand, or 0 if that varies
    must_follow: bool
    any_suit_wins: bool
    bidding: Bidding | None

    @cached_property
    def players(self) -> int:
        return len(self.zones)

    @cached_property
    def rivals(self) -> tuple[int, ...]:
        return tuple(turns for turns in range(self.players) if turns not in self.partners)

    @cached_property
    def sides(self) -> Array:
        """Whether two seats are partners, with the seats in their order of play."""
        seats = np.arange(self.players)
        return np.isin((seats - seats[:, None]) % self.players, self.partners).astype(np.float32)

    def seats_from(self, first: int) -> list[int]:
        return [(first + turns * self.way) % self.players for turns in range(self.players)]

    @cached_property
    def copies(self) -> Mapping[str, list[int]]:
        """The numbers of the cards with each face."""
        found: dict[str, list[int]] = {}
        for number, card in enumerate(self.cards):
            found.setdefault(card.face, []).append(number)
        return found

    @cached_property
    def suit_numbers(self) -> Mapping[str, int]:
        return {suit: n for n, suit in enumerate(dict.fromkeys(c.suit for c in self.cards))}

    def trump_number(self, suit: str) -> int:
        """The one after the last suit's stands for no trump."""
        return self.suit_numbers.get(suit, len(self.suit_numbers))

    # By card

    @cached_property
    def suits(self) -> Array:
        return np.array([self.suit_numbers[card.suit] for card in self.cards])

    @cached_property
    def ranks(self) -> Array:
        return np.array([card.rank for card in self.cards])

    @cached_property
    def traits(self) -> Array:
        """The cards' worths, and their ranks from 0 to 1."""
        heights = self.ranks / max(1, self.ranks.max())
        return np.array([[card.worth for card in self.cards], heights], np.float32)

    @cached_property
    def powers(self) -> Array:
        """By the trump, the suit led and the card."""
        led = FOLLOWED * (self._is_of_suit | self.any_suit_wins)
        found: Array = np.maximum(TRUMPED * self._is_of_suit[:, None], led) + self.ranks
        return found

    @property
    def _is_of_suit(self) -> Array:
        return np.equal.outer(range(len(self.suit_numbers) + 1), self.suits)

    # Sets of cards

    @cached_property
    def suit_sets(self) -> Array:
        return _as_sets(self._is_of_suit)

    @cached_property
    def beside(self) -> Array:
        """Three for each card: those above it in its suit, those below it, and itself."""
        gaps = (self.ranks - self.ranks[:, None]) * (self.suits == self.suits[:, None])
        return np.array([_as_sets(gaps > 0), _as_sets(gaps < 0), BITS[: len(self.cards)]])

    @cached_property
    def beaters(self) -> Array:
        """By the trump, the suit led and a card, those that beat it."""
        return _as_sets(self.powers[:, :, None] > self.powers[..., None])

    @cached_property
    def dear(self) -> int:
        """Those that matter most to the score."""
        sizes = np.abs(self.traits[0])
        return int(_as_sets(sizes > DEAR * sizes.max()))


def _as_sets(flags: Array) -> Array:
    """From a flag for each card, along the last axis."""
    return np.asarray((flags * BITS[: flags.shape[-1]]).sum(-1, np.uint64))
