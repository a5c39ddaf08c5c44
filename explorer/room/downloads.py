"""The files and whole pages that the teacher can ask for."""

from collections.abc import Mapping

from explorer.engine import REFEREE
from explorer.engine.table.seats import valid_viewer
from explorer.formats.tables import csv_bytes
from explorer.room.table import read_game
from explorer.room.teacher import Teacher
from explorer.room.threads import in_thread
from explorer.text.wording import unknown

Query = Mapping[str, str]
File = tuple[str, str | bytes]  # a name, and what it holds


def _record(teacher: Teacher, query: Query) -> File:
    path = teacher.record(query.get("game", ""))
    return path.name, path.read_bytes()


def _replay(teacher: Teacher, query: Query) -> File:
    from explorer.ui.handout import hand_out

    path = teacher.record(query.get("game", ""))
    timeline = read_game(path, type(teacher.room.game))
    viewer = valid_viewer(query.get("seat", REFEREE), timeline.game.players)
    return f"{path.stem}.html", hand_out(timeline, viewer).html


def _population(teacher: Teacher, _: Query) -> File:
    from explorer.room.prediction import population_page

    if not (played := teacher.room.register.populations):
        raise ValueError("The class has played no payoff table.")
    return "population.html", population_page(played[-1])


def _choices(teacher: Teacher, _: Query) -> File:
    register = teacher.room.register
    rows: list[list[str | float]] = [["Play", "Table", "Round", "Name", "Side", "Choice", "Payoff"]]
    for number, played in enumerate(register.populations, 1):
        for round, choices in enumerate(played.past):
            for student, option in choices.items():
                side, name = played.sides[student], register.students[int(student)].name
                where = "" if played.symmetric else ("row", "column")[side]
                choice, paid = played.options[side][option], played.earned(round, student) or 0
                rows.append([number, played.title, round + 1, name, where, choice, paid])
    return "choices.csv", csv_bytes(rows)


def _polls(teacher: Teacher, _: Query) -> File:
    register = teacher.room.register
    rows = [["Question", "Part", "Name", "Answer"]]
    for poll in register.polls:
        for student, given in list(poll.answers.items()):
            for part, answer in zip(poll.parts, given, strict=True):
                cell = "; ".join(answer) if part.several else answer
                rows.append([poll.question, part.label, register.students[int(student)].name, cell])
    return "polls.csv", csv_bytes(rows)


MAKERS = {
    "record": _record,
    "replay": _replay,
    "population": _population,
    "choices": _choices,
    "polls": _polls,
}


async def made(teacher: Teacher, query: Query) -> File:
    if (what := query.get("what", "")) not in MAKERS:
        raise unknown("download", what, MAKERS)
    return await in_thread(lambda: MAKERS[what](teacher, query))
