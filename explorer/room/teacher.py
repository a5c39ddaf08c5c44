"""What each of the teacher's buttons does."""

from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.bots.lookup import names_learned
from explorer.engine import SPECTATOR, Timeline
from explorer.match.learned_bots import Tutor
from explorer.room import polls, seating
from explorer.room.guards import new_code
from explorer.room.phones import Message
from explorer.room.population import MOST_ROUNDS, Population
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


def _number(text: str, name: str, low: int, high: int) -> int:
    if not (text.strip().isdecimal() and len(text) < 10 and low <= int(text) <= high):
        raise ValueError(f"{name} is a whole number from {low} to {high}, not {quoted(text)}.")
    return int(text)


def uploads(message: Message) -> list[tuple[str, bytes]]:
    """A form's files come as a name and then its bytes in base 64."""
    sent = message.form.get("files", [])
    return [(name, b64decode(data)) for name, data in zip(sent[::2], sent[1::2], strict=True)]


class Teacher:
    """A method `on_<act>` for each `data-act` of the teacher's page."""

    def __init__(self, room: Room, address: "Address", show: Show | None = None) -> None:
        self.room, self.address, self.show = room, address, show
        self._register = room.register
        self.notice, self.link = Notice(), ""
        self.showing = "join"  # on the projector
        self.learning = ""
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

    async def on_stand_in(self, message: Message) -> None:
        self._register.stand_in = _number(message.field("seconds"), "The wait", 0, 3600)

    async def on_new_code(self, _: Message) -> None:
        self._register.code = new_code()

    async def on_network(self, message: Message) -> None:
        self.address.listen(open=message.value == "on")

    async def on_address(self, message: Message) -> None:
        self.address.choose(message.field("host"))

    # Students

    def _student(self, text: str) -> int:
        return _number(text, "A student's number", 0, len(self._register.students) - 1)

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
            _number(message.field("games") or "1", "The number of games", 1, seating.MOST_GAMES),
            _number(message.field("people") or "99", "The number of people at a table", 1, 99),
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
        present = [n for n in room.members if not room.is_absent(n)]
        seatings = seating.seat(round, len(rounds), present, by_hand)
        if not seatings:
            raise ValueError("Nobody has joined yet. Put the code on the projector.")
        for table in room.tables:
            table.seating.closed = True
        rounds.append(round)
        room.tables, room.table_of = [], {}
        self._register.activity, self._register.paused, self.showing = "tables", False, "join"
        self._put_poll_away()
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

    async def on_panel(self, message: Message) -> None:
        path, show = self.record(message.field("record") or message.value), self.show
        if show is None:
            raise ValueError(f"In a notebook: explorer.explore(explorer.read({str(path)!r}))")
        timeline = await in_thread(lambda: read_game(path, type(self.room.game)))
        self.link = await in_thread(lambda: show(timeline, path)) or ""
        self.notice = Notice("The game is ready." if self.link else "The game is in your panel.")

    def record(self, name: str) -> Path:
        """One of this room's games, as `round.table.game`. No path comes from outside."""
        for table in self._register.tables:
            prefix = f"{table.round + 1}.{table.number}."
            if name.startswith(prefix):
                game = _number(name.removeprefix(prefix), "A game's number", 1, seating.MOST_GAMES)
                if (path := table.record(self.room.folder, game - 1)).exists():
                    return path
        raise ValueError(f"This room has no game {quoted(name)}.")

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

    # Polls

    def ask(self, data: Any) -> int:
        self._register.polls.append(polls.poll_of(data))
        self.showing = "poll"
        return len(self._register.polls) - 1

    async def on_ask(self, message: Message) -> None:
        choices = [line.strip() for line in message.field("choices").splitlines() if line.strip()]
        self.ask({"question": message.field("question"), "parts": [{"options": choices}]})
        self._register.polls[-1].result = message.field("result")[: polls.LONGEST_TEXT]

    async def on_poll(self, message: Message) -> None:
        if (poll := self.room.poll) and message.value in (polls.CLOSED, polls.RESULT):
            poll.stage, self.showing = message.value, "poll"
        else:
            self._put_poll_away()

    def _put_poll_away(self) -> None:
        if poll := self.room.poll:
            poll.stage = polls.PUT_AWAY

    # A payoff table

    async def on_population(self, message: Message) -> None:
        def read() -> Population:
            from explorer.formats.payoffs.reading import Hints
            from explorer.formats.payoffs.sources import from_bytes, from_text
            from explorer.matrix_games.shipped import SHIPPED

            name, text, hints = message.field("table"), message.field("text"), Hints()
            if model := message.field("model"):
                hints = Hints(model)
            if files := uploads(message):
                reading = from_bytes(files[0][1], files[0][0], hints)
            elif text.strip():
                reading = from_text(text, "Our table", hints)
            elif name in SHIPPED:
                return Population.of(SHIPPED[name], rounds)
            else:
                raise unknown("table", name, SHIPPED)
            self.notice = Notice(" ".join(reading.remarks.warnings))
            return Population.of(reading.sheet, rounds)

        rounds = _number(message.field("rounds"), "The number of rounds", 1, MOST_ROUNDS)
        population = await in_thread(read)
        for student in filter(self.room.is_here, self.room.members):
            population.admit(student)
        self._register.populations.append(population)
        self._register.activity, self._register.paused = "population", False
        self.showing = "population"
        self._put_poll_away()

    async def on_close_round(self, message: Message) -> None:
        if (population := self.room.population) and message.value == str(len(population.past)):
            population.close_round()

    async def on_last_round(self, _: Message) -> None:
        if population := self.room.population:
            population.rounds, population.now = len(population.past), {}
