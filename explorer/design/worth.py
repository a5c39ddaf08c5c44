"""The scale on which a report compares ways of playing: a share of a win, or a score."""

from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import NamedTuple

from explorer.analysis.statistics.estimates import Estimate, negated
from explorer.analysis.statistics.verdicts import Hypothesis
from explorer.design.bench import MARGIN
from explorer.design.results import CHANGE, POINTS, Figure
from explorer.design.survey import Survey
from explorer.engine.play.aims import Aim
from explorer.engine.rules.state import Outcome


class Worth(NamedTuple):
    """What a result is worth to a seat. More is always better, whichever way the score runs."""

    aim: Aim
    by_score: bool = False
    margin: float = MARGIN
    unit: str = "points"
    span: tuple[float, ...] = ()  # the least and the greatest score seen

    @classmethod
    def of(cls, survey: Survey) -> "Worth":
        aim, entries = survey.aim, survey.main.entries
        # Bots may win a game that random play always loses, and then they play for the win.
        results = {entry.outcome.winners for entry in entries if entry.outcome.finished}
        results |= {outcome.winners for outcome, _ in aim.usual_ends(1)}
        if not aim.for_score or (aim.cooperative and len(results) > 1):
            return cls(aim)
        ends = [entry.scores for entry in entries]
        if len(set(ends)) == 1:
            ends = [scores for _, scores in aim.usual_ends()]
        every = [aim.score(scores, side[0]) for scores in ends for side in aim.sides]
        margin = float(f"{2 * MARGIN * pstdev(every):.2g}")
        return cls(aim, True, margin, survey.game.score_name, (min(every), max(every)))

    @property
    def form(self) -> str:
        return CHANGE if self.by_score else POINTS

    @property
    def what(self) -> str:
        return "score" if self.by_score else "win rate"

    @property
    def is_saving(self) -> bool:
        """Whether more worth is a lower score."""
        return self.by_score and self.aim.direction < 0

    @property
    def score_unit(self) -> str:
        """For a `Figure`, which knows the unit of a win rate."""
        return self.unit * self.by_score

    @property
    def gain(self) -> str:
        return "gain" if self.aim.direction > 0 else "saving"

    @property
    def verb(self) -> str:
        """What the better player does."""
        if not self.by_score:
            return "wins"
        return "gains" if self.aim.direction > 0 else "saves"

    def amount(self, margin: float) -> str:
        return f"{margin if self.by_score else 100 * margin:g} {self.unit}"

    def figure(self, name: str, change: Estimate, note: str = "") -> Figure:
        """A change in worth, as the change in `what`: a lower score has a minus, good or bad."""
        shown = negated(change) if self.is_saving else change
        return Figure(name, shown, self.form, note, unit=self.score_unit)

    def change(self, estimate: Estimate) -> str:
        return self.figure("", estimate).text

    def question(self, changes: Sequence[float], unfinished: float = 0) -> Hypothesis:
        """Whether these changes in worth come to nothing."""
        return Hypothesis(changes, self.margin, not self.by_score, unfinished, self.unit, self.span)

    def to(self, seat: int, outcome: Outcome | None, scores: Sequence[float]) -> float:
        if self.by_score:
            return self.aim.standing(scores, seat)
        return self.aim.shares(outcome, split_draws=True)[seat]

    def even(self, seat: int, outcome: Outcome | None, scores: Sequence[float]) -> float:
        """What a seat would get if the result were spread evenly over its contest."""
        seats = [seat, *(side[0] for side in self.aim.rivals(seat))]
        return fmean(self.to(each, outcome, scores) for each in seats)
