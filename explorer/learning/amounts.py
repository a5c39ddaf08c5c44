"""How much a bot names where its moves name an amount, as a bid does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import pstdev
from typing import Any, NamedTuple

from explorer.bots.learned.policy import Policy
from explorer.bots.learned.table import Table
from explorer.engine import Move, View
from explorer.learning.shading import amount_at, other_amounts
from explorer.learning.watching import Choice, Label, Watch

FEWEST = 4  # different amounts of a kind, below which each move is told by itself


class Band(NamedTuple):
    """Some of the amounts. `fits` is given one, and the most that was on offer."""

    words: str
    fits: Callable[[int, int], bool]


class Amounts(NamedTuple):
    """The choices at which the bot made a move of a kind, and had several amounts to name."""

    kind: str
    place: int
    choices: list[Choice]
    part: str = ""  # the place in words, where the moves have several

    def named(self, choice: Choice) -> int:
        return int(choice.move.parts[self.place])

    def offered(self, choice: Choice) -> set[int]:
        return _offered(choice.legal, self.kind, self.place)

    def fitted(self, band: Band) -> list[tuple[Choice, bool]]:
        """Each choice that had amounts in the band and out of it, and whether it took one in it."""
        cases = []
        for choice in self.choices:
            most = max(offered := self.offered(choice))
            if len({band.fits(n, most) for n in offered}) > 1:
                cases.append((choice, band.fits(self.named(choice), most)))
        return cases

    def is_one_of(self, label: Label) -> bool:
        """Whether a label is a single move of this kind."""
        return label.kind == self.kind and label.place is None and label.word is not None

    def _at(self, share: float) -> int:
        return sorted(map(self.named, self.choices))[int(share * len(self.choices))]

    def ends(self) -> list[Band]:
        """About its lowest third, its highest third, and the most that it may name."""
        low = self._at(0.3)
        high = max(low + 1, self._at(0.7))
        is_least = low <= min(min(self.offered(choice)) for choice in self.choices)
        return [
            Band(f"{low}" if is_least else f"{low} or less", lambda n, _: n <= low),
            Band(f"{high} or more", lambda n, _: n >= high),
            Band("the most that it can", lambda n, most: n == most),
        ]

    def usual(self) -> Band:
        low, high = self._at(0.1), self._at(0.9)
        return Band(f"{low} to {high}" if low < high else f"{low}", lambda n, _: low <= n <= high)

    def step(self) -> int:
        """A change that is felt, yet leaves the bot its way of playing."""
        return max(1, round(pstdev(map(self.named, self.choices)) / 2))


def _offered(legal: Sequence[Move], kind: str, place: int) -> set[int]:
    return {n for m in legal if m.kind == kind and (n := amount_at(m, place)) is not None}


def amounts_in(watch: Watch) -> Iterator[Amounts]:
    for role in sorted(watch.bot.layout.amounts):
        kind, _, number = role.removesuffix(": ").rpartition("/")
        place, seen, choices = int(number), set[int](), []
        for choice in watch.choices:
            if choice.move.kind == kind and amount_at(choice.move, place) is not None:
                seen |= (offered := _offered(choice.legal, kind, place))
                choices += [choice] * (len(offered) > 1)
        if len(seen) >= FEWEST and choices:
            yield Amounts(kind, place, choices, watch.part(kind, place))


@dataclass(frozen=True)
class Shifted:
    """A bot that plays as learned, but names an amount that is higher by `step`, or lower."""

    player: Table | Policy
    kind: str
    place: int
    step: int
    part: str = ""

    @property
    def __name__(self) -> str:
        return f"{self.kind} {abs(self.step)} {'more' if self.step > 0 else 'less'}{self.part}"

    def __repr__(self) -> str:
        return f"<{self.__name__}>"

    def __call__(self, view: View[Any], rng: Random) -> Move:
        usual, place = self.player(view, rng), self.place
        if usual.kind != self.kind or (amount := amount_at(usual, place)) is None:
            return usual
        alike = other_amounts(usual, place, view.legal())
        return min(alike, key=lambda m: (abs(alike[m] - amount - self.step), alike[m] == amount))
