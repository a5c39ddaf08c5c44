"""The Boss's pieces, and the public state of a game."""

from dataclasses import dataclass, field
from typing import NamedTuple

from explorer import State, counted


class Squad(NamedTuple):
    """Some gangsters of one player."""

    big: int = 0
    small: int = 0

    @property
    def legend(self) -> tuple[str, str]:
        return "big gangsters", "small gangsters"

    @property
    def size(self) -> int:
        return self.big + self.small

    def plus(self, big: int = 0, small: int = 0) -> "Squad":
        return Squad(self.big + big, self.small + small)

    def __str__(self) -> str:
        return f"{self.big}+{self.small}" if self.small else str(self.big)

    def __format__(self, spec: str) -> str:
        """With `words`: "2 big and 1 small gangsters"."""
        if spec != "words":
            return str(self)
        if self.big and self.small:
            return f"{self.big} big and {self.small} small gangsters"
        if self.big:
            return counted(self.big, "big gangster")
        return counted(self.small, "small gangster") if self.small else "no gangsters"


class Absence(NamedTuple):
    """A big gangster in prison or hospital, until the end of a round."""

    seat: int
    where: str
    until: int


def reward_of(face: str) -> str:
    """The `gun` of `Detroit gun`."""
    return face.rpartition(" ")[2]


def money_of(face: str) -> int:
    return int(reward) if (reward := reward_of(face)).isdigit() else 0


@dataclass
class Underworld(State):
    money: list[int]
    supply: list[Squad]
    round: int = 0
    card_due: bool = False  # whether the player has placed or skipped, and now plays a card
    row: list[str] = field(default_factory=list)  # the cities, left to right
    gangs: dict[str, list[Squad]] = field(default_factory=dict)  # by city, then by seat
    last_played: dict[str, str] = field(default_factory=dict)
    settled: dict[str, int | None] = field(default_factory=dict)  # takers, in the showdown
    earned: list[int] = field(default_factory=list)  # this round
    absent: list[Absence] = field(default_factory=list)
    shot: list[int] = field(default_factory=list)
    bans: list[tuple[int, str]] = field(default_factory=list)
    police: list[str] = field(default_factory=list)

    def leader(self, city: str) -> int | None:
        sizes = [squad.size for squad in self.gangs[city]]
        return sizes.index(max(sizes)) if any(sizes) else None

    def rival(self, city: str, seat: int) -> int:
        """The most gangsters that any other one player has in a city."""
        return max(squad.size for other, squad in enumerate(self.gangs[city]) if other != seat)

    def left_of(self, city: str) -> list[str]:
        return self.row[: self.row.index(city)]


def most_badges(police: list[str]) -> int:
    return max(police.count("gold"), police.count("silver")) + police.count("both")
