"""The lists and dictionaries in which a game notes whose each place is, as `board[r][c] = seat`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from explorer.drawing.values import without_arrays
from explorer.engine.play.play_out import play_out, seeded, until
from explorer.engine.play.position import Position
from explorer.engine.play.seat_numbers import SeatNumbers
from explorer.engine.rules.streams import stream
from explorer.engine.table.seats import SPECTATOR

if TYPE_CHECKING:
    from explorer.engine.play.game import Game

GAMES, DECISIONS = 6, 120  # of random play, at most and in all: a panel waits for this
PLAIN = (list, dict, defaultdict)
FIRSTS = (0, 1)  # the numbers that may stand for the first seat


def _numbers(value: Any, depth: int = 0) -> Iterator[int]:
    if type(value := without_arrays(value)) in PLAIN and depth < 2:
        for item in value.values() if isinstance(value, dict) else value:
            yield from [item] if type(item) is int else _numbers(item, depth + 1)


def _values(position: Position) -> Counter[tuple[str, int]]:
    """Each field's numbers as seats, were the first seat 0, and were it 1."""
    fields = position.known_to(SPECTATOR).fields()
    return Counter(
        (f"{first} {name}", number - first)
        for name, value in fields.items()
        for number in _numbers(value)
        for first in FIRSTS
    )


def seat_fields(game: "Game[Any]") -> dict[str, int]:
    """Each such field, with its number for the first seat."""
    numbers, seen, rng = SeatNumbers(game), defaultdict[str, set[int]](set), stream(0, "seats")
    fields = game.opening().known_to(SPECTATOR).fields().values()
    left = DECISIONS * any(type(without_arrays(value)) in PLAIN for value in fields)
    with suppress(Exception, SystemExit):  # a fault is for `check`, or a real game, to report
        for seed in range(GAMES if left else 0):
            before, choose = None, until(left, lambda at: at.random_move(rng, by_kind=True))
            for position, move in play_out(game.opening(), choose, seeded(seed)):
                now, left = _values(position), left - 1
                numbers.note_new_values(() if before is None else now - before)
                numbers.note_moves(position.actor or 0, [move], move)
                for key, number in (before := now):
                    seen[key].add(number)
    return {name: int(first) for first, name in map(str.split, sorted(numbers.shapes(seen)))}
