"""A screen's estimates. They sharpen in the background, between clicks, while they are shown."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import partial
from time import monotonic, sleep
from typing import Any

from explorer.analysis.what_if.move_values import MANY, MoveValues
from explorer.analysis.what_if.rollouts import Sharpening
from explorer.analysis.what_if.win_chances import WinChances
from explorer.bots.lookup import FAST, names_learned
from explorer.charts.chart import Chart
from explorer.charts.what_if import chances_chart
from explorer.engine import REFEREE, SPECTATOR, Bot, Game, View, seat_name
from explorer.match.choices import naming
from explorer.match.jobs import Job
from explorer.match.learned_bots import Lesson, already_learned, lesson_for
from explorer.match.match import Match
from explorer.match.screen import Screen

GAMES_A_MOVE, GAMES_A_FINALIST, GAMES_A_STEP = 400, 200, 200
SLICE, GAP = 0.03, 0.001  # seconds with the lock, and then without it so that a click can take it
UNWATCHED = 1.0  # seconds that the work goes on for, if nobody asks again


class _Waiting(Sharpening):
    """Stands for odds that need no games, while their bot learns."""

    def _work(self) -> Iterator[None]:
        return iter(())


class Estimates:
    """Whoever reads or changes them holds `lock`, as their job does for each slice."""

    def __init__(self, lock: AbstractContextManager[Any]) -> None:
        self.shown: Sharpening | None = None
        self._lock, self._until = lock, 0.0
        self._held: Sharpening | None = None
        self._job: tuple[Sharpening, Job[None]] | None = None
        self._values: tuple[object, MoveValues] | None = None
        self._chances: tuple[object, WinChances] | None = None
        self._lesson: Lesson | None = None  # of the bot that the estimate on show waits for
        self._learned: tuple[Game[Any], Bot | Lesson] | None = None
        self._waiting = _Waiting()

    @property
    def paused(self) -> bool:
        """A pause holds the estimate that was shown. Any other starts by itself."""
        return self.shown is not None and self.shown is self._held

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._held = self.shown if paused else None

    @property
    def wanted(self) -> bool:
        """Whether the estimate on show needs more work."""
        shown = self.shown
        return shown is not None and (shown.provisional or not shown.done) and not self.paused

    @property
    def job(self) -> Job[None] | None:
        """The latest job, if it is for the estimate on show."""
        return self._job[1] if self._job and self._job[0] is self.shown else None

    def sharpen(self) -> None:
        """Keep the work going. If a bot or a rule has raised, pause it and raise that here."""
        self._until, job = monotonic() + UNWATCHED, self.job
        if self._lesson and self.shown is not None and self.shown.provisional and self.wanted:
            self._lesson.look_in()
        if job and job.running:
            return
        if job and job.error:
            self._job, self.paused = None, True
            raise job.error
        if self.shown is not None and self.wanted:
            self._job = self.shown, Job(partial(self._work, self.shown))

    def _work(self, estimate: Sharpening, _: Job[None]) -> None:
        while True:
            with self._lock:
                if self.shown is not estimate or estimate.done or self.paused:
                    return
                estimate.sharpen(SLICE)
            if monotonic() >= self._until:
                return
            sleep(GAP)

    def _players(self, match: Match, name: str) -> tuple[str | Bot, Lesson | None]:
        """The bots of a name, and any lesson that they wait for. `sharpen` is what starts that."""
        if not names_learned(game := match.game, name):
            return name, None
        if match.learned:
            return match.learned, None
        if self._learned is None or self._learned[0] is not game:
            self._learned = game, already_learned(game, name) or lesson_for(game)
        source = self._learned[1]
        if isinstance(source, Lesson) and source.over and not (source.job and source.job.error):
            self._learned = None  # it is learned by now, or else was cancelled
            return self._players(match, name)
        return (source.bot, source) if isinstance(source, Lesson) else (source, None)

    def _show(self, estimate: Sharpening, lesson: Lesson | None) -> None:
        self.shown, self._lesson = estimate, lesson
        estimate.provisional = lesson is not None and not (lesson.job and lesson.job.error)
        estimate.caveat = lesson.caveat if lesson else ""

    def wait_for(self, match: Match, bot: str) -> str:
        """Why odds can't yet assume a bot, which is then set learning. Empty once they can."""
        lesson = self._players(match, FAST)[1] if names_learned(match.game, bot) else None
        if lesson is None:
            return ""
        self._show(self._waiting, lesson)
        return lesson.caveat or "The bot has just learned this game."

    def move_values(self, screen: Screen, bots: str) -> MoveValues:
        """The values of the moves on offer. Picking a part of a move narrows them down."""
        seen, position = screen.seen, screen.instant.position
        if seen.actor is None:
            raise ValueError("Step to a decision to see what each move is worth.")
        if seen.actor >= 0 and seen.mover not in (seen.actor, REFEREE):
            mover = seat_name(seen.actor)
            raise ValueError(f"It is {mover}'s turn. Set Seen by to {mover} to see its moves.")
        view: View[Any] = View(position, seen.actor if seen.actor >= 0 else seen.mover)
        players, lesson = self._players(screen.match, bots)
        key = position, players, screen.picked
        if self._values is None or self._values[0] != key:
            moves = naming(view.legal(), screen.picked) if screen.picked else None
            games = GAMES_A_FINALIST if len(moves or view.legal()) > MANY else GAMES_A_MOVE
            later = screen.match.timeline.node.last
            made = later.move if later else None  # the move that this line goes on with
            values = MoveValues(view, games, players, moves=moves or None, race=True, also=made)
            self._values = key, values
        self._show(values := self._values[1], lesson)
        return values

    def win_chances(self, screen: Screen, bots: str, *, whole: bool) -> WinChances:
        """The chances along the line; or, in a frame, only as far as the step before it."""
        viewer = screen.viewer if screen.seen.has_secrets else SPECTATOR  # all know the same
        timeline = screen.match.timeline
        players, lesson = self._players(screen.match, bots)
        key, line = (timeline, viewer, players), timeline.line()
        if self._chances is None or self._chances[0] != key:
            self._chances = (
                key,
                WinChances(screen.game, viewer, GAMES_A_STEP, players, sparing=True),
            )
        if screen.behind and not whole:
            line = line[: line.index(timeline.node)]
        self._show(chances := self._chances[1].follow(line), lesson)
        return chances

    def chances_chart(self, screen: Screen, bots: str, *, whole: bool) -> Chart:
        frame = screen.instant.position if screen.behind and not whole else None
        chances = self.win_chances(screen, bots, whole=whole)
        return chances_chart(screen.match.timeline, chances, frame)
