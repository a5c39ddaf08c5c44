"""The review of one seat's game: each of its choices is judged alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from explorer.analysis.simulation.playing import Lineup
from explorer.analysis.simulation.workers import Workers
from explorer.analysis.statistics.estimates import Estimate, mean, rate
from explorer.analysis.what_if.replay import moves_to
from explorer.analysis.what_if.rollouts import Bots
from explorer.analysis.what_if.tryouts import WIN_SPREAD, end_of, spread_of, worth
from explorer.bots.learned.effects import hides_nothing
from explorer.coach.reviewing import luck
from explorer.coach.reviewing.judging import COUNTED, Judge, Steps, Verdict, exact_verdict, run
from explorer.coach.reviewing.luck import Luck
from explorer.coach.reviewing.measures import WIN, Measure, exactly
from explorer.coach.reviewing.solver import Solution, solution_for, whole_solution
from explorer.coach.reviewing.stretches import Cause, Point, Stretch, stretches
from explorer.engine import Move, Timeline, View, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.play.move_parts import in_a_sentence
from explorer.engine.play.node import Node
from explorer.engine.table.seats import valid_seat
from explorer.text.wording import counted

ODD = 0.25  # the share of moves unlike the bots', up to which play without mistakes is called good
SHARED_FROM = 8e6  # work, below which starting workers takes longer than they save


@dataclass(frozen=True, repr=False)
class Mistake:
    """`move` was made at `timeline.line()[step]`. `loss` is in the review's `unit`."""

    step: int
    seat: int
    move: Move
    better: Move
    loss: Estimate
    cost: str  # the loss, in a sentence
    reason: str
    node: Node = field(compare=False)
    timeline: Timeline = field(compare=False)

    @property
    def exact(self) -> bool:
        return not self.loss.games

    @property
    def text(self) -> str:
        better, move = (in_a_sentence(m, self.timeline.game) for m in (self.better, self.move))
        return f"{better} was better than {move}. {self.cost} {self.reason}".strip()

    @property
    def view(self) -> View[Any]:
        """What the seat knew then."""
        return View(self.node.position, self.seat)

    def try_it(self) -> Timeline:
        """Play the better move as a branch of the timeline, and leave the cursor after it."""
        self.timeline.jump(self.node)
        self.timeline.play(self.better)
        return self.timeline

    def __repr__(self) -> str:
        return f"Step {self.step}: {self.text}"


def cost_of(verdict: Verdict, measure: Measure) -> str:
    best, played = measure.level(verdict.best), measure.level(verdict.played)
    return f"It cost {measure.cost(verdict.loss)}, from {best} to {played}."


@dataclass
class Work:
    """The sampled part of a review, in units that any worker can do.

    A task is the place of a node on the way to the line's end, and a move or None. `games` is 0 to
    judge that move, or else the number of games to play on from there.
    """

    judge: Judge
    seat: int
    moves: list[Move]
    tasks: list[tuple[int | None, Move | None, int]]
    way: Sequence[Node] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return Work, (self.judge, self.seat, self.moves, self.tasks)

    def _node(self, place: int) -> Node:
        if self.way:
            return self.way[place]
        node = Node(self.judge.game.opening(), None, None)
        for move in self.moves[:place]:
            node = node.after(move)
        return node

    def _steps(self, unit: int) -> Steps[tuple[Any]]:
        place, move, games = self.tasks[unit]
        node = None if place is None else self._node(place)
        if games:
            return (
                (yield from luck.sampled_worths(Point(node, move), self.seat, self.judge, games)),
            )
        assert node and move
        return ((yield from self.judge.verdict(View(node.position, self.seat), move)),)

    def __call__(self, _: Sequence[Lineup], __: int, unit: int, stopped: Callable[[], bool]) -> Any:
        return run(self._steps(unit), stopped)


class Reviewer:
    """Call `solve`, and then `sample` if it `needs_bots`. Any thread may read it, or cancel."""

    def __init__(self, timeline: Timeline, seat: int | str, line: Sequence[Node] = ()) -> None:
        self.timeline, self.game = timeline, timeline.game
        self.seat, self.line = valid_seat(seat, self.game.players), line or timeline.line()
        self._way = [*self.line[-1].upward()][::-1]
        self._seats = timeline.seats
        self.choices = {
            node: later.move
            for node, later in pairwise(self._way)
            if later.move and node.position.actor == self.seat and len(node.position.legal()) > 1
        }
        self.watchers: list[Callable[[], None]] = []
        self.measure = Measure.of(self.game, aim_of(self.game).for_score)
        self.luck: Luck | None = None
        self.judge: Judge | None = None
        self.cancelled = False
        self._exact: dict[Node, Mistake | None] = {}
        self._sampled: dict[Node, Mistake | None] = {}
        self._workers: Workers | None = None
        self._solved = False
        self._odd: set[Node] = set()  # the unsolved choices that the bots would not have made

    @property
    def mistakes(self) -> list[Mistake]:
        """Those found so far, the gravest first."""
        found = filter(None, [*self._exact.values(), *self._sampled.values()])
        return sorted(found, key=lambda mistake: (-round(mistake.loss.value, 9), mistake.step))

    @property
    def judged(self) -> int:
        return len(self._exact) + len(self._sampled)

    @property
    def needs_bots(self) -> bool:
        return bool(self.choices) and not self._solved and not self.cancelled

    @property
    def summary(self) -> str:
        count, choices = len(self.mistakes), counted(len(self.choices), "choice")
        if not self.choices:
            return f"{seat_name(self.seat)} has had no choice to make."
        if self.judged < len(self.choices):
            choices = f"{self.judged} of the {choices}"
        found = f"{counted(count, 'mistake')} {'was' if count == 1 else 'were'}"
        return f"{found if count else 'No mistake was'} found in {choices}."

    @property
    def basis(self) -> str:
        """Where the figures come from."""
        said = [f"Each move is judged by what {seat_name(self.seat)} knew then."]
        if self._solved:
            said.append(f"The game is solved, so the costs are exact. {COUNTED}")
        elif self._exact:
            said.append(
                f"The ending is solved, which settles {counted(len(self._exact), 'choice')}."
            )
        if self.judge:
            said.append(f"Brackets are 95% intervals, from games played on by {self.judge.basis}.")
            if self.luck and self._hopeless(self.luck.start):
                said.append("They never won from the start, so they can hardly judge this game.")
            if self.luck and self.mistakes:
                said.append("The account expects any mistakes that those bots would make too.")
            said.append("A slip too small to tell from noise is not listed.")
        return " ".join(said)

    @property
    def last_view(self) -> View[Any]:
        return View(self.line[-1].position, self.seat)

    def for_seat(self, seat: int) -> "Reviewer":
        """The review of another seat on this same line, wherever the cursor has gone since."""
        return Reviewer(self.timeline, seat, self.line)

    def cancel(self) -> None:
        self.cancelled = True
        if workers := self._workers:
            workers.cancel()

    def _tell(self) -> None:
        for watcher in self.watchers[:]:
            watcher()

    @cached_property
    def _steps(self) -> dict[Node, int]:
        return {node: step for step, node in enumerate(self.line)}

    def _mistake(self, node: Node, verdict: Verdict | None) -> Mistake | None:
        return verdict and Mistake(
            self._steps[node],
            self.seat,
            self.choices[node],
            verdict.better,
            verdict.loss,
            cost_of(verdict, self.measure),
            " ".join(verdict.reason),
            node,
            self.timeline,
        )

    def solve(self) -> None:
        """Judge the choices that can be solved."""
        views = {node: View[Any](node.position, self.seat) for node in self.choices}
        if not views or not (solution := solution_for([*views.values()])):
            return
        self.measure = Measure.of(self.game, solution.for_score)
        for node, view in reversed(views.items()):
            if exact := solution.at(view):
                steps = exact_verdict(view, self.choices[node], exact, solution)
                verdict = run(steps, lambda: self.cancelled)
                if self.cancelled:
                    return
                self._exact[node] = self._mistake(node, verdict)
                self._tell()
        self._solved = solution is whole_solution(self.game) and len(self._exact) == len(views)
        if self._solved and self.line[-1].position.outcome:
            self._exact_luck(solution)

    def _exact_luck(self, solution: Solution) -> None:
        def is_best(view: View[Any], move: Move) -> bool:
            """Only a move that the seat can't price need be asked about."""
            exact = view.seat != self.seat and not hides_nothing(self.game) and solution.at(view)
            return bool(exact and move in exact.best)

        def at(point: Point) -> float:
            return luck.exact_worth(point, self.seat, solution)

        self._account(
            stretches(self.line[-1], self.seat, is_best),
            exactly(at(Point(None))),
            lambda spans: exactly(sum(at(span.last) - at(span.first) for span in spans)),
            at(Point(self.line[-1])),
        )

    def _hopeless(self, start: Estimate) -> bool:
        return self.measure.name == WIN and bool(start.games) and not start.value

    def _account(
        self,
        spans: Sequence[Stretch],
        start: Estimate,
        change: Callable[[list[Stretch]], Estimate],
        result: float,
    ) -> None:
        def part(*causes: Cause) -> Estimate:
            return change([span for span in spans if span.cause in causes])

        game, found = self.game, {span.cause for span in spans}
        self.luck = Luck(
            self.seat,
            self.measure,
            WIN_SPREAD if self.measure.name == WIN else spread_of(aim_of(game)),
            start,
            draws=part(Cause.LUCK),
            play=part(Cause.OWN),
            others_estimate=part(Cause.OTHERS, Cause.MIXED),
            mixed_draws=part(Cause.LUCK, Cause.MIXED) if Cause.MIXED in found else None,
            mistakes=luck.total([mistake.loss for mistake in self.mistakes]),
            result=result,
            has_luck=bool(found & {Cause.LUCK, Cause.MIXED}),
            vouched=len(self._odd) <= ODD * len(self.choices) and not self._hopeless(start),
            has_others=game.players > 1,
        )

    def _is_usual(self, judge: Judge, view: View[Any], move: Move) -> bool:
        """Whether the bots that play on would make this move."""
        if view.seat != self.seat and not hides_nothing(self.game):
            if self._seats and self._seats[view.seat] == judge.name:
                return True
        elif judge.trembles:
            return False
        return set(judge.liked(view)) == {move}

    def sample(
        self, bots: Bots = None, seed: int = 0, effort: float = 1, jobs: int | None = 1
    ) -> None:
        """Judge the other choices by playing on. Calling it again starts those afresh."""
        judge = Judge(self.game, bots, seed, effort)
        self.judge, self._sampled, self.luck = judge, {}, None
        nodes = [node for node in reversed(self.choices) if node not in self._exact]
        liked = {node: judge.liked(View(node.position, self.seat)) for node in nodes}
        self._odd = {node for node in nodes if self.choices[node] not in liked[node]}
        nodes.sort(key=lambda node: node not in self._odd)  # the likeliest mistakes come first
        end, spans, points = self.line[-1], [], []
        if end.position.outcome:
            spans = stretches(end, self.seat, lambda *made: self._is_usual(judge, *made))
            points = [Point(None), *(span.last for span in spans)]
        places = {node: place for place, node in enumerate(self._way)}
        games = luck.games_for(points, judge) if points else 0
        tasks: list[tuple[int | None, Move | None, int]] = [
            *((places[node], self.choices[node], 0) for node in nodes),
            *((places[point.node] if point.node else None, point.move, games) for point in points),
        ]
        worths: dict[Point, list[float]] = {}

        def keep(unit: int, result: tuple[Any]) -> None:
            if unit < len(nodes):
                self._sampled[nodes[unit]] = self._mistake(nodes[unit], result[0])
            else:
                worths[points[unit - len(nodes)]] = result[0]

        work = Work(judge, self.seat, moves_to(end), tasks, self._way)
        size = sum(judge.work_at(View(node.position, self.seat)) for node in nodes)
        workers = self._workers = Workers([], seed, len(tasks), keep, work)
        if not self.cancelled:
            workers.run(1 if jobs is None and size < SHARED_FROM else jobs, self._tell)
        if workers.fault:
            raise RuntimeError(f"{workers.fault[1].what} Try again with jobs=1.")
        if points and not self.cancelled:
            start = (rate if self.measure.name == WIN else mean)(worths[Point(None)])
            result = worth(aim_of(self.game), end_of(end.position, self.seat))
            self._account(
                spans,
                start,
                lambda some: luck.summed([(worths[s.first], worths[s.last]) for s in some]),
                result,
            )
