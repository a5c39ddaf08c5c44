"""One table in play. Its game runs on threads, so that a slow or broken one stops no other."""

import asyncio
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from explorer.bots.asking import checked, choice_of
from explorer.coach.play_notes import note_refusal, note_stand_in
from explorer.engine import SPECTATOR, Bot, Game, Timeline
from explorer.engine.play.random_bots import random_bot
from explorer.engine.play.record import MAX_BYTES
from explorer.engine.rules.moves import Refusal
from explorer.engine.rules.streams import stream
from explorer.formats.records import open_record
from explorer.formats.text import read_text
from explorer.match.choices import naming, picked_words
from explorer.match.seen import Seen
from explorer.room.guards import Refused
from explorer.room.pictures import BROKEN, Picture, picture
from explorer.room.register import Round, Seating
from explorer.room.threads import Turnstiles
from explorer.text.wording import quoted
from explorer.ui.kit.notice import Notice

T = TypeVar("T")
BOT_LIMIT = 30.0  # seconds for a move


class WhyNot(NamedTuple):
    """The rules that refuse a move, and what would be allowed. Empty if it was made."""

    refusals: Sequence[Refusal] = ()
    allowed: str = ""


def read_game(path: Path, rules: type[Game[Any]]) -> Timeline:
    return game_from(read_text(path, MAX_BYTES), path.name, rules)


def game_from(text: str, name: str, rules: type[Game[Any]]) -> Timeline:
    def find(id: str) -> type[Game[Any]]:
        if id != rules.id:
            raise ValueError(f"It is a record of {quoted(id)}, and this room plays {rules.id!r}.")
        return rules

    return open_record(text, name, find)


class Table:
    """The loop reads only the plain fields. `timeline` belongs to whoever holds `lock`."""

    def __init__(
        self,
        seating: Seating,
        round: Round,
        game: Game[Any],
        bot: Bot,
        folder: Path,
        turnstiles: Turnstiles,
    ) -> None:
        self.seating, self.round, self.game = seating, round, game
        self._bot, self._folder, self._turnstiles = bot, folder, turnstiles
        self.lock = asyncio.Lock()
        self.timeline: Timeline | None = None
        self.index = 0  # of the game
        self.serial = ""  # names the decision at hand, so that a move sent twice is played once
        self.actor: int | None = None
        self.over, self.moves, self.status = False, 0, ""
        self.pictures: dict[int, Picture] = {}
        self.projected = False
        self.since = time.monotonic()  # the last move
        self.ready: set[int] = set()  # students who have asked for the next game
        self.problem = ""  # for the teacher alone
        self.stuck = False  # bots wait until the teacher has seen the problem

    @property
    def sitting(self) -> list[int | None]:
        return self.seating.sitting(self.index)

    @property
    def done(self) -> bool:
        return self.seating.closed or (self.over and self.index + 1 >= self.round.games)

    @property
    def record(self) -> Path:
        return self.seating.record(self._folder, self.index)

    async def _work(self, work: Callable[[], T]) -> T:
        try:
            return await self._turnstiles.moves.run(work)
        except Exception as error:
            self.problem = Notice.of(error).text or str(error)
            raise Refused(BROKEN) from error

    async def _show(self, timeline: Timeline, index: int, change: Callable[[], object]) -> None:
        """Make a change and draw it, and only then let the loop see any of it."""
        seats = [seat for seat, s in enumerate(self.seating.sitting(index)) if s is not None]
        place = f"{self.seating.round}.{self.seating.number}.{index}"

        def work() -> tuple[str, dict[int, Picture]]:
            change()
            serial = f"{place}.{timeline.node.position.decisions}"
            viewers = [*seats, *[SPECTATOR] * self.projected]
            return serial, {viewer: picture(timeline, viewer, serial) for viewer in viewers}

        serial, self.pictures = await self._work(work)
        if serial != self.serial:
            self.since, self.ready = time.monotonic(), set()
        self.timeline, self.index, self.serial = timeline, index, serial
        self.actor, self.moves = timeline.actor, timeline.node.position.decisions
        self.over, self.stuck = self.actor is None, False
        self.status = next((drawn.status for drawn in self.pictures.values()), "")
        if failed := next((drawn.error for drawn in self.pictures.values() if drawn.error), ""):
            self.problem = failed

    async def open(self, index: int | None = None) -> None:
        """Go on with a game from its record, or else deal it. By default, the latest."""
        seating, folder = self.seating, self._folder
        if index is None:
            saved = (n for n in range(self.round.games) if seating.record(folder, n).exists())
            index = max(saved, default=0)
        path, sitting = seating.record(folder, index), seating.sitting(index)

        def start() -> Timeline:
            if path.exists():
                timeline = read_game(path, type(self.game))
                timeline.jump(timeline.line()[-1])
                return timeline
            timeline = self.game.start(stream(seating.seed, "game", index).getrandbits(52))
            timeline.seats = tuple(self.round.bot if s is None else None for s in sitting)
            timeline.save(path)
            return timeline

        await self._show(await self._work(start), index, lambda: None)

    async def redraw(self) -> None:
        if self.timeline:
            await self._show(self.timeline, self.index, lambda: None)

    def _make(self, timeline: Timeline, move: str, stand_in: bool = False) -> None:
        """A move that can't be saved is not made."""
        node, notes = timeline.node, timeline.node.notes
        try:
            if stand_in:
                note_stand_in(timeline)
            timeline.play(move)
            timeline.save(self.record)
        except BaseException:
            timeline.node, node.children, node.last, node.notes = node, (), None, notes
            raise

    async def play(self, seat: int, move: str) -> WhyNot:
        """Make the move of the seat whose turn it is, or say which rules refuse it."""
        timeline, why_not = self.timeline, WhyNot()
        assert timeline and seat == self.actor

        def change() -> None:
            nonlocal why_not
            seen = Seen(timeline, seat)
            if not (refusals := seen.why_not(move)):
                self._make(timeline, move)
                return
            why_not = WhyNot(refusals, seen.allowed_instead(move).text)
            if note_refusal(timeline, move, refusals):
                timeline.save(self.record)

        await self._show(timeline, self.index, change)
        return why_not

    async def narrow(self, seat: int, picked: tuple[str, ...]) -> None:
        """Offer only the moves that name all these parts."""
        timeline, serial = self.timeline, self.serial
        assert timeline
        self.pictures[seat] = await self._work(lambda: picture(timeline, seat, serial, picked))

    async def pick(self, seat: int, part: str) -> WhyNot:
        """A tap on the board narrows the moves, and plays the move if only one is left."""
        timeline, before = self.timeline, self.pictures[seat].picked
        assert timeline
        candidates = await self._work(lambda: Seen(timeline, seat).candidates)
        tries = () if part in picked_words(before) else ((*before, part), (part,))
        picked = next((parts for parts in tries if naming(candidates, parts)), ())
        if picked and len(moves := naming(candidates, picked)) == 1:
            return await self.play(seat, moves[0])
        await self.narrow(seat, picked)
        return WhyNot()

    async def bots_choice(self) -> str:
        """Needs no lock. A bot that fails or stalls gives way to random moves."""
        assert self.timeline
        position, seed = self.timeline.node.position, self.timeline.seed

        def choose(bot: Bot) -> str:
            return checked(bot, position, choice_of(bot, position, seed))

        try:
            return await self._turnstiles.bots.run(lambda: choose(self._bot), BOT_LIMIT)
        except TimeoutError:
            self._bot = random_bot  # or a thread would be lost at each move
            self.problem = f"The bot took over {BOT_LIMIT:g} s, so its moves here are now random."
        except Exception as error:
            self.problem = f"The bot failed, and made a random move. {Notice.of(error).text}"
        return await self._work(lambda: choose(random_bot))

    async def play_bots(self, move: str) -> None:
        timeline = self.timeline
        assert timeline and self.actor is not None
        stand_in = self.sitting[self.actor] is not None
        await self._show(timeline, self.index, lambda: self._make(timeline, move, stand_in))
