"""The debrief of a class's games, worked out in the background and shown as it grows."""

from functools import partial
from typing import Any

from explorer.bots.lookup import FAST, names_learned
from explorer.coach.playtests.findings import Findings
from explorer.coach.playtests.records import Playtests
from explorer.engine import Bot, Game
from explorer.match.jobs import Job
from explorer.match.learned_bots import Lesson, already_learned, lesson_for
from explorer.room.register import Seating
from explorer.room.room import Room
from explorer.room.table import read_game


class Debrief:
    """`page` holds no student's name, so it is fit for the projector. `version` counts pages."""

    def __init__(self, room: Room, tables: list[Seating], bot: str) -> None:
        self._room, self._bot = room, bot
        # A game that is going on is left out, since its hands are still secret.
        ended = {id(t.seating): t.index + t.over for t in room.tables if not t.done}
        self._paths = [
            table.record(room.folder, game)
            for table in tables
            for game in range(ended.get(id(table), room.register.rounds[table.round].games))
        ]
        if not self._paths:
            raise ValueError("No game has ended yet.")
        self.page, self.version = "", 0
        self.findings: Findings | None = None
        self._lesson: Lesson | None = None
        self._cancelled = False
        self.job = Job(self._work)

    @property
    def stage(self) -> str:
        if not self.job.running:
            return ""
        if self._lesson and self._lesson.job:
            return f"Learning the game, which is done once: {self._lesson.job.progress:.0%}"
        return self.findings.stage if self.findings else "Reading the games"

    def stop(self) -> None:
        self._cancelled = True
        if self.findings:
            self.findings.cancel()

    def _bot_for(self, game: Game[Any]) -> str | Bot:
        if not names_learned(game, self._bot):
            own = self._room.own_bots.get(self._bot)
            return own or self._bot
        if bot := already_learned(game, FAST):
            return bot
        self._lesson = lesson = lesson_for(game)
        job = lesson.join(self)
        while not (self._cancelled or job.ends_within(0.2)):
            pass
        lesson.leave(self, for_good=self._cancelled)
        self._lesson = None
        return lesson.bot

    def _show(self) -> None:
        from explorer.ui.playtests import playtest_page

        assert self.findings
        self.page = playtest_page(self.findings)
        self.version += 1

    def _work(self, _: Job[None]) -> None:
        rules = type(self._room.game)
        files = [(p.name, partial(read_game, p, rules)) for p in self._paths if p.exists()]
        self.findings = Findings(Playtests(files))
        self.findings.cancelled = self._cancelled
        try:
            self.findings.run(self._bot_for, jobs=1, mistakes=True, changed=self._show)
        finally:
            self.findings.stage = ""
            self._show()
