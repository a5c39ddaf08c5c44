"""Telling which whole numbers stand for seats, in moves and in fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from explorer.drawing.values import names_a_seat
from explorer.engine.play.move_parts import SEAT_NAMES, part_names
from explorer.engine.rules.moves import Move

if TYPE_CHECKING:
    from explorer.engine.play.game import Game

MOVER = ""  # beside the roles of a move's parts
FEWEST, NEARLY_ALL = 10, 0.9  # decisions or changes that show a habit, and the share that must fit


def _numbers(move: Move) -> dict[str, int]:
    return {f"{move.kind}/{n}: ": part for n, part in enumerate(move.parts) if type(part) is int}


class SeatNumbers:
    def __init__(self, game: "Game[Any]") -> None:
        self._game, self._seats = game, set(range(game.players))
        self._offered: dict[str, set[int]] = defaultdict(set)
        self._decisions, self._own = Counter[str](), set[str]()  # by role; own seats were offered
        self._examples: dict[str, Move] = {}
        self._last: dict[str, int] = {}
        self._sources: dict[str, list[set[str]]] = defaultdict(list)  # of each shape's new values

    def note_moves(self, seat: int, legal: Sequence[Move], made: Move) -> None:
        roles = set[str]()
        for move in legal:
            for role, number in _numbers(move).items():
                roles.add(role)
                self._offered[role].add(number)
                self._examples[role] = move
                self._own.update([role] * (number == seat))
        self._decisions.update(roles)
        self._last = {MOVER: seat, **_numbers(made)}

    def note_new_values(self, values: Iterable[tuple[str, object]]) -> None:
        """Those that the last move brought, each with its shape."""
        for shape, value in values:
            if value in self._seats:
                self._sources[shape].append({r for r, n in self._last.items() if n == value})

    def roles(self) -> frozenset[str]:
        """Those that name any seat but the mover's, and those that their method calls seats."""
        able = (role for role, numbers in self._offered.items() if numbers == self._seats)
        return frozenset(
            role
            for role in able
            if len(self._seats) > 1
            if self._is_called_one(role)
            or (role not in self._own and self._decisions[role] >= FEWEST)
        )

    def _is_called_one(self, role: str) -> bool:
        place = int(role.rpartition("/")[2].rstrip(": "))
        names = part_names(self._game, self._examples[role])
        return any(name.rpartition(" ")[2] in SEAT_NAMES for name in names[place : place + 1])

    def shapes(self, values: Mapping[str, Collection[object]]) -> frozenset[str]:
        """Those that get the mover's seat or one that a move names, and those called `leader`, say.

        One more number may stand for nobody.
        """
        sources, found = {MOVER, *self.roles()}, set[str]()
        for shape, seen in values.items():
            if self._seats <= {*seen} <= {-1, *self._seats, len(self._seats)} and len(seen) > 1:
                fits = [bool(each & sources) for each in self._sources[shape]]
                is_named = names_a_seat(re.split(r"\W+", shape.rstrip("[]"))[-1])
                if is_named or (len(fits) >= FEWEST and sum(fits) >= NEARLY_ALL * len(fits)):
                    found.add(shape)
        return frozenset(found)
