"""What a move did, for rules that don't say: the difference between two views."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from explorer.engine import View, seat_name
from explorer.engine.belief.zone_names import in_a_sentence, zone_names
from explorer.engine.rules.dice import holds_faces
from explorer.engine.rules.scores import by_seat
from explorer.text.wording import counted, listed

LONG = 30  # letters of a value that is worth writing out


def changes(before: View[Any], after: View[Any]) -> Iterator[str]:
    """A sentence for each public field and each zone that differs."""
    old, players = vars(before.state), after.game.players
    for name, value in vars(after.state).items():
        label, was = name.replace("_", " "), old.get(name)
        if (each := by_seat(value, players)) and (each_was := by_seat(was, players)):
            own = "score" if name == "scores" else label
            for seat in range(players):
                yield from _changed(f"{seat_name(seat)}'s {own}", each_was[seat], each[seat])
        elif not name.startswith("_"):
            yield from _changed(label, was, value)
    names = zone_names(list(after.zones), players)
    for zone in (zone for zone in after.zones if not holds_faces(zone)):
        then, now = (Counter(c.face for c in view.zones.get(zone, ())) for view in (before, after))
        moved = [("gains", now - then), ("loses", then - now)]
        if now.total() == then.total() and None in (now - then) + (then - now):
            moved = [("shows", Counter({f: n for f, n in (now - then).items() if f}))]
        for verb, cards in moved:
            if cards.keys() == {zone}:  # a pile of one kind of card
                yield f"The {zone} pile {verb} {counted(cards[zone], 'card')}."
            elif cards:
                seen = [face if n == 1 else f"{face} (×{n})" for face, n in cards.items() if face]
                unseen = [counted(cards[None], "face-down card")] if cards[None] else []
                yield _sentence(f"{in_a_sentence(names[zone])} {verb} {listed(seen + unseen)}")


def _changed(label: str, old: Any, new: Any) -> Iterator[str]:
    if (cells := _cells(old)) and cells.keys() == _cells(new).keys():
        old, new, label = cells, _cells(new), f"{label} at"
    short = max(len(_words(old)), len(_words(new))) <= LONG  # so it reads best whole
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and not short:
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in dict.fromkeys([*old, *new]):
            yield from _changed(f"{label} {key}", old.get(key), new.get(key))
    elif (was := _words(old)) != (now := _words(new)):
        brief = len(was) <= LONG and len(now) <= LONG
        yield _sentence(f"{label}: {was} → {now}" if brief else f"{label} changes")


def _cells(value: Any) -> dict[str, Any]:
    """A grid's cells by their places, counted as its moves count them. Empty for anything else."""
    rows = value if isinstance(value, list) and all(type(row) is list for row in value) else []
    if len({len(row) for row in rows}) != 1:
        return {}
    return {f"({r}, {c})": cell for r, row in enumerate(rows) for c, cell in enumerate(row)}


def _words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and value.strip() and not any(map(str.isalnum, value)):
        return f"“{value}”"  # or it would read as punctuation
    if isinstance(value, tuple) and type(value).__str__ is not object.__str__:
        return str(value)  # such as a board's cell, which has a name
    if isinstance(value, tuple) and value:
        return f"({', '.join(map(_words, value))})"
    if isinstance(value, list | tuple | set | frozenset):
        items = [*map(_words, value)]
        return ", ".join(items if isinstance(value, list | tuple) else sorted(items)) or "none"
    words = "" if value is None else str(value)
    return "…" if " object at 0x" in words else words or "none"


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
