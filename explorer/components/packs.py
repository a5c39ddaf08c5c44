"""Making lists of cards, and reading a card's suit and rank."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from explorer.engine import Card, Game
from explorer.engine.rules.settings import card_lists
from explorer.text.wording import quoted

Cards = Iterable[Card | str | int] | Mapping[str, int] | Mapping[Card, int]
RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
MOST_CARDS = 100_000


def standard_pack(ranks: Sequence[object] = RANKS, suits: Sequence[str] = "CDHS") -> list[Card]:
    """Each rank of each suit, lowest first: "10H", or with suits that are words "10 red"."""
    gap = " " * any(len(suit) > 1 for suit in suits)
    return [Card(f"{rank}{gap}{suit}") for suit in suits for rank in ranks]


def as_cards(cards: Cards, back: str = "") -> list[Card]:
    """Cards from cards, faces, `{face: copies}` or a card list."""
    if callable(deck := getattr(cards, "deck", None)):
        return list(deck())
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise TypeError(f'Give cards as a list, or as {{"King": 4}}, not {quoted(cards)}.')
    counted = cards.items() if isinstance(cards, Mapping) else ((card, 1) for card in cards)
    made: list[Card] = []
    for card, copies in counted:
        if type(copies) is not int or not 0 <= copies <= MOST_CARDS - len(made):
            raise ValueError(f"There can't be {quoted(copies)} copies of {card}.")
        made += [card if isinstance(card, Card) else Card(str(card), back)] * copies
    return made


def suit_of(card: Card) -> str:
    """The suit in a face such as "10H", "Q♠", "7 red", "red 7", "R7" or "Queen of hearts"."""
    words = [word for word in card.face.split() if not word.isdecimal()]
    if " " in card.face:
        return words[-1] if words else ""
    if code := re.fullmatch(r"(\D*)\d+", card.face):
        return code[1]
    return card.face[-1] if len(card.face) <= 3 else card.face


def column(game: Game[Any], card: Card, name: str) -> Any:
    """A card's value in a column of the game's card list."""
    for cards in card_lists(game.options).values():
        if card.face in cards:
            return cards[card.face][name]
    raise ValueError(f"{card} is in no card list of the game, so it has no column {name!r}.")
