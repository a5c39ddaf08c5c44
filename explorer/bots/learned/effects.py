"""What a move changes, found by making it on a copy. Only for games that hide nothing."""

from typing import Any

from explorer.bots.learned.facts import Numbers, Seating, amount, plain_value
from explorer.engine import CHANCE, Move, View
from explorer.engine.play.position import Position, after


def effects(start: Position, view: View[Any], move: Move, seating: Seating) -> Numbers:
    """The change in each field's total, the seat's apart from the others', and who moves next."""
    later, seat = View[Any](after(start, move), view.seat), view.seat
    if outcome := later.outcome:
        result = "wins" if seat in outcome.winners else "loses" if outcome.winners else "draws"
        return {f"it {result}": 1}
    found: Numbers = {}
    if later.actor in (seat, CHANCE):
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
