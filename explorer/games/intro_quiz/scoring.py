"""Points, rankings and the right to choose: the same for the game and for a real quiz."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, TypeVar

from explorer import highest

Who = TypeVar("Who", int, str)  # a seat, or a player's name

# For each rule of play: (wrong, right) for the fastest, then for anyone later.
POINTS = {
    "normal": ((-2, 2), (-1, 1)),
    "fastest-only": ((-2, 2), (0, 0)),
    "no-penalty": ((0, 2), (0, 1)),
}
DIFFICULTIES = ("easy", "normal", "hard")
ALL = "all"
TIE_BREAKS = ("points", "fastest right answers", "right answers", "the display order")


class Choice(NamedTuple):
    """What a round is played with. The defaults are the first round's."""

    rule: str = "normal"
    list: str = "normal"
    start: str = "0%"
    difficulty: str = ALL

    def __str__(self) -> str:
        level = "all difficulties" if self.difficulty == ALL else self.difficulty
        return f"{self.rule} rule, {self.list} list, from {self.start}, {level}"


def points_for(rule: str, fastest: bool, right: bool) -> int:
    return POINTS[rule][not fastest][right]


class Tally(NamedTuple):
    """A player's round so far. The better tally is the greater."""

    points: int = 0
    fastest_right: int = 0
    right: int = 0

    def after(self, rule: str, fastest: bool, right: bool) -> "Tally":
        points = self.points + points_for(rule, fastest, right)
        return Tally(points, self.fastest_right + (fastest and right), self.right + right)


def leaders(tallies: Mapping[Who, Tally]) -> list[Who]:
    return highest({who: tally.points for who, tally in tallies.items()})


def round_winner(tallies: Mapping[Who, Tally], asked: int, length: int) -> Who | None:
    """Who has won after `asked` questions: nobody, before the end or while first place is tied."""
    first = leaders(tallies)
    return first[0] if asked >= length and len(first) == 1 else None


def ranking(tallies: Mapping[Who, Tally]) -> list[Who]:
    """Best first. Equal tallies keep the order in which they are given."""
    return sorted(tallies, key=tallies.__getitem__, reverse=True)


def decided_by(upper: Tally, lower: Tally) -> str:
    """What puts one player above the next."""
    return TIE_BREAKS[next((i for i in range(3) if upper[i] != lower[i]), 3)]


def may_choose(ranked: Sequence[Who], chosen: Collection[Who]) -> list[Who]:
    """The chooser, then those next in line. Once everyone has chosen, that is everyone."""
    return [who for who in ranked if who not in chosen] or list(ranked)


def after_choosing(who: Who, everyone: Collection[Who], chosen: Collection[Who]) -> list[Who]:
    """Who counts as having chosen, once `who` has."""
    earlier = [] if all(other in chosen for other in everyone) else list(chosen)
    earlier.append(who)
    return earlier
