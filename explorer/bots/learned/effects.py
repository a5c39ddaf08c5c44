"""What a move changes, found by making it on a copy. Only for games that hide nothing."""

from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from explorer.bots.learned.facts import Seating, amount, plain_value
from explorer.bots.learned.layout import Numbers, thing_of
from explorer.engine import CHANCE, Game, Move, View
from explorer.engine.play.position import Position, after
from explorer.engine.play.sample_games import has_secret_moves
from explorer.engine.table.seats import PUBLIC

MOST_CELLS = 2  # where a move changes more, they say little of it


class Effects(NamedTuple):
    numbers: Numbers
    cells: list[str]  # those that it changes, on boards whose cells no move names


def hides_nothing(game: Game[Any]) -> bool:
    """Whether every card lies face up and every move is open, so that a view is the whole truth."""
    cls: Any = type(game)
    if not (answer := _answer_for(cls, repr(game.options))):
        start = game.opening()
        face_up = all(zone.audience == PUBLIC for zone in start.zones().values())
        answer.append(face_up and not has_secret_moves(start))
    return answer[0]


@lru_cache(maxsize=64)
def _answer_for(cls: object, options: str) -> list[bool]:
    return []


def effects(start: Position, view: View[Any], move: Move, seating: Seating) -> Effects:
    """The change in each field's total, the seat's apart from the others', and who moves next."""
    later, seat = View[Any](after(start, move), view.seat), view.seat
    found: Numbers = {}
    cells: list[str] = []
    if outcome := later.outcome:
        result = "wins" if seat in outcome.winners else "loses" if outcome.winners else "draws"
        found[f"it {result}"] = 1
    elif later.actor in (seat, CHANCE):
        found["it moves again" if later.actor == seat else "chance follows"] = 1
    was = {**vars(view.state), "score": list(view.scores)}
    for name, value in {**vars(later.state), "score": list(later.scores)}.items():
        old, new = plain_value(was.get(name)), plain_value(value)
        if old == new:
            continue
        if name in seating.layout.boards:
            cells += map(thing_of, _changed(old, new))
            continue
        seated = name == "score" or name in seating.layout.by_seat
        if seated and type(old) is type(new) is list and len(old) == len(new) == seating.players:
            gains = [amount(b) - amount(a) for a, b in zip(old, new, strict=True)]
            found[f"gain in {name} (own)"] = gains[seat]
            found[f"gain in {name} (others)"] = sum(gains) - gains[seat]
        else:
            found[f"gain in {name}"] = amount(new) - amount(old)
    numbers = {name: number for name, number in found.items() if number}
    return Effects(numbers, sorted(cells) if len(cells) <= MOST_CELLS else [])


def _changed(old: Any, new: Any) -> list[Any]:
    """The cells that differ between two dictionaries, or two lists of rows."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [cell for cell in old.keys() | new.keys() if old.get(cell) != new.get(cell)]
    if not (isinstance(old, list | tuple) and isinstance(new, list | tuple)):
        return []
    rows = (each for each in zip(count(), old, new, strict=False) if each[1] != each[2])
    return [
        (r, c)
        for r, one, other in rows
        for c, a, b in zip(count(), one, other, strict=False)
        if a != b
    ]
