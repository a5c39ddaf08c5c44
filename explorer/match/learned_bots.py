"""The bot "learned" for a panel, which must stay live: it is learned in the background."""

from collections.abc import Callable
from threading import RLock
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any

from explorer.bots.lookup import FAST, names_learned
from explorer.engine import Game
from explorer.engine.play.random_bots import QUICK
from explorer.match.jobs import Job
from explorer.text.arguments import bot_name

if TYPE_CHECKING:
    from explorer.learning.bot import LearnedBot

LINGER = 20.0  # seconds that learning goes on for, once nobody waits for it
MOST_LESSONS = 3  # that are kept half learned
PARTLY = "partly learned"
SPARING = -2  # joblib's count of all the cores but one


class StillLearning(ValueError):
    """The bot is on its way."""


def already_learned(game: Game[Any], name: str) -> "LearnedBot | None":
    from explorer.learning.cache import cached

    bot = cached(game)
    return bot.fast if bot and name == FAST else bot


def is_learned(game: Game[Any], bot: object) -> bool:
    """Whether this is the very bot that its name stands for, and not one of another budget."""
    name = bot_name(bot)
    return names_learned(game, name) and bot is already_learned(game, name)


class Lesson:
    """The learning of one game, which all panels share. It pauses while nobody waits for it."""

    def __init__(self, game: Game[Any], jobs: int | None) -> None:
        from explorer.learning.learner import Learner

        self.game, self._jobs, self._learner = game, jobs, Learner(game)
        self.job: Job[None] | None = None
        self.watchers: list[Callable[[], None]] = []
        self.pupils: set[object] = set()  # those who wait for it
        self._until, self._checks = 0.0, 1
        self._so_far: str | LearnedBot = QUICK

    @property
    def stage(self) -> str:
        return self._learner.stage

    @property
    def over(self) -> bool:
        return self.job is not None and (self.job.cancelled or not self.job.running)

    @property
    def bot(self) -> "str | LearnedBot":
        """The fast form of the best so far. At first, and if learning fails, random play."""
        return already_learned(self.game, FAST) or self._so_far if self.over else self._so_far

    @property
    def caveat(self) -> str:
        """What to say beside figures that rest on `bot`."""
        if self.job and self.job.error:
            return f"The bot could not learn this game: {self.job.error}"
        done = f" ({self.job.progress:.0%})" if self.job else ""
        return "" if self.over else f"Provisional, while a bot learns this game{done}."

    def look_in(self) -> Job[None]:
        """Start it, or keep it going for a while."""
        with _lock:
            self._until = monotonic() + LINGER
            self.job = self.job or Job(self._work, self._learner.cancel, self._watch)
            return self.job

    def join(self, pupil: object) -> Job[None]:
        self.pupils.add(pupil)
        return self.look_in()

    def leave(self, pupil: object, *, for_good: bool = False) -> None:
        self.pupils.discard(pupil)
        self._until = monotonic() + LINGER
        if for_good and not self.pupils and self.job:
            self.job.cancel()

    def _work(self, job: Job[None]) -> None:
        from explorer.learning.cache import keep

        def follow() -> None:
            if self._checks < len(learner.curve):
                self._checks, self._so_far = len(learner.curve), learner.bot.fast.called(PARTLY)
            job.report(learner.progress)
            while learner.running and not (
                job.cancelled or self.pupils or monotonic() < self._until
            ):
                sleep(0.1)

        for other in _lessons[:]:
            if other.job and other.job.cancelled and other is not self:
                other.job.ends_within(2)  # it may still be stopping the workers
        learner = self._learner
        learner.watchers.append(follow)
        keep(learner.run(self._jobs))

    def _watch(self, _: Job[None]) -> None:
        with _lock:  # until `job` is set
            watchers = self.watchers[:]
        for watcher in watchers:
            watcher()


_lessons: list[Lesson] = []
_lock = RLock()


def lesson_for(game: Game[Any], jobs: int | None = SPARING) -> Lesson:
    """The lesson that is under way for these rules, or else a new one, not yet started."""
    with _lock:
        for lesson in _lessons:
            same = type(lesson.game) is type(game) and lesson.game.options == game.options
            if same and not lesson.over:
                return lesson
        for old in [each for each in _lessons if not each.pupils][: 1 - MOST_LESSONS]:
            _lessons.remove(old)
            if old.job and old.job.running:
                old.job.cancel()
        _lessons.append(Lesson(game, jobs))
        return _lessons[-1]


class Tutor:
    """Learns one game at a time, and passes a line on its progress to `tell`."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell, self._rules = tell, object()
        self._lesson: Lesson | None = None
        self.job: Job[None] | None = None

    def bot(self, game: Game[Any], name: str, button: str) -> "LearnedBot":
        """The bot if it is ready. Otherwise this starts on it, and raises `StillLearning`."""
        if bot := already_learned(game, name):
            self._tell("")
            return bot
        rules, job = (type(game), game.options), self.job
        if job and job.error and rules == self._rules:
            self.job = None
            raise ValueError(f"The bot could not learn this game. {job.error}")
        if not (job and job.running and rules == self._rules):
            self.stop()
            self._rules = rules
            self._start(game, button)
        raise StillLearning(
            f"The bot is learning {repr(game)[1:-1]}, which takes up to a few minutes, once. "
            f"Press {button} again when it is ready."
        )

    def _start(self, game: Game[Any], button: str) -> None:
        lesson = self._lesson = lesson_for(game, jobs=None)

        def watch() -> None:
            if not (job := lesson.job) or job.cancelled or lesson is not self._lesson:
                return
            if job.running:
                self._tell(f"Learning: {job.progress:.0%}. {lesson.stage}.")
            elif job.error:
                self._tell(f"The bot could not learn this game. Press {button} to see why.")
            else:
                self._tell(f"The learned bot is ready. Press {button}.")

        lesson.watchers.append(watch)
        self.job = lesson.join(self)

    def stop(self) -> None:
        if self._lesson and self.job and self.job.running:
            self._lesson.leave(self, for_good=True)
            self._lesson = self.job = None
            self._tell("")
