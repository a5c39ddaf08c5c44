"""Luck apart from skill: what the draws did to a seat's prospects, as that seat saw them.

Each part of the account sums the changes in those prospects over the stretches of one cause.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import fsum, hypot
from typing import Any

from explorer.analysis.statistics.estimates import Estimate, mean, negated
from explorer.analysis.what_if.rollouts import Rollouts
from explorer.analysis.what_if.tryouts import end_of, worth
from explorer.coach.reviewing.judging import Judge, Steps
from explorer.coach.reviewing.measures import WIN, Measure, exactly
from explorer.coach.reviewing.solver import Solution
from explorer.coach.reviewing.stretches import Point
from explorer.engine import View, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.play.position import legal_move

WORK = 10e6
FEWEST, MOST = 12, 400  # games from each point
NOTICED = 0.1  # in spreads of one game's result


def exact_worth(point: Point, seat: int, solution: Solution) -> float:
    if point.node is None:
        return solution.start(seat)
    position = point.node.position
    if position.outcome:
        end = end_of(position, seat)
        return aim_of(position.game).direction * end.score if solution.for_score else end.share
    exact = solution.at(View(position, seat))
    assert exact is not None
    return exact.moves[point.move] if point.move else exact.value


def games_for(points: Sequence[Point], judge: Judge) -> int:
    depths = (point.node.position.decisions if point.node else 0 for point in points)
    work = sum(map(judge.pace.work_from, depths))
    return int(min(MOST, max(FEWEST, judge.effort * WORK / work)))


def sampled_worths(point: Point, seat: int, judge: Judge, games: int) -> Steps[list[float]]:
    """The n-th game from every point has the same luck."""
    aim, rollouts = (
        aim_of(judge.game),
        Rollouts(judge.game, judge.players, judge.seed, reading=False),
    )
    view = View[Any](point.node.position, seat) if point.node else None
    worths = []
    for number in range(games):
        if point.node and point.node.position.outcome:
            position = point.node.position
        else:
            position = rollouts.world(view, number) if view else judge.game.opening()
            if point.move:
                position.apply(legal_move(position, point.move))
            yield from rollouts.finish(position, number)
        worths.append(worth(aim, end_of(position, seat)))
    return worths


def total(estimates: Sequence[Estimate]) -> Estimate:
    """The sum of independent estimates."""
    value = fsum(each.value for each in estimates)
    below = hypot(*(each.value - each.low for each in estimates))
    above = hypot(*(each.high - each.value for each in estimates))
    return Estimate(value, value - below, value + above, sum(each.games for each in estimates))


def summed(spans: Sequence[tuple[Sequence[float], Sequence[float]]]) -> Estimate:
    """The change over some stretches, from the games at the two ends of each."""
    if not spans:
        return exactly(0.0)
    return mean([sum(b[n] - a[n] for a, b in spans) for n in range(len(spans[0][0]))])


@dataclass(frozen=True, repr=False)
class Luck:
    """A finished game: `start`, `draws`, `play` and `others` add up to the seat's `result`.

    More is better in each. `play` is measured from the bots' own, whose errors are in `start` and
    `draws` already. So `mistakes`, the sum of the losses found, is no part of that sum.
    """

    seat: int
    measure: Measure
    spread: float
    start: Estimate
    draws: Estimate
    play: Estimate
    others_estimate: Estimate
    mixed_draws: Estimate | None  # `draws`, if all that is mixed with the others' play were luck
    mistakes: Estimate
    result: float
    has_luck: bool
    vouched: bool  # whether most moves were solved, or were the bots' own
    has_others: bool

    @property
    def others(self) -> float:
        return self.others_estimate.value

    @property
    def exact(self) -> bool:
        return not self.start.games

    @property
    def verdict(self) -> str:
        noticed, draws = NOTICED * self.spread, self.draws
        well = self.mistakes.value < noticed
        play = "played well" if self.vouched else "made no clear mistake"
        play = play if well and (self.vouched or not self.mistakes.value) else "made mistakes"
        if self.exact and not self.mistakes.value:
            play = "played perfectly"
        if not self.has_luck:
            return f"{seat_name(self.seat)} {play}, and luck had no part in it."
        both = draws, self.mixed_draws or draws
        low, high = min(each.low for each in both), max(each.high for each in both)
        if low <= 0 <= high or min(abs(each.value) for each in both) < noticed:
            even = max(-low, high) < 3 * noticed
            luck = "The luck was about even" if even else "The luck was not clearly good or bad"
            if not even and 0 not in draws and abs(draws.value) >= noticed:
                luck += ", since the others' play may hide some of it"
            return f"{seat_name(self.seat)} {play}. {luck}."
        return f"{seat_name(self.seat)} {play} and drew {'well' if draws.value > 0 else 'badly'}."

    def rows(self) -> Iterator[tuple[str, str]]:
        """The account, a line for each part."""
        measure, start = self.measure, self.start
        ends = sorted((start.low, start.high), key=lambda end: measure.direction * end)
        doubt = f" ({measure.level(ends[0])} to {measure.level(ends[1])})" * (not self.exact)
        what = WIN if measure.name == WIN else f"expected {measure.name}"
        yield f"{what[0].upper()}{what[1:]} at the start", measure.level(start.value) + doubt
        parts = [("Luck", self.draws)] * self.has_luck
        parts.append(("Mistakes" if self.exact else "Own moves unlike the bots'", self.play))
        others = "The others' play" + ", mixed with luck" * bool(self.mixed_draws)
        parts += [(others, self.others_estimate)] * self.has_others
        for name, part in parts:
            signed = part if measure.direction > 0 else negated(part)
            yield name, measure.gap(signed, "+") if round(part.value, 9) or part.games else "none"
        yield "Result", measure.level(self.result)

    def __repr__(self) -> str:
        return " ".join((self.verdict, *(f"{name}: {figure}." for name, figure in self.rows())))
