"""What a position of Battle Chase says about places and tickets."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer import SPECTATOR, Timeline, View
from explorer.games.battle_chase.finishes import Floats, finishes
from explorer.games.battle_chase.payouts import PAYS, PLACES, Ticket
from explorer.games.battle_chase.rules import BattleChase
from explorer.parsing import quoted, unknown
from explorer.text.tables import aligned

DIGITS = 12  # figures that agree this far are equal, so that every machine picks the same ticket


class Odds:
    """The exact odds at a timeline's cursor, or in a view. A ticket is four names, 1st to 4th."""

    def __init__(self, position: Timeline | View[Any]) -> None:
        view = position.view(SPECTATOR) if isinstance(position, Timeline) else position
        if not isinstance(view, View) or not isinstance(view.game, BattleChase):
            raise ValueError("Odds takes a timeline or a view of battle-chase.")
        dice, s = view.game.dice, view.state
        self._names = list(dice)
        race = (tuple(dice.values()), tuple(s.squares.values()), view.game.options.goal, s.next)
        self._chances, self._holds = finishes(*race)

    @cached_property
    def _table(self) -> Floats:
        return np.minimum(self._holds @ self._chances, 1)

    @cached_property
    def _pays(self) -> NDArray[np.int8]:
        return self._holds * np.array(PAYS, dtype=np.int8)[:, None, None]

    @property
    def places(self) -> dict[str, tuple[float, ...]]:
        """Each character's chance of holding 1st to 4th. Ties make these add up to more than 1."""
        return dict(zip(self._names, map(tuple, self._table.T.tolist()), strict=True))

    def __repr__(self) -> str:
        rows = [(name, *(f"{p:.1%}" for p in chances)) for name, chances in self.places.items()]
        return "\n".join(aligned([("", *PLACES), *rows], right=range(1, len(PLACES) + 1)))

    def _numbers(self, ticket: Sequence[str], whole: bool = True) -> list[int]:
        if isinstance(ticket, str) or len(ticket) > len(PAYS) or len(ticket) < whole * len(PAYS):
            raise ValueError(f"A ticket is a list of four names, not {quoted(ticket)}.")
        for name in ticket:
            if name not in self._names:
                raise unknown("character", name, self._names)
        if len(set(ticket)) < len(ticket):
            raise ValueError(f"A ticket names different characters, unlike {quoted(ticket)}.")
        return [self._names.index(name) for name in ticket]

    def _dp(self, numbers: Sequence[int]) -> NDArray[np.int8]:
        """A ticket's DP in each finish."""
        first, second, third, fourth = (self._pays[place, n] for place, n in enumerate(numbers))
        dp: NDArray[np.int8] = first + second + third + fourth
        return dp

    def ways_to_hold(self, name: str, place: int) -> tuple[int, int]:
        """The possible finishes in which a character holds a place, and all."""
        return int(self._holds[place, self._names.index(name)].sum()), len(self._chances)

    def ways_to_win(
        self, ticket: Sequence[str], against: Iterable[Sequence[str]]
    ) -> tuple[int, int, int]:
        """The possible finishes in which a ticket wins alone, those that it shares, and all."""
        dp, (top, _) = self._dp(self._numbers(ticket)), self._prizes(against)
        return int((dp > top).sum()), int((dp == top).sum()), len(dp)

    def expected(self, ticket: Sequence[str]) -> float:
        """The DP that a ticket pays on average."""
        return float(sum(PAYS[i] * self._table[i, n] for i, n in enumerate(self._numbers(ticket))))

    def best_ticket(self, begun: Sequence[str] = ()) -> Ticket:
        """The ticket with the most expected DP, among those that begin with these names."""
        from scipy.optimize import linear_sum_assignment

        taken = self._numbers(begun, whole=False)
        free = [n for n in range(len(self._names)) if n not in taken]
        worth = (self._table * np.array(PAYS)[:, None])[len(taken) :, free].round(DIGITS)
        return (*begun, *(self._names[free[i]] for i in linear_sum_assignment(-worth)[1]))

    def _prizes(self, against: Iterable[Sequence[str]]) -> tuple[NDArray[np.int8], Floats]:
        """In each finish: the DP to beat, and the chance times the share that a tie would give."""
        rivals = [self._dp(self._numbers(ticket)) for ticket in against]
        if not rivals:
            return np.full(len(self._chances), -1, dtype=np.int8), self._chances
        top = np.max(rivals, axis=0)
        return top, self._chances / (1 + (np.array(rivals) == top).sum(axis=0))

    def _share(self, dp: NDArray[np.int8], top: NDArray[np.int8], tied: Floats) -> float:
        return min(1.0, float(np.einsum("i,i", self._chances, dp > top) + tied[dp == top].sum()))

    def pool_chance(self, ticket: Sequence[str], against: Iterable[Sequence[str]]) -> float:
        """A ticket's chance of beating these others. A shared win counts as its share."""
        return self._share(self._dp(self._numbers(ticket)), *self._prizes(against))

    def pool_chances(
        self, against: Iterable[Sequence[str]], begun: Sequence[str] = ()
    ) -> dict[Ticket, float]:
        """The same for every ticket that begins with these names, the likeliest to win first."""
        taken, prizes = self._numbers(begun, whole=False), self._prizes(against)
        free = [n for n in range(len(self._names)) if n not in taken]
        found = {
            (*begun, *(self._names[n] for n in rest)): self._share(
                self._dp((*taken, *rest)), *prizes
            )
            for rest in permutations(free, len(PAYS) - len(taken))
        }
        return dict(sorted(found.items(), key=lambda item: -round(item[1], DIGITS)))
