"""The options of Soul Tokens."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from explorer import Options, counted, option
from explorer.games.soul_tokens.pieces import CHARACTERS, FIRST_SET, refuse_bare_dio
from explorer.parsing import list_text, plain, quoted, unknown

CAST, ROUNDS = 8, 5


def _items(value: Any) -> list[str]:
    items = re.split(r"[,、\n]", unicodedata.normalize("NFKC", list_text(value)))
    return [item.strip() for item in items if item.strip()]


def _tidy_characters(value: Any) -> str:
    spelled = {plain(name): name for name in CHARACTERS}
    names = []
    for item in _items(value):
        refuse_bare_dio(item)
        if plain(item) not in spelled:
            raise unknown("character", item, CHARACTERS)
        if spelled[plain(item)] in names:
            raise ValueError(f"{spelled[plain(item)]} is named twice.")
        names.append(spelled[plain(item)])
    if len(names) != CAST:
        raise ValueError(f"name {CAST}, not {len(names)}, of: {', '.join(CHARACTERS)}.")
    return ", ".join(names)


def _tidy_values(value: Any) -> str:
    items = _items(value)
    if len(items) != ROUNDS or not all(re.fullmatch(r"\d{1,2}", item) for item in items):
        raise ValueError(
            f"give {ROUNDS} numbers from 0 to 99, such as 4, 3, 2, 1, 0, not {quoted(value)}."
        )
    return ", ".join(str(int(item)) for item in items)


@dataclass(frozen=True)
class SoulOptions(Options):
    players: int = option(2, "How many play.", 2, 5)
    abilities: str = option(
        "all",
        "Whose abilities work: everyone's, only the three that the source gives, or nobody's.",
        choices=("all", "sourced", "off"),
        ruling="The source gives the abilities of Kars, DIO and Jotaro. The other 13 are ours.",
    )
    characters: str = option(
        ", ".join(FIRST_SET),
        f"The eight characters, left to right, from: {', '.join(CHARACTERS)}.",
        read=_tidy_characters,
        ruling="Any eight of the sixteen can be chosen.",
    )
    tokens: int = option(5, "Soul tokens each.", 1, 8)
    bet_values: str = option(
        "4, 3, 2, 1, 0", "What a token is worth in rounds 1 to 5.", read=_tidy_values
    )
    secret_value: int = option(5, "What a secret bet is worth.", 0, 99)
    hand_size: int = option(8, "Cards in a full hand.", 1, 8)
    in_play: int = option(CAST, "How many of the characters take part, from the left.", 2, CAST)
    eliminations: int = option(ROUNDS, "Eliminations that end the game.", 1, ROUNDS)
    top_card: int = option(10, "Each character's cards run from 0 to this.", 1, 10)
    relics: int = option(11, "Relic cards, numbered from 0.", 0, 11)

    @property
    def cast(self) -> list[str]:
        """The characters that take part."""
        return _items(self.characters)[: self.in_play]

    @property
    def values(self) -> list[int]:
        return [int(item) for item in _items(self.bet_values)]

    def __post_init__(self) -> None:
        if self.eliminations >= self.in_play:
            raise ValueError(
                f"Option eliminations must be at most {self.in_play - 1}, "
                f"to leave one of the {self.in_play} characters (in_play) alive."
            )
        cards = self.in_play * (self.top_card + 1) + self.relics
        if cards <= self.players * self.hand_size:
            raise ValueError(
                f"{cards} cards leave no deck after {self.players} hands of "
                f"{counted(self.hand_size, 'card')}. Lower hand_size, or raise top_card."
            )
