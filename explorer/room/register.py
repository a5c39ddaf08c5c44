"""What a room keeps in `room.json`: all but the games, which are records beside it."""

import json
import os
import secrets
from dataclasses import dataclass, field, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

import psutil

from explorer.formats.json_text import parse_json
from explorer.formats.text import read_text
from explorer.room.guards import new_code, new_token
from explorer.room.polls import Poll
from explorer.room.population import Population

FORMAT = 1
FILE, GAMES = "room.json", "games"
MAX_BYTES = 64 * 2**20


@dataclass
class Student:
    name: str
    key: str  # the digest of their token. Empty while anyone of that name may take it over
    removed: bool = False
    excused: bool = False  # a bot plays for them


@dataclass
class Rules:
    label: str
    options: dict[str, Any]


@dataclass
class Round:
    """One seating of the class."""

    rules: list[Rules]
    games: int  # at each table
    people: int  # at each table, at most
    bot: str
    seed: int | None  # of every table, if they have the same deals


@dataclass
class Seating:
    """One table. Each game moves everyone on by a seat, and has a seed drawn from the table's."""

    round: int
    number: int
    rules: int
    seed: int
    students: list[int | None]  # None is a bot
    since: list[int]  # the game from which each of them plays
    closed: bool = False

    def record(self, folder: Path, game: int) -> Path:
        name = f"round-{self.round + 1:02}-table-{self.number:03}-game-{game + 1:03}.json"
        return folder / GAMES / name

    def sitting(self, game: int) -> list[int | None]:
        """Who has each seat in that game."""
        there = [s if at <= game else None for s, at in zip(self.students, self.since, strict=True)]
        return [there[(seat - game) % len(there)] for seat in range(len(there))]


@dataclass
class Homework:
    """Its questions are in a record of their own."""

    title: str
    answers: dict[str, list[str]] = field(default_factory=dict)  # by the student's number
    handed_in: list[list[str]] = field(default_factory=list)  # from pages: a name, then answers


@dataclass
class Register:
    game: str
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # public
    code: str = field(default_factory=new_code)
    teacher: str = field(default_factory=new_token)
    projector: str = field(default_factory=new_token)
    port: int = 0
    process: list[float] = field(default_factory=list)  # the one that has the room open
    door_open: bool = True
    paused: bool = False
    odds: bool = False
    hints: bool = False
    stand_in: int = 60  # seconds away before a bot moves for someone; 0 is never
    activity: str = "tables"  # or "population" or "homework"
    students: list[Student] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    tables: list[Seating] = field(default_factory=list)
    polls: list[Poll] = field(default_factory=list)
    populations: list[Population] = field(default_factory=list)
    homework: list[Homework] = field(default_factory=list)

    def text(self) -> str:
        return json.dumps({"format": FORMAT, **vars(self)}, default=vars)


def this_process() -> list[float]:
    return [os.getpid(), psutil.Process().create_time()]


def is_alive(process: list[float]) -> bool:
    try:
        found = psutil.Process(int(process[0]))
        return bool(abs(found.create_time() - process[1]) < 1 and found.status() != "zombie")
    except (psutil.Error, LookupError, ValueError, OverflowError):
        return False


def _built(kind: Any, value: Any, name: str) -> Any:
    """Stored JSON as the type that it was written from."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return value
    if origin is UnionType:
        return None if value is None else _built(parts[0], value, name)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        return kind(**{f.name: _built(f.type, value.get(f.name), f.name) for f in fields(kind)})
    if origin is list and isinstance(value, list):
        return [_built(parts[0], item, name) for item in value]
    if origin is dict and isinstance(value, dict):
        return {key: _built(parts[1], item, name) for key, item in value.items()}
    if type(value) is kind or (kind is float and type(value) is int):
        return value
    raise ValueError(f'Its "{name}" is missing or damaged.')


def _check(register: Register) -> None:
    for table in register.tables:
        people = [student for student in table.students if student is not None]
        if not (
            0 <= table.round < len(register.rounds)
            and 0 <= table.rules < len(register.rounds[table.round].rules)
            and len(table.since) == len(table.students) > 0
            and all(0 <= student < len(register.students) for student in people)
        ):
            raise ValueError(f"Its table {table.number} is damaged.")
    kept = {"tables": True, "population": register.populations, "homework": register.homework}
    if not kept.get(register.activity) or not 0 <= register.port < 2**16:
        raise ValueError('Its "activity" or its "port" is damaged.')
    if not (register.teacher and register.projector and register.code):
        raise ValueError("Its tokens are missing.")


def read_register(folder: Path) -> Register:
    path = folder / FILE
    try:
        stored = parse_json(read_text(path, MAX_BYTES), "It is nested too deeply.")
        if not isinstance(stored, dict) or type(stored.get("format")) is not int:
            raise ValueError('It has no "format" number.')
        if stored["format"] != FORMAT:
            raise ValueError(f"It is in format {stored['format']}. Upgrade Rule Explorer.")
        register: Register = _built(Register, stored, FILE)
        _check(register)
    except ValueError as error:
        raise ValueError(
            f"Could not open {path}. {error} It was left as it is. For a new room, choose another "
            "folder."
        ) from None
    return register
