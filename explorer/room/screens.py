"""The parts of the teacher's page and of the projector's."""

import time
from typing import Any, NamedTuple

from markupsafe import Markup

from explorer.bots.lookup import LEARNED
from explorer.engine import SPECTATOR
from explorer.engine.rules.options import option_specs
from explorer.engine.rules.settings import card_lists
from explorer.match.learned_bots import already_learned
from explorer.room.table import Table
from explorer.room.teacher import Teacher
from explorer.ui.kit.templates import render

SLOW = 30  # seconds, after which a table is marked as held up
TEACHERS = ("door", "students", "tables", "debrief", "report", "poll", "population", "homework")


class Line(NamedTuple):
    """A table as the teacher sees it. It holds nothing that a spectator could not know."""

    table: Table
    holders: list[str]
    seconds: int
    slow: bool


def _lines(teacher: Teacher) -> list[Line]:
    room, lines = teacher.room, []
    for table in room.tables:
        holders = [room.register.students[n].name for n in room.holders(table)]
        seconds = int(time.monotonic() - table.since) // 5 * 5 if room.playing else 0
        lines.append(Line(table, holders, seconds, bool(holders) and seconds >= SLOW))
    return lines


def _values(teacher: Teacher) -> dict[str, Any]:
    room = teacher.room
    here = [n for n in room.members if room.is_here(n)]
    shared = {"room": room, "register": room.register, "address": teacher.address, "here": here}
    return shared | {"students": room.register.students, "showing": teacher.showing}


def teachers_page(teacher: Teacher) -> str:
    from explorer.matrix_games.shipped import SHIPPED

    game = teacher.room.game
    options = option_specs(type(game.options))
    # Random moves would be a poor model, so a game with no bot of its own gets the learned one.
    ready = teacher.room.own_bots or (game.bots() and not already_learned(game, LEARNED))
    values = {
        "game": game,
        "options": options,
        "tables": SHIPPED,
        "model": "" if ready else LEARNED,
    }
    return render("room/teacher", lists=card_lists(game.options), **_values(teacher), **values)


def teachers_parts(teacher: Teacher) -> dict[str, str]:
    values = _values(teacher) | {"teacher": teacher, "lines": _lines(teacher)}
    return {
        name: render("room/desk", part=name, **values).strip() for name in ("notice", *TEACHERS)
    }


def projectors_parts(teacher: Teacher) -> dict[str, str]:
    """Only what the whole class may see: a table as a spectator, and no token but its own."""
    room, (what, _, number) = teacher.room, teacher.showing.partition(" ")
    values = _values(teacher) | {"qr": Markup(teacher.address.qr_svg)}
    table = next((t for t in room.tables if str(t.seating.number) == number), None)
    drawn = table.pictures.get(SPECTATOR) if table else None
    can_show: dict[str, object] = {"table": drawn, "poll": room.poll, "population": room.population}
    can_show["debrief"] = teacher.debrief and teacher.debrief.page
    what, frame = what if can_show.get(what) else "join", ""
    if what == "population" and room.population and room.population.past:
        played = room.population
        frame = f"population&at={len(room.register.populations)}.{len(played.past)}.{played.over}"
    if what == "debrief" and teacher.debrief:
        frame = f"debrief&at={id(teacher.debrief)}.{teacher.debrief.version}"
    values |= {"what": what, "table": table, "drawn": drawn, "frame": frame}
    parts = ("corner", "stage", "frame")
    return {name: render("room/projector", part=name, **values).strip() for name in parts}
