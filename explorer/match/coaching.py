"""A review or a hint that is worked out in the background, with the best bots to be had."""

from collections.abc import Callable
from typing import Any

from explorer.analysis.what_if.rollouts import Bots, usual_bots
from explorer.bots.lookup import FAST, names_learned
from explorer.coach.reviewing.hints import Hint, choice_in, exact_hint, first_thought, sampled_hint
from explorer.coach.reviewing.judging import Judge, run
from explorer.coach.reviewing.puzzles import Answer, Puzzle
from explorer.coach.reviewing.reviewer import Reviewer
from explorer.engine import Game, Move, View
from explorer.engine.play.random_bots import QUICK
from explorer.match.jobs import Job
from explorer.match.learned_bots import SPARING, Lesson, already_learned, lesson_for

PATIENCE, LOOK = 2.0, 0.5  # seconds for a tiny game to be learned, and between looks at a lesson


class Coaching:
    """Solves what it can, and then plays on. While a bot learns, its answers are provisional."""

    def __init__(self, game: Game[Any], bots: Bots, jobs: int | None) -> None:
        self.game, self._jobs = game, jobs
        self._bots = usual_bots(game)[0] if bots is None else bots
        self.watchers: list[Callable[[], None]] = []
        self.job: Job[None] | None = None
        self._lesson: Lesson | None = None

    @property
    def running(self) -> bool:
        return self.job is not None and self.job.running

    @property
    def caveat(self) -> str:
        return self._lesson.caveat if self._lesson else ""

    def start(self) -> None:
        self.job = Job(self._work, self._stop, lambda _: self._tell())

    def cancel(self) -> None:
        if self.job and self.job.running:
            self.job.cancel()

    def _tell(self) -> None:
        for watcher in self.watchers[:]:
            watcher()

    def _work(self, job: Job[None]) -> None:
        if not self._solve(job) or job.cancelled:
            return
        bots: Bots = self._bots
        if names_learned(self.game, bots):
            bots = already_learned(self.game, FAST) or self._learned(job)
        if not job.cancelled:
            self._play_on(job, bots)

    def _learned(self, job: Job[None]) -> Bots:
        lesson, drafted = lesson_for(self.game, self._jobs), None
        learning = lesson.join(self)
        try:
            learning.ends_within(PATIENCE)
            self._lesson = lesson
            while not (lesson.over or job.cancelled):
                self._tell()
                if self._wants_draft(bots := lesson.bot, drafted):
                    self._play_on(job, drafted := bots)
                learning.ends_within(LOOK)
        finally:
            lesson.leave(self)
        return lesson.bot

    def _solve(self, job: Job[None]) -> bool:
        """Do the exact part, and say whether bots are needed."""
        raise NotImplementedError

    def _wants_draft(self, bots: Bots, drafted: Bots) -> bool:
        raise NotImplementedError

    def _play_on(self, job: Job[None], bots: Bots) -> None:
        raise NotImplementedError

    def _stop(self) -> None:
        """End work that does not look at the job."""


class Reviewing(Coaching):
    def __init__(
        self,
        reviewer: Reviewer,
        bots: Bots = None,
        seed: int = 0,
        effort: float = 1,
        jobs: int | None = None,
    ) -> None:
        super().__init__(reviewer.game, bots, jobs)
        self.reviewer, self._seed, self._effort = reviewer, seed, effort
        reviewer.watchers.append(self._tell)

    def for_seat(self, seat: int) -> "Reviewing":
        reviewer = self.reviewer.for_seat(seat)
        return Reviewing(reviewer, self._bots, self._seed, self._effort, self._jobs)

    def _solve(self, job: Job[None]) -> bool:
        self.reviewer.solve()
        return self.reviewer.needs_bots

    def _wants_draft(self, bots: Bots, drafted: Bots) -> bool:
        return drafted is None and callable(bots)  # random play would blame good moves

    def _play_on(self, job: Job[None], bots: Bots) -> None:
        draft = self._lesson is not None and not self._lesson.over  # the workers are busy learning
        effort, jobs = (self._effort / 3, 1) if draft else (self._effort, self._jobs)
        self.reviewer.sample(bots, self._seed, effort, jobs)

    def _stop(self) -> None:
        self.reviewer.cancel()


class Hinting(Coaching):
    def __init__(self, view: View[Any], bots: Bots = None) -> None:
        choice_in(view)
        super().__init__(view.game, bots, SPARING)
        self.view = view
        self.hint: Hint | None = None

    def _solve(self, job: Job[None]) -> bool:
        self.hint = run(exact_hint(self.view), lambda: job.cancelled)
        return self.hint is None

    def _wants_draft(self, bots: Bots, drafted: Bots) -> bool:
        return bots is not drafted

    def _play_on(self, job: Job[None], bots: Bots) -> None:
        judge = Judge(self.game, bots, 0)
        if self.hint is None and bots != QUICK:
            self.hint = first_thought(self.view, judge)
            self._tell()
        self.hint = run(sampled_hint(self.view, judge), lambda: job.cancelled) or self.hint


class Checking(Coaching):
    """The answer to a move in a puzzle. It never waits for a bot to learn."""

    def __init__(self, puzzle: Puzzle, move: Move) -> None:
        super().__init__(puzzle.timeline.game, None, None)
        self.move, self._puzzle = move, puzzle
        self.answer: Answer | None = None

    def _solve(self, job: Job[None]) -> bool:
        self.answer = run(self._puzzle.checking(self.move), lambda: job.cancelled)
        return False
