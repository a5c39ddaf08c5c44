"""Each side's chance of winning along a line of play, and the points at which it turned."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

from explorer.analysis.statistics.estimates import Estimate, rate, wilson
from explorer.analysis.what_if.rollouts import Bots, Rollouts, Sharpening, has_few_cards
from explorer.engine import CHANCE, SPECTATOR, Game, Timeline, View, seat_name
from explorer.engine.narration.events import Event
from explorer.engine.play.aims import aim_of
from explorer.engine.play.argument_types import timeline_for
from explorer.engine.play.node import Node
from explorer.engine.play.position import events_since
from explorer.engine.table.seats import valid_seat, valid_viewer
from explorer.text.arguments import whole_number
from explorer.text.wording import listed

GAMES = 200
MAX_STEPS = 32  # evenly spaced; more are added around the turning points
MAX_TURNS = 4
LEAST_TURN = 0.1
MAX_EVENTS = 4
LOOK = 50  # games between two looks at whether a step needs more
EARLY_LOOKS = (30, 100)  # numbers of games at which turning points are first looked for


class TurningPoint(NamedTuple):
    """Between the steps `since` and `step`, a side's chance went from `before` to `after`."""

    since: int
    step: int
    side: tuple[int, ...]
    before: Estimate
    after: Estimate
    events: tuple[Event, ...]

    @property
    def change(self) -> float:
        return self.after.value - self.before.value

    @property
    def when(self) -> str:
        one = self.step == self.since + 1
        return f"Step {self.step}" if one else f"Steps {self.since + 1} to {self.step}"

    @property
    def swing(self) -> str:
        end = self.after
        after = f"{end.value:.0%}" if end.low == end.high else f"{end:.0%}"
        return f"from {self.before:.0%} to {after}"

    @property
    def story(self) -> str:
        """What happened. Of a long stretch, the start and the latest news of the side."""
        texts, names = [str(event) for event in self.events], list(map(seat_name, self.side))
        if len(texts) <= MAX_EVENTS:
            return " ".join(texts)
        own = [text for text in texts[1:] if any(name in text for name in names)] or texts
        return " ".join((texts[0], "…", *own[1 - MAX_EVENTS :]))

    def __repr__(self) -> str:
        who = listed(map(seat_name, self.side))
        return f"{self.when}: {who} {self.swing}. {self.story}".strip()


class WinChances(Sharpening):
    """The chances at each of `steps`, from what the viewer knew at that step.

    If `sparing`, a step stops once its intervals are as narrow as those of an even game will be.
    """

    def __init__(
        self,
        game: Game[Any],
        viewer: int | str,
        games: int,
        bots: Bots = None,
        seed: int = 0,
        *,
        sparing: bool = False,
    ) -> None:
        self.game, self.viewer = game, valid_viewer(viewer, game.players)
        self.wanted = whole_number("games", games, 1)
        # Among many cards, reading the earlier moves at each step costs more than the games.
        self._rollouts = Rollouts(game, bots, seed, reading=has_few_cards(game))
        low, high = wilson(0.5, self.wanted)
        self._narrow = (high - low) * sparing
        self.bots, self.seed = self._rollouts.bots, seed
        self._line: list[Node] = []
        self._grid: list[int] = []
        self._views: dict[int, View[Any]] = {}
        self._ends: dict[Node, list[tuple[list[float], bool]]] = {}
        self.turning_points: list[TurningPoint] = []
        super().__init__()

    def follow(self, line: Sequence[Node]) -> "WinChances":
        """Take up a line of play. Games played for the steps that it shares are kept."""
        if list(line) != self._line:
            self._line, self.turning_points = list(line), []
            self._ends = {node: self._ends[node] for node in line if node in self._ends}
            steps = [i for i, node in enumerate(line) if node.position.actor is not CHANCE]
            # The stride doubles as the line grows, so most of the steps stay the same.
            stride = 1 << (max(len(steps) - 1, 0) // MAX_STEPS).bit_length()
            self._grid, self._views = sorted({*steps[::stride], *steps[-1:]}), {}
            for step in self._grid:
                self._add(step)
            self._start()
        return self

    def _add(self, step: int) -> None:
        self._views.setdefault(step, View(self._line[step].position, self.viewer))
        self._ends.setdefault(self._line[step], [])

    def _play(self, step: int, games: int) -> Iterator[None]:
        view, ends = self._views[step], self._ends[self._line[step]]
        for number in range(len(ends), games):
            if self._is_settled(step, number):
                return
            end = self._line[step].position
            if not view.outcome:
                end = self._rollouts.world(view, number)
                yield from self._rollouts.finish(end, number)
            shares = aim_of(self.game).shares(end.outcome, split_draws=True)
            ends.append((shares, bool(end.outcome and end.outcome.finished)))
            yield

    def _is_settled(self, step: int, games: int) -> bool:
        if not games or games % LOOK or self._views[step].outcome:
            return False
        chances = (self.chance(step, side[0]) for side in aim_of(self.game).sides)
        return all(chance.high - chance.low < self._narrow for chance in chances)

    def _work(self) -> Iterator[None]:
        for games in range(1, self.wanted + 1):
            for step in self._grid:
                yield from self._play(step, games)
            if games in (*EARLY_LOOKS, self.wanted):
                yield from self._find_turns(games)

    def _find_turns(self, games: int) -> Iterator[None]:
        """Take the greatest changes, and halve each stretch for as long as one half stands out."""
        turns = filter(None, (self._turn(*span) for span in pairwise(self._grid)))
        found, used = [], set(self._grid)
        for turn in sorted(turns, key=lambda turn: -abs(turn.change))[:MAX_TURNS]:
            while (middle := self._middle(turn)) is not None:
                self._add(middle)
                used.add(middle)
                yield from self._play(middle, games)
                halves = self._turn(turn.since, middle), self._turn(middle, turn.step)
                best = max(filter(None, halves), key=lambda half: abs(half.change), default=None)
                if best is None:
                    break
                turn = best
            found.append(turn)
        self._views = {step: self._views[step] for step in used}
        self.turning_points = sorted(found, key=lambda turn: turn.step)

    def _middle(self, turn: TurningPoint) -> int | None:
        between = range(turn.since + 1, turn.step)
        steps = [step for step in between if self._line[step].position.actor is not CHANCE]
        return steps[len(steps) // 2] if steps else None

    def _turn(self, since: int, step: int) -> TurningPoint | None:
        """The greatest change between two steps, if it is too large to be the luck of the sample.

        The bar is Bonferroni's, over every side and every stretch of the line.
        """
        sides = aim_of(self.game).sides
        bar = NormalDist().inv_cdf(1 - 0.025 / (len(sides) * (len(self._grid) - 1)))
        events = events_since(self._line[step].position, self.viewer, self._line[since].position)
        turns = []
        for side in sides:
            before, after = self.chance(since, side[0]), self.chance(step, side[0])
            turn = TurningPoint(since, step, side, before, after, events)
            pooled = fmean((before.value, after.value))
            noise = sqrt(2 * pooled * (1 - pooled) / min(before.games, after.games))
            if abs(turn.change) >= max(LEAST_TURN, bar * noise):
                turns.append(turn)
        return max(turns, key=lambda turn: (round(abs(turn.change), 9), turn.change), default=None)

    @property
    def steps(self) -> list[int]:
        """The steps that have an estimate."""
        return sorted(step for step in self._views if self._ends[self._line[step]])

    def chance(self, step: int, seat: int | str) -> Estimate:
        """A seat's chance of winning at a step. A draw between rivals counts as a shared win."""
        seat = valid_seat(seat, self.game.players)
        if step not in self._views or not (ends := self._ends[self._line[step]]):
            raise ValueError(f"Step {step} has no estimate. These have: {self.steps}.")
        if self._views[step].outcome:
            share = ends[0][0][seat]
            return Estimate(share, share, share, len(ends))
        return rate([shares[seat] for shares, _ in ends])

    @property
    def games(self) -> int:
        """The fewest games behind any of the evenly spaced steps that has not stopped early."""
        counts = {step: len(self._ends[self._line[step]]) for step in self._grid}
        going = [n for step, n in counts.items() if not self._is_settled(step, n)]
        return min(going, default=max(counts.values(), default=0))

    @property
    def unfinished(self) -> int:
        return sum(not end[1] for step in self._views for end in self._ends[self._line[step]])

    @property
    def basis(self) -> str:
        """Where the figures come from, in a sentence."""
        spared = any(len(self._ends[self._line[step]]) < self.games for step in self._grid)
        return (
            f"95% intervals from {'up to ' * spared}{self.games} games a step, "
            f"as {seat_name(self.viewer)} knew things then; {self.bots} bots"
            f"{self._rollouts.worlds}, seed {self.seed}; "
            f"{self.unfinished or 'none'} unfinished."
        )

    def __repr__(self) -> str:
        turns = map(repr, self.turning_points) if self.turning_points else ["No turning point."]
        return "\n".join((*turns, self.basis))


def win_chances(
    timeline: Timeline,
    seat: int | str = SPECTATOR,
    games: int | None = None,
    *,
    bots: Bots = None,
    seed: int = 0,
) -> WinChances:
    """The chances of winning along a timeline's line as `seat` knew them, and their turns.

    By default each step gets up to 200 games, and fewer where the result is nearly sure.
    """
    timeline_for("win_chances", timeline)
    wanted = GAMES if games is None else games
    chances = WinChances(timeline.game, seat, wanted, bots, seed, sparing=games is None)
    return chances.follow(timeline.line()).sharpen()
