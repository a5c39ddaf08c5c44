"""The Boss's options, and the two tables of cards that they hold as text."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from explorer import Options, option
from explorer.parsing import entries, quoted, unknown, words_of

CHICAGO = "Chicago"
PENALTIES = ("gun", "prison", "hospital", "ban")
BADGES = ("gold", "silver", "both")
MAX_CITIES, MAX_REWARDS = 10, 12
CARDS = """New York: 0, 1, 2, 3
Boston: 1, 3, hospital, prison
Detroit: 1, 2, 3, 4, gun
Kansas City (3+): 2, 3, gun
Cincinnati (3+): 1, 2, 3, ban
Memphis (4+): 1, 2, 3, hospital
Philadelphia (4+): 3, gun, prison"""


class City(NamedTuple):
    name: str
    players: int  # the fewest with which it is in play
    rewards: tuple[str, ...]


def _words(value: Any) -> list[str]:
    return [word.lower() for word in words_of(value)]


def read_cities(table: Any) -> list[City]:
    """Read lines such as `Kansas City (3+): 2, 3, gun`, or a mapping of the same halves."""
    cities: list[City] = []
    for entry in entries(table):
        fewest = re.search(r" ?\((\d)\+\)$", entry.name)
        name = entry.name[: fewest.start()] if fewest else entry.name
        rewards = [str(int(w)) if re.fullmatch(r"\d{1,3}", w) else w.lower() for w in entry.words]
        if problem := _problem(name, rewards, [city.name for city in cities]):
            raise entry.refused(problem)
        cities.append(City(name, int(fewest[1]) if fewest else 2, tuple(rewards)))
    if not 1 <= len(cities) <= MAX_CITIES:
        raise ValueError(f"it needs 1 to {MAX_CITIES} cities, not {len(cities)}.")
    return cities


def _problem(name: str, rewards: list[str], earlier: list[str]) -> str | None:
    if not name or len(name) > 60:
        return "write a name of up to 60 letters, a colon and the rewards: `Detroit: 1, 2, gun`."
    taken = re.fullmatch(r"chicago|deck|hand \d|police .*|.* (cards|played)", name.lower())
    if taken or name.lower() in map(str.lower, earlier):
        return f"the name {name} is taken."
    if not 2 <= len(rewards) <= MAX_REWARDS:
        return f"a city has 2 to {MAX_REWARDS} reward cards."
    for reward in rewards:
        if reward not in PENALTIES and not re.fullmatch(r"\d{1,3}", reward):
            return f"{quoted(reward)} is not money from 0 to 999, nor {', '.join(PENALTIES)}."
    return None


def _tidy_cards(table: Any) -> str:
    return "\n".join(
        (f"{name} ({players}+): " if players > 2 else f"{name}: ") + ", ".join(rewards)
        for name, players, rewards in read_cities(table)
    )


def _tidy_police(value: Any) -> str:
    for word in _words(value):
        if word not in BADGES:
            raise unknown("police card", word, BADGES)
    return ", ".join(_words(value))


@dataclass(frozen=True)
class BossOptions(Options):
    players: int = option(4, "How many play.", 2, 5)
    big_gangsters: int = option(
        6,
        "Big gangsters each.",
        1,
        12,
        ruling="The source gives no numbers of gangsters, so we take the published game's 6 and 3.",
    )
    small_gangsters: int = option(3, "Small gangsters each.", 0, 6)
    small_return: bool = option(False, "Small gangsters come back after a round too.")
    prison_term: int = option(2, "Rounds that a gangster spends in prison.", 0, 5)
    hospital_term: int = option(1, "Rounds that a gangster spends in hospital.", 0, 5)
    chicago_start: int = option(1, "Chicago's place from the left in round 1.", 1, MAX_CITIES + 1)
    chicago_divisor: int = option(2, "Chicago pays the sum to its left divided by this.", 1, 6)
    last_turn_order: bool = option(True, "The last turns go by gangsters left.")
    backs_shown: bool = option(
        True,
        "A reward card's back shows its city.",
        ruling="The source does not describe the backs, so we follow the published game.",
    )
    police_cards: str = option(
        "gold, gold, gold, silver, silver, silver",
        "The police cards in the box: gold, silver or both.",
        read=_tidy_police,
    )
    police_drawn: int = option(5, "Police cards drawn from the box for a game.", 1, 12)
    badges: int = option(3, "Badges of one colour that end the game.", 1, 6)
    cards: str = option(
        CARDS,
        "The reward cards, a city a line. (3+) puts a city in play from 3 players.",
        read=_tidy_cards,
        ruling="The amounts of money in Boston, Cincinnati and Philadelphia are ours. The source "
        "lists no cards, so the rest are the published game's. "
        "If you own the game, enter the ones in your box.",
    )

    @property
    def cities(self) -> list[City]:
        """The cities in play, left to right, without Chicago."""
        return [city for city in read_cities(self.cards) if city.players <= self.players]

    @property
    def police(self) -> list[str]:
        return _words(self.police_cards)

    def __post_init__(self) -> None:
        dealt = sum(len(city.rewards) - 1 for city in self.cities)
        if dealt % self.players or dealt < 2 * self.players:
            raise ValueError(
                f"Option cards: {dealt} cards are left to deal to {self.players} players, "
                "who need equal hands of at least 2."
            )
        if not self.police_drawn <= len(self.police) <= 24:
            raise ValueError(
                f"Option police_cards needs {self.police_drawn} (police_drawn) to 24 cards, "
                f"not {len(self.police)}."
            )
        box, room = Counter(self.police), self.badges - 1
        safe = max(
            both + min(box["gold"], room - both) + min(box["silver"], room - both)
            for both in range(min(box["both"], room) + 1)
        )
        if safe >= self.police_drawn:
            raise ValueError(
                f"These police cards may never show {self.badges} badges of one colour. "
                f"Draw at least {safe + 1} (police_drawn), or ask for fewer (badges)."
            )
