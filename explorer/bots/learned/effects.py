"""What a move changes, found by making it on a copy. Only for games that hide nothing."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from explorer.bots.learned.layout import Layout, thing_of
from explorer.bots.learned.rewording import reworded
from explorer.bots.learned.rosters import by_name, sums_of
from explorer.bots.learned.seating import OWN, Seating
from explorer.bots.learned.values import amount, columns, plain_value
from explorer.engine import CHANCE, Game, Move, View
from explorer.engine.play.position import Position, after, hides_cards
from explorer.engine.play.sample_games import has_secret_moves
from explorer.text.spelling import spelled

MOST_CELLS = 2  # where a move changes more, they say little of it
CHANGED = "/changed: "  # the role of such a cell, after the kind of move
PLAIN = frozenset((int, bool, list, tuple, dict))


class Effects(NamedTuple):
    numbers: list[tuple[str, str, float]]  # a name, the word for its gap, and the number
    cells: list[str]  # those that it changes, on boards whose cells no move names


def hides_nothing(game: Game[Any]) -> bool:
    """Whether every card lies face up and every move is open, so that a view is the whole truth."""
    cls: Any = type(game)
    if not (answer := _answer_for(cls, repr(game.options))):
        start = game.opening()
        answer.append(not hides_cards(start) and not has_secret_moves(start))
    return answer[0]


@lru_cache(maxsize=64)
def _answer_for(cls: object, options: str) -> list[bool]:
    return []


def is_an_effect(name: str) -> bool:
    """Whether a number of a move is known only by trying it."""
    return name.startswith(("gain in ", "it ", "chance follows")) or CHANGED in name


def fields_of(view: View[Any], layout: Layout) -> dict[str, Any]:
    """The public fields and the scores. They are not copies."""
    fields = view._fields()
    fields["score"] = () if "score" in layout.unread else view.scores
    if layout.recalls:
        fields |= view._own_secrets()
    for name in layout.orders:
        places = {seat: place for place, seat in enumerate(fields.pop(name, None) or (), 1)}
        seats = range(view.game.players)
        fields[f"place in {name}"] = [places.get(seat, len(seats) + 1) for seat in seats]
    for roster in layout.rosters:
        name, member, owner = (*roster.split("."), "", "")[:3]
        fields[name] = by_name(fields.get(name), member, owner, view.game.players)
    for name in layout.pictures:
        if isinstance(rows := fields.get(name), list | tuple):
            fields[name] = [tuple(row) if type(row) is str else row for row in rows]
    for name in layout.unread:
        fields.pop(name, None)
    for name in layout.read_in_part:
        if isinstance(each := fields.pop(name, None), list | tuple) and view.seat < len(each):
            fields[f"{name} {OWN}"] = each[view.seat]
    return {n: reworded(each, layout) for n, each in fields.items()} if layout.rewords else fields


def effects(start: Position, was: Mapping[str, Any], move: Move, seating: Seating) -> Effects:
    """The change in each field's total, the seat's apart from the others', and who moves next."""
    seat, layout = seating.seat, seating.layout
    later: View[Any] = View(after(start, move), seat)
    found: list[tuple[str, str, float]] = []
    cells: list[str] = []
    if outcome := later.outcome:
        result = "wins" if seat in outcome.winners else "loses" if outcome.winners else "draws"
        found.append(("it {}", result, 1))
    elif later.actor in (seat, CHANCE):
        found.append(("{}", "it moves again" if later.actor == seat else "chance follows", 1))
    for name, new in fields_of(later, layout).items():
        old: Any = was.get(name)
        if old is new:
            continue
        if type(new) not in PLAIN or type(old) not in PLAIN:
            old, new = plain_value(old), plain_value(new)
        if old == new:
            continue
        if name in layout.boards:
            cells += map(thing_of, _changed(old, new))
        elif (name == "score" or name in layout.by_seat) and _by_seat(old, new, seating.players):
            for other, (a, b) in enumerate(zip(old, new, strict=True)):
                if a != b:
                    found += _gains(name, a, b, " (own)" if other == seat else " (others)", seating)
        else:
            found += _gains(name, old, new, "", seating)
    return Effects([each for each in found if each[2]], sorted(cells) * (len(cells) <= MOST_CELLS))


def _by_seat(old: Any, new: Any, players: int) -> bool:
    return type(old) is type(new) in (list, tuple) and len(old) == len(new) == players


def _gains(
    name: str, old: Any, new: Any, whose: str, seating: Seating
) -> list[tuple[str, str, float]]:
    """In the whole of a value and, for an object or a seat's dictionary, in each of its parts.

    For several objects, it is in the sum of each of their members.
    """
    found = [("gain in {}", name + whose, _gain(old, new))]
    if type(old) is type(new) is int:
        return found
    before, since = sums_of(old, seating), sums_of(new, seating)
    for key in {**before, **since}:
        gain: float = since.get(key, 0) - before.get(key, 0)
        found.append(("gain in {}", f"{name} {key}{'' if '(' in key else whose}", gain))
    if whose or not isinstance(new, dict):
        was, now = columns(old), columns(new)
        for key in {**was, **now}:
            if gain := _gain(was.get(key), now.get(key)):
                found.append(("gain in {}", f"{name} {spelled(key)}{whose}", gain))
    return found


def _gain(old: Any, new: Any) -> float:
    """The change in `amount`, from the entries that differ."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return sum([_gain(old[key], item) for key, item in new.items() if old[key] is not item])
    return amount(new) - amount(old)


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
