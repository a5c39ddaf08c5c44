"""The pack, the teams and the public state of Spades."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from explorer import Card, Sight, State, seat_name

RANKS = "23456789TJQKA"
SUITS = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SPADES = "S"
SEATS = range(4)
TEAMS = ((0, 2), (1, 3))
NIL = 0

SUIT_CARDS = {suit: frozenset(Card(rank + suit) for rank in RANKS) for suit in SUITS}
SIDE_CARDS = SUIT_CARDS["C"] | SUIT_CARDS["D"] | SUIT_CARDS["H"]


def rank_of(face: str) -> int:
    """0 for a two, up to 12 for an ace."""
    return RANKS.index(face[0])


def suit_of(card: Card | str) -> str:
    """The `H` of `QH`."""
    return str(card)[1]


def rank_name(face: str) -> str:
    return face[0].replace("T", "10")


def card_name(card: Card | str) -> str:
    """As people read it: `10♥` for `TH`."""
    return CARD_NAMES[str(card)]


CARD_NAMES = {r + suit: rank_name(r) + symbol for r in RANKS for suit, symbol in SYMBOLS.items()}


class NamedCards(Sight):
    """Cards that the log gives by `card_name`, to those who saw them."""

    __slots__ = ()

    def told_to(self, viewer: int) -> str:
        told = super().told_to(viewer)
        return re.sub(r"\w+", lambda word: CARD_NAMES.get(word[0], word[0]), told)


def partner(seat: int) -> int:
    return (seat + 2) % 4


def team_of(seat: int) -> int:
    return seat % 2


def team_name(team: int) -> str:
    return " and ".join(map(seat_name, TEAMS[team]))


def clockwise(first: int) -> list[int]:
    return [(first + i) % 4 for i in SEATS]


def best_of(trick: Sequence[str]) -> int:
    """The place of the face that is winning a trick. Of two equal cards, the first wins."""
    spades = [face for face in trick if suit_of(face) == SPADES]
    followers = [face for face in trick if suit_of(face) == suit_of(trick[0])]
    return trick.index(max(spades or followers, key=rank_of))


@dataclass
class Match(State):
    hand: int = 0
    points: list[int] = field(default_factory=lambda: [0, 0])  # by team
    bags: list[int] = field(default_factory=lambda: [0, 0])
    earned: list[int] = field(default_factory=list)  # by team, in the last hand scored
    bids: list[int | None] = field(default_factory=lambda: [None] * 4)  # by seat
    blind: list[bool] = field(default_factory=lambda: [False] * 4)  # who bid double nil
    tricks: list[int] = field(default_factory=lambda: [0] * 4)
    leaders: list[int] = field(default_factory=list)  # of each trick so far, and of the next
    spades_open: bool = False  # whether one may be led

    def contract(self, team: int) -> int:
        """The tricks that a team has bid so far."""
        return sum(self.bids[seat] or 0 for seat in TEAMS[team])
