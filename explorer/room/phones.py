"""What a student's phone shows, and what each tap on it does."""

from functools import partial
from typing import NamedTuple

from explorer.match.seen import Seen
from explorer.room.guards import LONGEST_ANSWER, Refused, one_line
from explorer.room.pictures import hint_page, odds_page
from explorer.room.room import Room
from explorer.room.table import Table, WhyNot
from explorer.room.threads import spawn
from explorer.ui.kit.templates import render

PARTS = ("head", "poll", "main", "board", "notice", "moves", "next", "tabs", "pane")
WORKING = '<p class="rx-faint">Working it out…</p>'
LONGEST_MOVE = 200
MADE = WhyNot()


class Message(NamedTuple):
    """A tap or a form. `serial` names what was on the screen at the time."""

    act: str
    value: str = ""
    serial: str = ""
    form: dict[str, list[str]] = {}

    def field(self, name: str) -> str:
        return "".join(self.form.get(name, ())[:1])


class Phone:
    """One student's side of the room. It has a method `on_<act>` for each `data-act`."""

    def __init__(self, room: Room, student: int) -> None:
        self._room, self._register, self.student = room, room.register, student
        self._entry, self._desk = room.register.students[student], room.desks[student]
        self._form: tuple[object, str] = None, ""  # drawn once, or typing in it would be undone

    @property
    def _table(self) -> Table | None:
        table = self._room.table_of.get(self.student)
        if table is None or self._register.activity != "tables" or table.seating.closed:
            return None
        return table if self.student in table.sitting and table.timeline else None

    def _seat(self, table: Table) -> int:
        return table.sitting.index(self.student)

    @property
    def serial(self) -> str:
        return table.serial if (table := self._table) else ""

    # What is shown

    @property
    def frames(self) -> list[list[str]]:
        return table.pictures[self._seat(table)].frames if (table := self._table) else []

    def parts(self) -> dict[str, str]:
        room, table, desk = self._room, self._table, self._desk
        parts = dict.fromkeys(PARTS, "")
        seat = self._seat(table) if table else None
        parts["head"] = render("room/head", room=room, me=self._entry, table=table, seat=seat)
        parts["notice"] = desk.notice[1] if desk.notice[0] == self.serial else ""
        if poll := room.poll:
            mine = poll.answers.get(str(self.student))
            parts["poll"] = render("room/poll", poll=poll, mine=mine, number=self._poll_serial)
        if self._register.activity != "homework":
            self._form = None, ""
        if population := room.population:
            population.admit(self.student)
            values = {"p": population, "me": str(self.student), "serial": self._round_serial}
            parts["main"] = render("room/population", **values)
        elif self._register.activity == "homework" and room.assignment:
            answers = self._register.homework[-1].answers.get(str(self.student), [])
            if self._form[0] is not room.assignment:
                self._form = room.assignment, room.assignment.form(answers, self._homework_serial)
            parts["main"], given = self._form[1], sum(map(bool, answers))
            parts["next"] = render("room/answered", given=given, asked=len(room.assignment.tasks))
        elif table and seat is not None:
            drawn = table.pictures[seat]
            parts |= {"board": drawn.board, "moves": drawn.moves}
            parts["next"] = render("room/next", table=table, ready=self.student in table.ready)
            panes = self._panes(table)
            desk.pane = desk.pane if desk.pane in panes else "log"
            parts["tabs"] = render("room/tabs", panes=panes, shown=desk.pane)
            parts["pane"] = self._pane(table, seat)
        elif not poll:
            late = bool(room.tables) and self.student not in room.table_of
            parts["main"] = render("room/waiting", late=late)
        return parts

    def _panes(self, table: Table) -> list[str]:
        hints = self._register.hints and table.actor == self._seat(table)
        return ["log", "rules", *["odds"] * self._register.odds, *["hint"] * hints]

    def _pane(self, table: Table, seat: int) -> str:
        desk = self._desk
        if desk.pane == "log":
            return table.pictures[seat].log
        if desk.pane == "rules":
            return render("room/rules", game=table.game)
        if desk.worked[0] == (desk.pane, table.serial):
            return desk.worked[1]
        if not desk.working:
            desk.working = True
            spawn(self._work_out(table, desk.pane))
        return WORKING

    async def _work_out(self, table: Table, pane: str) -> None:
        desk, serial, page = self._desk, "", ""

        def unwanted() -> bool:
            return (desk.pane, table.serial) != (pane, serial)

        try:
            async with table.lock:
                assert table.timeline
                serial, seen = table.serial, Seen(table.timeline, self._seat(table))
            make = partial(hint_page, stopped=unwanted) if pane == "hint" else odds_page
            page = await self._room.turnstiles.help.run(lambda: "" if unwanted() else make(seen))
        except Exception:
            page = "<p>That could not be worked out here.</p>"
        desk.worked, desk.working = ((pane, serial) if page else None, page), False
        self._room.refresh([self.student])

    def tell(self, text: str = "", why_not: WhyNot = MADE) -> None:
        rules = {rule.id: rule for rule in table.game.rules} if (table := self._table) else {}
        values = {"text": text, "rules": rules, "offers": (), "line": None, **why_not._asdict()}
        page = render("notice", kind="error", **values) if text or why_not.refusals else ""
        self._desk.notice = self.serial, page

    # Taps

    async def act(self, message: Message) -> None:
        action = getattr(self, f"on_{message.act}", None)
        self.tell()
        try:
            if action is None:
                raise Refused("This page is out of date. Reload it.")
            await action(message)
        except Refused as error:
            self.tell(str(error))

    async def _at_table(self, message: Message) -> None:
        """A tap meant for an earlier decision is dropped, so a move sent twice is played once."""
        if (table := self._table) is None:
            return
        if len(message.value) > LONGEST_MOVE and message.act != "narrow":
            raise Refused("That is too long to be a move.")
        async with table.lock:
            if message.serial != table.serial or table is not self._table:
                return
            if self._register.paused:
                raise Refused("Your teacher has paused the games.")
            if (seat := self._seat(table)) != table.actor:
                raise Refused("This game is over." if table.over else "It is not your turn.")
            if message.act == "narrow":
                await table.narrow(seat, tuple(filter(None, message.value.split("\n")))[:16])
            elif message.act == "pick":
                self.tell(why_not=await table.pick(seat, message.value))
            else:
                self.tell(why_not=await table.play(seat, message.value))
            if table.serial != message.serial and self._desk.pane == "hint":
                self._desk.pane = "log"
        self._room.refresh(table.sitting)
        self._room.nudge(table)

    on_move = on_pick = on_narrow = _at_table

    async def on_next(self, message: Message) -> None:
        if (table := self._table) and table.over and message.serial == table.serial:
            table.ready.add(self.student)
            self._room.nudge(table)

    async def on_pane(self, message: Message) -> None:
        self._desk.pane = message.value

    async def on_rule(self, message: Message) -> None:
        rules = table.game.rules if (table := self._table) else ()
        page = (render("room/rule", rule=rule) for rule in rules if rule.id == message.value)
        self._desk.notice = self.serial, next(page, "")

    async def on_dismiss(self, _: Message) -> None:
        """Any tap clears the notice."""

    async def on_excuse(self, message: Message) -> None:
        self._entry.excused = message.value == "yes"
        await self._room.save()

    @property
    def _poll_serial(self) -> str:
        return f"poll {len(self._register.polls)}"

    async def on_vote(self, message: Message) -> None:
        if (poll := self._room.poll) and message.serial == self._poll_serial:
            poll.answer(self.student, message.form)
            await self._room.save()

    @property
    def _homework_serial(self) -> str:
        return f"homework {len(self._register.homework)}"

    async def on_answer(self, message: Message) -> None:
        work, given = self._room.assignment, message.field("answer")
        open = self._register.activity == "homework" and message.serial == self._homework_serial
        if not (work and open and message.value in map(str, range(len(work.tasks)))):
            raise Refused("This homework has closed.")
        everyones = self._register.homework[-1].answers
        answers = everyones.setdefault(str(self.student), [""] * len(work.tasks))
        chosen = given in work.tasks[int(message.value)].choices
        answers[int(message.value)] = given if chosen else one_line(given)[:LONGEST_ANSWER]
        await self._room.save()

    @property
    def _round_serial(self) -> str:
        played = self._register.populations
        return f"population {len(played)}.{len(played[-1].past)}"

    async def on_choose(self, message: Message) -> None:
        room = self._room
        if not (population := room.population) or message.serial != self._round_serial:
            return
        if self._register.paused:
            raise Refused("Your teacher has paused the game.")
        population.choose(self.student, message.value)
        awaited = (n for n in room.members if room.is_here(n) and str(n) not in population.now)
        if closing := population.playable and next(awaited, None) is None:
            population.close_round()
        await room.save()
        if closing:
            room.refresh()
