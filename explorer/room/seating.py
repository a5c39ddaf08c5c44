"""Dealing students out to tables."""

import secrets
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from explorer.analysis.what_if.variants import with_options
from explorer.engine import Game
from explorer.engine.rules.settings import stored
from explorer.engine.table.seats import valid_seat
from explorer.formats.settings import read_setting
from explorer.room.register import Round, Rules, Seating
from explorer.text.wording import counted, quoted

MOST_RULES, MOST_GAMES, LAST_TABLE = 8, 100, 999
USUAL = "usual"


def new_seed() -> int:
    """Too large to find by trying seeds until one gives the hand that a student holds."""
    return secrets.randbits(52)


def rules_from(game: Game[Any], text: str) -> list[Rules]:
    """A line for each set of rules: `usual`, or a preset and `option=value`, parted by `;`."""
    lines = list(dict.fromkeys(filter(None, map(str.strip, text.splitlines())))) or [USUAL]
    if len(lines) > MOST_RULES:
        raise ValueError(f"A class can compare {MOST_RULES} sets of rules, not {len(lines)}.")
    found = []
    for line in lines:
        changed = game
        for part in filter(None, map(str.strip, line.split(";"))):
            if part in game.presets:
                changed = with_options(changed, **game.presets[part])
            elif part.lower() != USUAL:
                changed = with_options(changed, **dict([read_setting(changed, part)]))
        found.append(Rules(line, stored(changed.options)))
    return found


def _places(round: Round, number: int) -> tuple[int, int]:
    """A table's rules, which the tables take in turn, and how many seats it has."""
    rules = (number - 1) % len(round.rules)
    return rules, int(round.rules[rules].options["players"])


def _table(round: Round, index: int, number: int, people: Mapping[int, int | None]) -> Seating:
    """`people` has each student's seat, or None for any."""
    rules, size = _places(round, number)
    fixed = {seat: student for student, seat in people.items() if seat is not None}
    loose: list[int | None] = [student for student, seat in people.items() if seat is None]
    if len(people) > size:
        raise ValueError(f"Table {number} has {counted(size, 'seat')}, not {len(people)}.")
    if len(fixed) + len(loose) < len(people):
        raise ValueError(f"Two students have the same seat at table {number}.")
    loose += [None] * (size - len(people))
    Random().shuffle(loose)
    students = [fixed[seat] if seat in fixed else loose.pop() for seat in range(size)]
    seed = new_seed() if round.seed is None else round.seed
    return Seating(index, number, rules, seed, students, [0] * size)


def place_from(text: str, round: Round) -> tuple[int, int | None]:
    """A table's number, and perhaps a seat: `3`, or `3 blue`."""
    number, _, seat = text.strip().partition(" ")
    if not (number.isdecimal() and len(number) < 4 and 1 <= int(number) <= LAST_TABLE):
        raise ValueError(f"Write a table's number, as in 3 or 3 blue, not {quoted(text)}.")
    return int(number), valid_seat(seat, _places(round, int(number))[1]) if seat else None


def seat(
    round: Round, index: int, students: Sequence[int], by_hand: Mapping[int, str], first: int = 1
) -> list[Seating]:
    """Those placed by hand, and the rest at random and evenly, at tables from number `first`."""
    tables: dict[int, dict[int, int | None]] = {}
    for student, text in by_hand.items():
        number, place = place_from(text, round)
        tables.setdefault(number, {})[student] = place
    rest = [student for student in students if student not in by_hand]
    Random().shuffle(rest)
    room: dict[int, int] = {}
    while sum(room.values()) < len(rest):
        if first not in tables:
            room[first] = min(round.people, _places(round, first)[1])
        first += 1
    places = sorted((place, number) for number in room for place in range(room[number]))
    for student, (_, number) in zip(rest, places, strict=False):
        tables.setdefault(number, {})[student] = None
    return [_table(round, index, number, tables[number]) for number in sorted(tables)]
