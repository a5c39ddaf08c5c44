"""Luck apart from skill: what the draws did to a seat's prospects, as that seat saw them.

The line is cut into stretches of luck and stretches of play. The luck is the sum of the changes in
the seat's prospects over the first kind. A move that the bots would make changes nothing on
average, so it need not end a stretch, and that keeps the sum short and its interval narrow.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import fsum, hypot
from typing import Any, NamedTuple

from explorer.analysis.statistics.estimates import Estimate, mean, negated
from explorer.analysis.what_if.rollouts import Rollouts
from explorer.analysis.what_if.tryouts import end_of, worth
from explorer.coach.reviewing.judging import Judge, Steps
from explorer.coach.reviewing.measures import WIN, Measure, exactly
from explorer.coach.reviewing.solver import Solution
from explorer.engine import CHANCE, Move, View, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position, legal_move

WORK = 10e6
FEWEST, MOST = 12, 400  # games from each point
NOTICED = 0.1  # in spreads of one game's result


class Point(NamedTuple):
    """A decision or the end, or the instant after `move` is made there. No node is the set-up."""

    node: Node | None
    move: Move | None = None


def _unseen(position: Position, seat: int) -> int:
    return sum(
        not card.face for cards in View[Any](position, seat).zones.values() for card in cards
    )


def stretches(
    end: Node, seat: int, is_usual: Callable[[Node, Move], bool], replies: bool = False
) -> list[tuple[Point, Point]]:
    """The first and last point of each stretch of luck. `is_usual` is true of a bot's own move.

    With `replies`, the others' moves are luck too: what they tell is which cards were dealt.
    """
    way = [*end.upward()][::-1]
    stops = [place for place, node in enumerate(way) if node.position.actor is not CHANCE]
    pieces = [(True, Point(None), Point(way[stops[0]]))] * bool(stops[0])
    for here, there in pairwise(stops):
        node, later, move = way[here], way[there], way[here + 1].move
        assert move is not None
        own = node.position.actor == seat
        shown = _unseen(node.position, seat) - _unseen(later.position, seat)
        lucky = there > here + 1 or shown > (not own and move.card is not None)
        lucky |= replies and not own
        known = own or not View[Any](node.position, seat).has_secrets
        start = Point(node, move) if lucky and known else Point(node)
        if not is_usual(node, move) and (known or not lucky):
            pieces.append((False, Point(node), start))
        elif lucky:
            start = Point(node)
        if lucky:
            pieces.append((True, start, Point(later)))
    runs = ([*run] for lucky, run in groupby(pieces, lambda piece: piece[0]) if lucky)
    return [(run[0][1], run[-1][2]) for run in runs]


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
    """A finished game, from a seat's `start` to its `result`. More is better in each figure.

    The `draws` are what chance and the hidden cards added, and the `mistakes` what those cost.
    """

    seat: int
    measure: Measure
    spread: float
    start: Estimate
    draws: Estimate
    mistakes: Estimate
    result: float
    has_luck: bool
    vouched: bool  # whether most moves were solved, or were the bots' own
    has_others: bool  # whose play can be told from the cards that they held

    @property
    def others(self) -> float:
        """The rest: the others' play and, unless the figures are exact, slips too small to find."""
        return self.result - self.start.value - self.draws.value + self.mistakes.value

    @property
    def _rest(self) -> Estimate:
        known = total([self.start, self.draws, negated(self.mistakes)])
        return Estimate(self.others, self.result - known.high, self.result - known.low, known.games)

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
        if 0 in draws or abs(draws.value) < noticed:
            even = max(-draws.low, draws.high) < 3 * noticed
            luck = "The luck was about even" if even else "The luck was not clearly good or bad"
            return f"{seat_name(self.seat)} {play}. {luck}."
        return f"{seat_name(self.seat)} {play} and drew {'well' if draws.value > 0 else 'badly'}."

    def rows(self) -> Iterator[tuple[str, str]]:
        """The account, a line for each part."""
        measure, start = self.measure, self.start
        ends = sorted((start.low, start.high), key=lambda end: measure.direction * end)
        doubt = f" ({measure.level(ends[0])} to {measure.level(ends[1])})" * (not self.exact)
        what = WIN if measure.name == WIN else f"expected {measure.name}"
        yield f"{what[0].upper()}{what[1:]} at the start", measure.level(start.value) + doubt
        parts = [("Luck", self.draws, 1)] * self.has_luck + [("Mistakes", self.mistakes, -1)]
        if not self.exact or self.has_others or round(self.others, 9):
            parts.append(("The others' play" if self.exact else "The rest", self._rest, 1))
        for name, part, sign in parts:
            sign *= measure.direction
            low, high = sorted((sign * part.low, sign * part.high))
            signed = Estimate(sign * part.value, low, high, part.games)
            yield name, measure.gap(signed, "+") if round(part.value, 9) or part.games else "none"
        yield "Result", measure.level(self.result)

    def __repr__(self) -> str:
        return " ".join((self.verdict, *(f"{name}: {figure}." for name, figure in self.rows())))
