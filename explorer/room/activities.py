"""The teacher's buttons for what a class does away from its tables."""

from base64 import b64decode
from typing import Any

from explorer.engine.play.record import MAX_BYTES
from explorer.formats.text import decode_text
from explorer.room import polls
from explorer.room.guards import one_line
from explorer.room.homework import Assignment
from explorer.room.phones import Message
from explorer.room.population import MOST_ROUNDS, Population
from explorer.room.register import Homework
from explorer.room.room import Room
from explorer.room.table import game_from
from explorer.room.threads import in_thread
from explorer.text.wording import counted, quoted, unknown
from explorer.ui.kit.notice import Notice


def number_in(text: str, name: str, low: int, high: int) -> int:
    if not (text.strip().isdecimal() and len(text) < 10 and low <= int(text) <= high):
        raise ValueError(f"{name} is a whole number from {low} to {high}, not {quoted(text)}.")
    return int(text)


def uploads(message: Message) -> list[tuple[str, bytes]]:
    """A form's files come as a name and then its bytes in base 64."""
    sent = message.form.get("files", [])
    return [(name, b64decode(data)) for name, data in zip(sent[::2], sent[1::2], strict=True)]


class Activities:
    def __init__(self, room: Room) -> None:
        self.room, self._register = room, room.register
        self.notice = Notice()
        self.showing = "join"  # on the projector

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

        rounds = number_in(message.field("rounds"), "The number of rounds", 1, MOST_ROUNDS)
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

    # Homework

    async def on_set_homework(self, message: Message) -> None:
        room, files = self.room, uploads(message)
        if not files:
            raise ValueError("Choose the record that holds the questions.")
        (name, data), path = files[0], room.homework_file(len(self._register.homework))

        def read() -> Assignment:
            timeline = game_from(decode_text(data, name, MAX_BYTES), name, type(room.game))
            assignment = Assignment(timeline, one_line(message.field("title"))[:80])
            path.parent.mkdir(0o700, exist_ok=True)
            timeline.save(path)
            return assignment

        room.assignment = await in_thread(read)
        self._register.homework.append(Homework(room.assignment.title))
        if self._register.activity == "homework":  # until the teacher has looked it over
            self._register.activity = "tables"

    async def on_hand_out(self, _: Message) -> None:
        if self.room.assignment:
            self._register.activity, self.showing = "homework", "join"
            self._put_poll_away()

    async def on_hand_in(self, message: Message) -> None:
        """Take in the files that the offline page saved."""
        if (assignment := self.room.assignment) is None:
            raise ValueError("Read the questions first.")
        rows, files, faults = self._register.homework[-1].handed_in, uploads(message), []
        for name, data in files:
            try:
                row = assignment.read_answers(data, name)
                rows += [row] * (row not in rows)
            except ValueError as error:
                faults.append(str(error))
        taken = f"Took in {counted(len(files) - len(faults), 'file')}."
        self.notice = Notice("\n".join([taken, *faults]), "error" if faults else "news")
