"""A mistake as a puzzle: the position as its seat knew it, in which to find a better move."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from explorer.analysis.statistics.estimates import Estimate
from explorer.analysis.what_if.another_roll import stand_in
from explorer.analysis.what_if.rollouts import Bots
from explorer.coach.reviewing.forcing import forced_results
from explorer.coach.reviewing.judging import Judge, Steps, exact_loss, finished
from explorer.coach.reviewing.measures import Measure
from explorer.coach.reviewing.reviewer import Mistake, cost_of
from explorer.coach.reviewing.solver import solution_for
from explorer.engine import Move, Timeline, View, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.play.move_parts import in_a_sentence
from explorer.engine.play.position import legal_move
from explorer.learning.cache import cached


class Answer(NamedTuple):
    right: bool
    text: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Puzzle:
    """`timeline` is a stand-in, whose hidden cards owe nothing to those of the real game."""

    timeline: Timeline = field(compare=False)
    move: Move  # the mistake that was made
    better: Move
    loss: Estimate
    text: str  # the solution

    @classmethod
    def of(cls, mistake: Mistake) -> "Puzzle":
        timeline = stand_in(mistake.view, "auto")
        return cls(timeline, mistake.move, mistake.better, mistake.loss, mistake.text)

    @property
    def view(self) -> View[Any]:
        return self.timeline.view(self.timeline.actor or 0)

    def check(self, move: str, *, bots: Bots = None) -> Answer:
        """Whether a move is as good as the solution. An illegal one raises `IllegalMove`."""
        return finished(self.checking(legal_move(self.timeline.node.position, move), bots))

    def checking(self, move: Move, bots: Bots = None) -> Steps[Answer]:
        own, better = (in_a_sentence(m, self.timeline.game) for m in (move, self.better))
        if move == self.better:
            return Answer(True, f"Right. {self.text}")
        if move == self.move:
            return Answer(False, f"{own} is the mistake that was made in the game.")
        view, game = self.view, self.timeline.game
        solution = None if self.loss.games else solution_for([view])
        if solution and (exact := solution.at(view)):
            verdict = exact_loss(move, exact, solution.spread)
            measure, basis = Measure.of(game, solution.for_score), ""
            same = f"Right: {own} is as good as {better}."
        else:
            if bots is None and not game.bots() and (learned := cached(game)):
                bots = learned.fast
            judge, forced = Judge(game, bots, 0), forced_results(view)
            shares = {each: float(result.won) for each, result in forced.items()}
            verdict = yield from judge.duel(view, move, self.better, shares)
            measure = Measure.of(game, aim_of(game).for_score)
            basis = f" That is by games played on by {judge.basis}."
            same = f"That will do: {own} is not clearly worse than {better}.{basis}"
        if verdict is None:
            return Answer(True, f"{same} {self.text}")
        return Answer(False, f"There is better than {own}. {cost_of(verdict, measure)}{basis}")

    def __repr__(self) -> str:
        view = self.view
        return f"<Puzzle in {view.game.title}: {seat_name(view.seat)} to {view.prompt}>"
