"""A payoff table played by the whole class. In each round everyone meets everyone."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean
from typing import TYPE_CHECKING

from explorer.room.guards import Refused

if TYPE_CHECKING:
    from explorer.matrix_games.sheet import Sheet

MOST_ROUNDS, MOST_OPTIONS = 50, 12


@dataclass
class Population:
    """Where the two sides' choices differ, half of the class are rows and half are columns."""

    title: str
    options: list[list[str]]  # the rows' and the columns'
    payoffs: list[list[list[float]]]  # for each side, by its own option and then the other's
    symmetric: bool
    rounds: int
    sides: dict[str, int] = field(default_factory=dict)  # by the student's number
    past: list[dict[str, int]] = field(default_factory=list)
    tallies: list[list[list[int]]] = field(default_factory=list)  # by round, side and option
    now: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, sheet: "Sheet", rounds: int) -> "Population":
        if max(len(sheet.rows), len(sheet.columns)) > MOST_OPTIONS:
            raise ValueError(f"A phone can show a table of up to {MOST_OPTIONS} options a side.")
        options = [list(sheet.rows), list(sheet.columns)]
        payoffs = [sheet.ours.tolist(), sheet.theirs.T.tolist()]
        return cls(sheet.title, options, payoffs, sheet.symmetric, rounds)

    @property
    def over(self) -> bool:
        return len(self.past) >= self.rounds

    def admit(self, student: int) -> None:
        columns = sum(self.sides.values())
        side = int(not self.symmetric and 2 * columns < len(self.sides))
        self.sides.setdefault(str(student), side)

    def choose(self, student: int, option: str) -> None:
        side = self.sides[str(student)]
        if self.over or option not in map(str, range(len(self.options[side]))):
            raise Refused("That is not one of your choices now.")
        self.now[str(student)] = int(option)

    @property
    def playable(self) -> bool:
        """Whether everyone who has chosen has someone to meet."""
        sides = {self.sides[student] for student in self.now}
        return len(self.now) > 1 and (self.symmetric or len(sides) == 2)

    def close_round(self) -> None:
        if not self.playable:
            raise ValueError("A round needs a choice from at least one player on each side.")
        chosen = Counter((self.sides[student], option) for student, option in self.now.items())
        places = (range(len(options)) for options in self.options)
        self.tallies.append([[chosen[side, n] for n in own] for side, own in enumerate(places)])
        self.past.append(self.now)
        self.now = {}

    def counts(self, round: int, side: int) -> list[int]:
        return self.tallies[round][side]

    def earned(self, round: int, student: str) -> float | None:
        """The mean payoff against all the others. None for one who did not choose."""
        own, side = self.past[round].get(student), self.sides[student]
        if own is None:
            return None
        met = list(self.counts(round, 0 if self.symmetric else 1 - side))
        if self.symmetric:
            met[own] -= 1
        return fmean(self.payoffs[side][own], met)

    def earnings(self, student: str) -> list[float | None]:
        return [self.earned(round, student) for round in range(len(self.past))]
