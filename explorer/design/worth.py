"""What a result is worth to a seat, for the parts that compare ways of playing."""

from collections.abc import Sequence
from statistics import pstdev
from typing import Any, NamedTuple

from explorer.analysis.statistics.estimates import Estimate
from explorer.design.bench import MARGIN
from explorer.design.results import CHANGE, POINTS, written
from explorer.design.sides import rivals_of
from explorer.design.survey import Survey
from explorer.engine import Game
from explorer.engine.play.shares import win_shares
from explorer.engine.rules.state import Outcome


class Worth(NamedTuple):
    """The share of a win; or the score, in a game of stakes where one's gain is another's loss."""

    stakes: bool
    margin: float
    unit: str

    @classmethod
    def of(cls, survey: Survey) -> "Worth":
        scores = [entry.scores for entry in survey.main.entries]
        every = [score for each in scores for score in each]
        if any(every) and not any(abs(sum(each)) > 1e-9 for each in scores):
            return cls(True, float(f"{2 * MARGIN * pstdev(every):.2g}"), survey.game.score_name)
        return cls(False, MARGIN, "points")

    @property
    def form(self) -> str:
        return CHANGE if self.stakes else POINTS

    @property
    def within(self) -> str:
        return f"{self.margin if self.stakes else 100 * self.margin:g} {self.unit}"

    @property
    def what(self) -> str:
        return "score" if self.stakes else "win rate"

    def change(self, estimate: Estimate) -> str:
        return written(estimate, self.form) + f" {self.unit}" * self.stakes

    def to(
        self, game: Game[Any], seat: int, outcome: Outcome | None, scores: Sequence[float]
    ) -> float:
        if self.stakes:
            return scores[seat]
        return win_shares(game, outcome, split_draws=bool(rivals_of(game, seat)))[seat]
