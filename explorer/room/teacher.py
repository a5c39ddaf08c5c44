"""What each of the teacher's buttons does."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.bots.lookup import names_learned
from explorer.engine import SPECTATOR, Timeline
from explorer.match.learned_bots import Tutor
from explorer.room import seating
from explorer.room.activities import Activities, number_in
from explorer.room.debrief import Debrief
from explorer.room.guards import new_code
from explorer.room.phones import Message
from explorer.room.register import Round, Seating
from explorer.room.room import Room
from explorer.room.table import Table, read_game
from explorer.room.threads import in_thread, spawn
from explorer.text.wording import quoted, unknown
from explorer.ui.kit.notice import Notice

if TYPE_CHECKING:
    from explorer.room.address import Address

Show = Callable[[Timeline, Path], str | None]  # opens a game in a panel, and may give its address
SWITCHES = ("door_open", "paused", "odds", "hints")


class Teacher(Activities):
    """A method `on_<act>` for each `data-act` of the teacher's page."""

    def __init__(self, room: Room, address: "Address", show: Show | None = None) -> None:
        super().__init__(room)
        self.address, self.show, self.link = address, show, ""
        self.learning = ""
        self.debrief: Debrief | None = None
        self.tutor = Tutor(lambda text: setattr(self, "learning", text))

    async def act(self, message: Message) -> None:
        self.notice, self.link = Notice(), ""
        try:
            if not (action := getattr(self, f"on_{message.act}", None)):
                raise ValueError("This page is out of date. Reload it.")
            await action(message)
            await self.room.save()
        except Exception as error:
            self.notice = Notice.of(error)
        self.room.refresh()
        for table in self.room.tables:
            self.room.nudge(table)

    async def on_dismiss(self, _: Message) -> None:
        """Any click clears the notice."""

    # The room

    async def on_switch(self, message: Message) -> None:
        name, _, state = message.value.partition(" ")
        if name not in SWITCHES:
            raise unknown("switch", name, SWITCHES)
        setattr(self._register, name, state == "on")
        if name == "paused":
            self.room.wait_afresh(self.room.present)

    async def on_stand_in(self, message: Message) -> None:
        self._register.stand_in = number_in(message.field("seconds"), "The wait", 0, 3600)

    async def on_new_code(self, _: Message) -> None:
        self._register.code = new_code()

    async def on_network(self, message: Message) -> None:
        self.address.listen(open=message.value == "on")

    async def on_address(self, message: Message) -> None:
        self.address.choose(message.field("host"))

    # Students

    def _student(self, text: str) -> int:
        return number_in(text, "A student's number", 0, len(self._register.students) - 1)

    def _sign_out(self, student: int, why: str) -> None:
        self._register.students[student].key = ""
        for phone in tuple(self.room.desks[student].phones):
            phone.dismiss(why)

    async def on_remove(self, message: Message) -> None:
        student = self._student(message.value)
        self._register.students[student].removed = True
        self._sign_out(student, "Your teacher has removed you from the room.")

    async def on_let_back(self, message: Message) -> None:
        student = self._student(message.value)
        self._sign_out(student, "Join again with the same name.")
        name = self._register.students[student].name
        self.notice = Notice(f"The next phone to join as {name} gets that seat.")

    async def on_excuse(self, message: Message) -> None:
        student, _, state = message.value.partition(" ")
        self._register.students[self._student(student)].excused = state == "on"

    async def on_place(self, message: Message) -> None:
        self.room.desks[self._student(message.value)].place = message.field("place").strip()[:20]

    # Tables

    def _round(self, message: Message) -> Round:
        room, bot = self.room, message.field("bot") or self.room.bot_names[0]
        if bot not in room.bot_names:
            raise unknown("bot", bot, room.bot_names)
        round = Round(
            seating.rules_from(room.game, message.field("rules")),
            number_in(message.field("games") or "1", "The number of games", 1, seating.MOST_GAMES),
            number_in(message.field("people") or "99", "The number of people at a table", 1, 99),
            bot,
            seating.new_seed() if message.field("same") else None,
        )
        for rules in range(len(round.rules)):
            if names_learned(game := room.game_of(round, rules), bot):
                self.tutor.bot(game, bot, "Seat the class")
        return round

    async def on_seat(self, message: Message) -> None:
        room, rounds = self.room, self._register.rounds
        round = self._round(message)
        by_hand = {n: room.desks[n].place for n in room.members if room.desks[n].place}
        seatings = seating.seat(round, len(rounds), room.present, by_hand)
        if not seatings:
            raise ValueError("Nobody has joined yet. Put the code on the projector.")
        for table in room.tables:
            table.seating.closed = True
        rounds.append(round)
        room.tables, room.table_of = [], {}
        self._register.activity, self._register.paused, self.showing = "tables", False, "join"
        self._put_poll_away()
        room.wait_afresh([*room.present, *by_hand])
        await self._lay(seatings)

    async def _lay(self, seatings: list[Seating]) -> None:
        """No table deals until its seats are saved."""
        self._register.tables += seatings
        before = len(self.room.tables)
        self.room.lay(seatings)
        for table in (fresh := self.room.tables[before:]):
            table.stuck = True
        await self.room.save()
        for table in fresh:
            table.stuck = False

    async def on_seat_waiting(self, _: Message) -> None:
        room, rounds = self.room, self._register.rounds
        if not (room.tables and room.waiting):
            raise ValueError("Nobody is waiting for a seat.")
        first = max(table.seating.number for table in room.tables) + 1
        if rounds[-1].seed is not None:  # the projector may be showing their deals
            self.showing = "join"
        await self._lay(seating.seat(rounds[-1], len(rounds) - 1, room.waiting, {}, first))

    def table(self, number: str) -> Table:
        tables = {str(table.seating.number): table for table in self.room.tables}
        if number not in tables:
            raise ValueError(f"There is no table {quoted(number)} now.")
        return tables[number]

    async def on_move_on(self, message: Message) -> None:
        if (table := self.table(message.value)).serial == message.serial:
            table.problem, table.stuck = "", False
            self.room.nudge(table, force=True)

    async def on_end(self, message: Message) -> None:
        self.table(message.value).seating.closed = True

    async def on_tables(self, _: Message) -> None:
        self._register.activity, self.showing = "tables", "join"
        self.room.wait_afresh(self.room.present)

    async def on_panel(self, message: Message) -> None:
        typed = ".".join(message.field(name) for name in ("round", "table", "game"))
        path, show = self.record(message.value or typed), self.show
        if show is None:
            raise ValueError(f"In a notebook: explorer.explore(explorer.read({str(path)!r}))")
        timeline = await in_thread(lambda: read_game(path, type(self.room.game)))
        self.link = await in_thread(lambda: show(timeline, path) or "")
        self.notice = Notice("The game is ready." if self.link else "The game is in your panel.")

    def record(self, name: str) -> Path:
        """One of this room's games, as `round.table.game`. No path comes from outside."""
        for table in self._register.tables:
            prefix = f"{table.round + 1}.{table.number}."
            if name.startswith(prefix):
                game = number_in(
                    name.removeprefix(prefix), "A game's number", 1, seating.MOST_GAMES
                )
                if (path := table.record(self.room.folder, game - 1)).exists():
                    return path
        raise ValueError(f"This room has no game {quoted(name)}.")

    async def on_debrief(self, message: Message) -> None:
        room, bot, last = self.room, message.field("bot"), len(self._register.rounds) - 1
        if bot not in room.bot_names:
            raise unknown("bot", bot, room.bot_names)
        every = message.field("rounds") == "all"
        tables = [table for table in self._register.tables if every or table.round == last]
        self.keep_deals_secret()
        await self.on_stop_debrief(message)
        self.debrief = Debrief(room, tables, bot)

    async def on_stop_debrief(self, _: Message) -> None:
        if self.debrief:
            self.debrief.stop()

    # The projector

    def keep_deals_secret(self, shown: Table | None = None) -> None:
        """With the same deals everywhere, what one table has shown is another's secret."""
        for table in self.room.tables:
            if table.round.seed is not None and table is not shown and not table.done:
                raise ValueError(
                    f"Table {table.seating.number} is still playing the same deals, so this would "
                    "give them away. Wait for it, or end it."
                )

    async def on_project(self, message: Message) -> None:
        what, _, number = message.value.partition(" ")
        if what not in ("join", "table", "poll", "population", "debrief"):
            raise ValueError(f"The projector can't show {quoted(what)}.")
        shown = self.table(number) if what == "table" else None
        if what in ("table", "debrief"):
            self.keep_deals_secret(shown)
        self.showing = message.value
        for table in self.room.tables:
            table.projected = table is shown
        if shown and SPECTATOR not in shown.pictures:
            spawn(self._redraw(shown))

    async def _redraw(self, table: Table) -> None:
        async with table.lock:
            await table.redraw()
