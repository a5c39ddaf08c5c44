"""How much self-play a run may have, and what its games cost."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from explorer.learning.self_play import Experience
from explorer.learning.work import ASKING, Costs

ROUND, FEWEST_ROUNDS, BUNDLES = 2_000, 30, 8  # choices in a round, and its share-out
DEAR_TRIES = 0.3  # the share of a game's work


class Budget:
    """It is used up at `most_games` or at `most_work`, whichever comes first."""

    def __init__(self, most_games: int | None, most_work: float) -> None:
        self.most_games, self.most_work = most_games, most_work
        self.games, self.spent, self.costs = 0, 0.0, Costs(0, 0)
        # Of a recent game: its decisions, those that offered a choice, and its work.
        self.decisions = self.choices = self._playing = 1.0
        self._trying = 0.0  # what trying moves added to that, when they were last tried

    def expect(self, costs: Costs, decisions: float) -> None:
        """Before any self-play."""
        self.costs, self.decisions, self.choices = costs, decisions, decisions
        self._playing = decisions * (ASKING + sum(costs) + 60)

    def game_work(self, tries: bool) -> float:
        return self._playing + self._trying * tries

    @property
    def tries_are_dear(self) -> bool:
        return self._trying > DEAR_TRIES * self.game_work(True)

    @property
    def share_done(self) -> float:
        return min(1.0, max(self.games / (self.most_games or inf), self.spent / self.most_work))

    def skip(self, share: float) -> None:
        """This share of the work went on something else."""
        self.spent += share * self.most_work if self.most_work < inf else 0

    def next_round(self, tries: bool) -> list[range]:
        """The numbers of its games, in bundles."""
        affordable = self.most_work / FEWEST_ROUNDS / self.game_work(tries)
        games = max(2, round(min(ROUND / self.choices, affordable)))
        if most := self.most_games:
            games = min(games, max(4, most // FEWEST_ROUNDS), most - self.games)
        count = min(BUNDLES, games)
        edges = [self.games + games * n // count for n in range(count + 1)]
        return [range(*pair) for pair in pairwise(edges)]

    def pay_for(self, played: Sequence[Experience], tries: bool) -> None:
        games, costs = sum(each.games for each in played), self.costs
        self._playing = sum(map(costs.of, played)) / games + ASKING
        if tries:
            self._trying = sum(map(costs.of_trying, played)) / games
        self.games += games
        self.spent += games * self.game_work(tries) + sum(map(costs.of_learning, played))
        self.decisions = sum(each.decisions for each in played) / games
        self.choices = max(1.0, sum(each.choices for each in played) / games)
