"""What a move changes, found by making it on a copy. Only for games that hide nothing."""

from functools import lru_cache
from typing import Any

from explorer.bots.learned.facts import Seating, amount, plain_value
from explorer.bots.learned.layout import Numbers
from explorer.engine import CHANCE, Game, Move, View
from explorer.engine.play.position import Position, after
from explorer.engine.play.sample_games import has_secret_moves
from explorer.engine.table.seats import PUBLIC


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


def effects(start: Position, view: View[Any], move: Move, seating: Seating) -> Numbers:
    """The change in each field's total, the seat's apart from the others', and who moves next."""
    later, seat = View[Any](after(start, move), view.seat), view.seat
    found: Numbers = {}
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
        seated = name == "score" or name in seating.layout.by_seat
        if seated and type(old) is type(new) is list and len(old) == len(new) == seating.players:
            gains = [amount(b) - amount(a) for a, b in zip(old, new, strict=True)]
            found[f"gain in {name} (own)"] = gains[seat]
            found[f"gain in {name} (others)"] = sum(gains) - gains[seat]
        else:
            found[f"gain in {name}"] = amount(new) - amount(old)
    return {name: number for name, number in found.items() if number}
