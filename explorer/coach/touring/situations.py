"""Steps at which something new happens. They teach a game that declares too few rules to."""

import re
from collections.abc import Iterator
from numbers import Real
from typing import Any, NamedTuple

from explorer.coach.touring.changes import changes
from explorer.coach.touring.quizzes import BLANK
from explorer.drawing.values import SEAT_WORDS
from explorer.engine import CHANCE, View, seat_name
from explorer.engine.belief.zone_names import in_a_sentence
from explorer.engine.play.node import Node
from explorer.engine.play.position import events_since
from explorer.engine.rules.dice import holds_faces
from explorer.engine.rules.scores import by_seat

BOOKKEEPING = ("round", "turn", "turns", "roll", "die")
BY_ITSELF = {"raise": "rise", "lower": "fall"}
GROWS = re.compile(r"(.*: (\d+) → )(\d+)\.")


class Novelty(NamedTuple):
    """`kind` is equal for steps that are new in the same way."""

    kind: tuple[object, ...]
    words: str
    event: int | None = None


def novelties(before: Node, node: Node, seat: int) -> Iterator[Novelty]:
    """What a seat can see of the step from one decision to the next, the most telling first."""
    old, new = (View[Any](each.position, seat) for each in (before, node))
    mover, players = old.actor or 0, old.game.players
    faces = re.compile("|".join(map(re.escape, sorted(new.faces, key=len, reverse=True))) or "^$")
    for place, event in enumerate(events_since(node.position, seat, before.position)):
        shape = re.findall(r"\b[a-z]{3,}", BLANK.sub("", faces.sub("", event.text)))[:2]
        stems = [word.removesuffix("s") for word in shape]
        yield Novelty((event.rule, *stems), f"This can happen too: “{event.text}”", place)
    if new.actor == mover and players > 1:
        yield Novelty(("again",), f"A player can move again at once, as {seat_name(mover)} does.")
    # The move's own work ends where chance begins.
    moved = View[Any](next(n for n in node.upward() if n.parent is before).position, seat)
    for name, whose, way in _amounts(old, moved, mover):
        yield Novelty((name, whose, way), f"A move can {way} {f'{whose} {name}'.strip()}.")
    for name, whose, way in _amounts(moved, new, mover):
        if whose:  # a shared number that chance sets is mostly the roll itself
            words = f"After a roll or a draw, {whose} {name} can {BY_ITSELF[way]}."
            yield Novelty((name, whose, way), words)
    for zone in (zone for zone in new.zones if not holds_faces(zone)):
        if more := len(new.zones[zone]) - len(old.zones.get(zone, ())):
            stem, way = (
                re.sub(r"(?<=\D)[ _-]?\d+$", "", zone).rstrip(),
                "go to" if more > 0 else "leave",
            )
            name = in_a_sentence(zone) if stem == zone else f"a player's {stem}"
            yield Novelty((stem, way), f"Cards can {way} {name}.")


def _amounts(old: View[Any], new: View[Any], mover: int) -> Iterator[tuple[str, str, str]]:
    """Each amount that changed: its name, whose it is if anyone's, and which way it went."""
    for each, (was, now) in enumerate(zip(old.scores, new.scores, strict=True)):
        if was != now and not new.outcome:
            yield "score", _whose(each, mover), _way(was, now)
    fields, players = vars(old.state), old.game.players
    for name, value in vars(new.state).items():
        if name.split("_")[-1] in (*SEAT_WORDS, *BOOKKEEPING):  # these are no amounts
            continue
        words = f"“{name.replace('_', ' ')}”"
        if name != "scores" and (own := by_seat(value, players)):
            earlier = by_seat(fields.get(name), players) or own
            for each in range(players):
                if way := _way(earlier[each], own[each]):
                    yield words, _whose(each, mover), way
        elif isinstance(value, Real) and (way := _way(fields.get(name), value)):
            yield words, "", way


def _whose(seat: int, mover: int) -> str:
    return "the mover's own" if seat == mover else "another player's"


def _total(value: Any) -> float | None:
    """An amount, or the sum of several. A tuple is a place or a roll, which has no more or less."""
    if isinstance(value, list | dict) and value:
        parts = [*map(_total, value.values() if isinstance(value, dict) else value)]
        return None if None in parts else sum(filter(None, parts))
    return float(value) if isinstance(value, Real) and not isinstance(value, bool) else None


def _way(old: Any, new: Any) -> str:
    was, now = _total(old), _total(new)
    if was is None or now is None or was == now:
        return ""
    return "raise" if now > was else "lower"


def silent_lines(before: Node, node: Node, seat: int) -> list[str]:
    """What changed in a step of which the rules say nothing."""
    return list(changes(View(before.position, seat), View(node.position, seat)))


def silent_question(before: Node, node: Node, seat: int) -> tuple[int, tuple[str, ...]] | None:
    """The place among those lines of a score that the move settles, and choices for it."""
    old = View[Any](before.position, seat)
    lucky = node.parent is not before or before.position.actor is CHANCE
    if lucky or old.has_secrets or events_since(node.position, seat, before.position):
        return None
    for place, line in enumerate(silent_lines(before, node, seat)):
        if "score" in line and (found := GROWS.fullmatch(line)):
            was, now = int(found[2]), int(found[3])
            values = sorted({now, (was + now) // 2, now + 1 + now % 2})
            return place, tuple(f"{found[1]}{value}." for value in values)
    return None
