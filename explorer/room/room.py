"""A class: who is there, where they sit, and what keeps the tables moving."""

import asyncio
import json
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from explorer.bots.lookup import LEARNED, all_bots, bots_of, find_bot
from explorer.engine import Bot, Game
from explorer.formats.records import stored_options
from explorer.match.learned_bots import already_learned
from explorer.room import guards
from explorer.room.guards import Allowance, Refused, checked_name, digest
from explorer.room.homework import Assignment
from explorer.room.polls import PUT_AWAY, Poll
from explorer.room.population import Population
from explorer.room.register import (
    FILE,
    GAMES,
    Register,
    Round,
    Seating,
    Student,
    is_alive,
    read_register,
    this_process,
)
from explorer.room.table import Table, read_game
from explorer.room.threads import Turnstiles, in_thread, spawn
from explorer.system.saving import JSON, write_whole
from explorer.text.wording import plain, quoted

BOT_PAUSE = 0.65  # seconds before a bot's move, so that people can follow
LATELY = 900  # seconds
NOT_SAVED = "The room could not be saved. Please try again, and tell your teacher."


@dataclass
class Desk:
    """What one student's phones show besides the game. None of it outlasts a restart."""

    phones: list[Any] = field(default_factory=list)
    left: float = field(default_factory=time.monotonic)  # when the last phone went
    came: bool = False  # since the room was started
    allowance: Allowance = field(default_factory=lambda: Allowance(60, 20))
    notice: tuple[str, str] = ("", "")  # the serial that it belongs to, and its HTML
    pane: str = "log"
    worked: tuple[object, str] = (None, "")  # the odds or the hint: for what, and its HTML
    working: bool = False
    place: str = ""  # where the teacher wants them at the next seating


def _register(game: Game[Any], folder: Path) -> Register:
    if not (folder / FILE).exists():
        if any((folder / GAMES).glob("round-*.json")):
            raise ValueError(f"{folder} has a room's games but no {FILE}. Choose another folder.")
        return Register(game.id)
    register = read_register(folder)
    if register.game != game.id:
        raise ValueError(f"{folder} is a room of {quoted(register.game)}. Choose another folder.")
    if is_alive(register.process):
        raise ValueError(
            f"The room in {folder} is open already, on port {register.port}. Stop that one, or "
            "choose another folder."
        )
    return register


class Room:
    """All of it runs on the server's loop. `bots` are the teacher's own, by name."""

    def __init__(self, game: Game[Any], folder: Path, bots: dict[str, Bot] | None = None) -> None:
        self.game, self.folder, self.own_bots = game, folder, bots or {}
        self.register = _register(game, folder)
        self.register.process = this_process()
        self.desks = [Desk() for _ in self.register.students]
        self.tables: list[Table] = []  # of the latest round
        self.table_of: dict[int, Table] = {}
        self.problem = ""
        self.assignment: Assignment | None = None  # the latest homework
        self.turnstiles = Turnstiles()
        self._games: dict[str, Game[Any]] = {}
        self._driven: set[Table] = set()
        self._saving, self._changes, self._saved = asyncio.Lock(), 0, 0

    # Saving

    def write(self, text: str | None = None) -> None:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        (self.folder / GAMES).mkdir(0o700, exist_ok=True)
        write_whole(self.folder / FILE, text or self.register.text(), JSON)
        if text is None:  # later writes keep the mode
            (self.folder / FILE).chmod(0o600)

    async def save(self) -> None:
        """Changes that come during one write share the next."""
        self._changes += 1
        mine = self._changes
        async with self._saving:
            if self._saved < mine:
                text, changes = self.register.text(), self._changes
                try:
                    await in_thread(lambda: self.write(text))
                except (OSError, ValueError) as error:
                    self.problem = str(error)
                    raise Refused(NOT_SAVED) from error
                self._saved, self.problem = changes, ""

    # Students

    def find(self, token: str) -> int | None:
        key = digest(token)
        return next((n for n, s in enumerate(self.register.students) if s.key == key), None)

    def enrol(self, name: str, token: str) -> int:
        """The phone makes its own token, so that joining twice is joining once."""
        students, name = self.register.students, checked_name(name)
        if not guards.SHORTEST_TOKEN <= len(token) <= 4 * guards.SHORTEST_TOKEN:
            raise Refused("This page is out of date. Reload it.")
        namesake = next((n for n in self.members if plain(students[n].name) == plain(name)), None)
        if namesake is not None and not students[namesake].key:
            students[namesake].key = digest(token)
            return namesake
        if not self.register.door_open:
            raise Refused("The door is closed. Ask your teacher to open it.")
        if namesake is not None:
            raise Refused("Someone has that name. If it is you, ask your teacher to let you back.")
        if len(self.members) >= guards.MOST_STUDENTS or len(students) >= 4 * guards.MOST_STUDENTS:
            raise Refused("The room is full.")
        students.append(Student(name, digest(token)))
        self.desks.append(Desk())
        return len(students) - 1

    @property
    def members(self) -> list[int]:
        return [n for n, student in enumerate(self.register.students) if not student.removed]

    def is_here(self, student: int) -> bool:
        return bool(self.desks[student].phones) and not self.register.students[student].excused

    def is_absent(self, student: int) -> bool:
        """Gone for good, or for longer than a locked screen or a reload would explain."""
        entry, desk, wait = self.register.students[student], self.desks[student], self.register
        gone = not desk.phones and 0 < wait.stand_in < time.monotonic() - desk.left
        return entry.removed or entry.excused or gone

    @property
    def present(self) -> list[int]:
        """Those to seat. A phone that was put down after joining has locked, and dropped out."""
        lately = time.monotonic() - LATELY
        desks = ((n, self.desks[n]) for n in self.members if not self.register.students[n].excused)
        return [n for n, desk in desks if desk.phones or (desk.came and desk.left > lately)]

    def wait_afresh(self, students: Iterable[int]) -> None:
        """Give those who are away the whole wait again, before a bot stands in."""
        for student in students:
            self.desks[student].left = time.monotonic()

    @property
    def waiting(self) -> list[int]:
        """Those who have had no seat in this round, and so have seen none of its deals."""
        return [n for n in self.members if n not in self.table_of and self.is_here(n)]

    def refresh(self, students: Iterable[int | None] | None = None) -> None:
        """Bring these students' phones up to date, by default everyone's."""
        for student in range(len(self.desks)) if students is None else students:
            for phone in () if student is None else tuple(self.desks[student].phones):
                phone.refresh()

    # What the class is doing besides its games

    @property
    def poll(self) -> Poll | None:
        return next((poll for poll in self.register.polls[-1:] if poll.stage != PUT_AWAY), None)

    @property
    def population(self) -> Population | None:
        return self.register.populations[-1] if self.register.activity == "population" else None

    def homework_file(self, index: int) -> Path:
        return self.folder / "homework" / f"{index + 1:02}.json"

    def read_homework(self, index: int) -> Assignment:
        timeline = read_game(self.homework_file(index), type(self.game))
        return Assignment(timeline, self.register.homework[index].title)

    # Tables

    def game_of(self, round: Round, rules: int) -> Game[Any]:
        options = round.rules[rules].options
        if (key := json.dumps(options)) not in self._games:
            cls = type(self.game)
            self._games[key] = cls(**stored_options(options, cls))
        return self._games[key]

    @property
    def bot_names(self) -> list[str]:
        return list(dict.fromkeys([*self.own_bots, *all_bots(self.game), LEARNED]))

    def bot_of(self, game: Game[Any], name: str) -> Bot:
        """After a restart, a bot that is no longer to be had gives way to the game's best."""
        if name in self.own_bots:
            return self.own_bots[name]
        with suppress(ValueError):
            return find_bot(game, name)
        learned = already_learned(game, name) if name == LEARNED else None
        return learned or next(iter(bots_of(game).values()))

    def lay(self, seatings: Iterable[Seating]) -> None:
        """Set tables going, from their records if they have any."""
        for seating in seatings:
            round = self.register.rounds[seating.round]
            game = self.game_of(round, seating.rules)
            table = Table(
                seating, round, game, self.bot_of(game, round.bot), self.folder, self.turnstiles
            )
            self.tables.append(table)
            self.table_of |= {n: table for n in seating.students if n is not None}

    def resume(self) -> None:
        latest = len(self.register.rounds) - 1
        self.lay(seating for seating in self.register.tables if seating.round == latest)
        try:
            if self.register.homework:
                self.assignment = self.read_homework(len(self.register.homework) - 1)
        except (ValueError, OSError) as error:
            self.problem = str(error)

    @property
    def playing(self) -> bool:
        return not self.register.paused and self.register.activity == "tables"

    def holders(self, table: Table) -> list[int]:
        """The students for whom a table waits."""
        if table.done or table.timeline is None:
            return []
        seats = table.sitting if table.actor is None else [table.sitting[table.actor]]
        people = [n for n in seats if n is not None and n not in table.ready]
        return [student for student in people if not self.is_absent(student)]

    def _is_due(self, table: Table) -> bool:
        """Whether it can go on without a person. One that everyone has left stays as it is."""
        if table.stuck or table.done:
            return False
        watched = any(n is not None and self.is_here(n) for n in table.sitting)
        return table.timeline is None or (self.playing and watched and not self.holders(table))

    def nudge(self, table: Table, force: bool = False) -> None:
        """Let bots move and the next game begin, as far as they may. `force` takes one step."""
        if table not in self._driven and (force or self._is_due(table)):
            self._driven.add(table)
            spawn(self._drive(table, force))

    async def _drive(self, table: Table, force: bool) -> None:
        try:
            while force or self._is_due(table):
                await self._step(table, (lambda: not table.done) if force else None)
                self.refresh(table.sitting)
                force = False
        except Refused:
            table.stuck = True
            self.refresh(table.sitting)
        finally:
            self._driven.discard(table)

    async def _step(self, table: Table, wanted: Callable[[], bool] | None) -> None:
        serial, move = table.serial, None
        if table.actor is not None:
            move, _ = await asyncio.gather(table.bots_choice(), asyncio.sleep(BOT_PAUSE))
        async with table.lock:
            if table.serial != serial or not (wanted() if wanted else self._is_due(table)):
                return
            if table.timeline is None:
                await table.open()
            elif move is not None:
                await table.play_bots(move)
            else:
                await self._seat_latecomers(table)
                await table.open(table.index + 1)

    async def _seat_latecomers(self, table: Table) -> None:
        seating = table.seating
        empty = [place for place, student in enumerate(seating.students) if student is None]
        free = empty[: max(0, table.round.people - (len(seating.students) - len(empty)))]
        late = list(zip(free, self.waiting, strict=False)) if free else []
        for place, student in late:
            seating.students[place], seating.since[place] = student, table.index + 1
            self.table_of[student] = table
        if late:
            await self.save()
