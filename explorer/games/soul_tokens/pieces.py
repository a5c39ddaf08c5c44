"""The characters and cards of Soul Tokens, and the public state of a game."""

import re
import unicodedata
from dataclasses import dataclass, field

from explorer import Card, State
from explorer.parsing import quoted

FIRST_SET = ("Jonathan", "Dio Brando", "Joseph", "Wamuu", "Kars", "Jotaro", "Polnareff", "DIO")
SECOND_SET = ("Josuke", "Koichi", "Okuyasu", "Rohan", "Kira", "Keicho", "Shigekiyo", "Akira")
CHARACTERS = (*FIRST_SET, *SECOND_SET)
RELIC = "Relic"

Slot = tuple[str, int]  # a character's column, and a round's row


def name_of(card: Card | str) -> str:
    """The `Dio Brando` of `Dio Brando 4`."""
    return str(card).rpartition(" ")[0]


def strength(card: Card | str) -> int:
    """The 4 of `Dio Brando 4`."""
    return int(str(card).rpartition(" ")[2])


def refuse_bare_dio(text: str) -> None:
    """Only letter case tells DIO from Dio Brando's first name, so here it is not forgiven."""
    bare = r"(?i)(?<![a-z])dio(?![a-z]|\s+brando)"
    for word in re.findall(bare, unicodedata.normalize("NFKC", text)):
        if word != "DIO":
            raise ValueError(
                f"{quoted(word)} is ambiguous: write Dio Brando, or DIO in capitals. "
                "They are two characters."
            )


@dataclass
class Arena(State):
    alive: list[str]
    spare: list[int]  # each seat's tokens not yet placed
    round: int = 1
    out: list[str] = field(default_factory=list)  # the eliminated, one a round
    piles: dict[Slot, tuple[Card, ...]] = field(default_factory=dict)  # the top card is last
    bets: dict[Slot, int] = field(default_factory=dict)  # whose token is there
    secret_bets: dict[int, str | None] = field(default_factory=dict)  # None while face down
    # This turn
    has_bet: bool = False
    has_played: bool = False
    passed: bool = False
    using: str = ""  # the character whose ability is in use
    extra_cards: int = 0  # that an ability still allows
    showing: int | None = None  # the seat whose hand is on show, to one player or to all

    def new_turn(self) -> None:
        self.has_bet = self.has_played = self.passed = False
        self.using, self.extra_cards, self.showing = "", 0, None

    def pile(self, character: str, row: int | None = None) -> tuple[Card, ...]:
        """A character's cards in a row, by default the current one."""
        return self.piles.get((character, row or self.round), ())

    def row(self) -> dict[str, int]:
        """The strength of each living character that has a card in the current row."""
        return {name: strength(pile[-1]) for name in self.alive if (pile := self.pile(name))}

    def lift(self, card: Card, zone: str) -> None:
        """Take a card out of its pile, and put it in a zone."""
        slot = next(slot for slot, pile in self.piles.items() if card in pile)
        self.piles[slot] = tuple(other for other in self.piles[slot] if other is not card)
        if not self.piles[slot]:
            del self.piles[slot]
        self.table.move("rows", zone, card)
