"""The files and whole pages that the teacher can ask for."""

from collections.abc import Mapping

from explorer.engine import REFEREE, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.table.seats import valid_viewer
from explorer.formats.tables import csv_bytes
from explorer.room.activities import number_in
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


def _debrief(teacher: Teacher, _: Query) -> File:
    if not (teacher.debrief and teacher.debrief.page):
        raise ValueError("There is no debrief yet.")
    return "debrief.html", teacher.debrief.page


def _homework(teacher: Teacher, _: Query) -> File:
    if teacher.room.assignment is None:
        raise ValueError("There is no homework yet.")
    return "homework.html", teacher.room.assignment.page()


def _marks(teacher: Teacher, query: Query) -> File:
    register = teacher.room.register
    index = number_in(query.get("number", ""), "The homework", 1, len(register.homework)) - 1
    work = register.homework[index]
    rows = [[register.students[int(n)].name, *given] for n, given in list(work.answers.items())]
    return "marks.csv", csv_bytes(teacher.room.read_homework(index).marked(rows + work.handed_in))


def _results(teacher: Teacher, _: Query) -> File:
    """A row for each seat of each game that has ended. The records themselves hold no names."""
    room, register = teacher.room, teacher.room.register
    rows: list[list[str | float]] = [
        ["Round", "Table", "Game", "Rules", "Seat", "Name", "Share of the win", "Score", "File"]
    ]
    for table in register.tables:
        round = register.rounds[table.round]
        for game in range(round.games):
            if not (path := table.record(room.folder, game)).exists():
                break
            end = read_game(path, type(room.game)).line()[-1].position
            shares, label = aim_of(end.game).shares(end.outcome), round.rules[table.rules].label
            for seat, n in enumerate(table.sitting(game) if end.outcome else ()):
                name = f"bot: {round.bot}" if n is None else register.students[n].name
                where: list[str | float] = [table.round + 1, table.number, game + 1, label]
                rows.append(
                    [*where, seat_name(seat), name, shares[seat], end.scores()[seat], path.name]
                )
    return "results.csv", csv_bytes(rows)


MAKERS = {
    "debrief": _debrief,
    "homework": _homework,
    "marks": _marks,
    "results": _results,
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
