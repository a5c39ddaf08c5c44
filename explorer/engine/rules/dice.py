"""Hidden dice. A die is a small pack of its faces, so views and odds work as they do for cards."""

from collections.abc import Callable
from typing import Any

from explorer.drawing.scene import DIE
from explorer.engine.rules.chance import FACES, HiddenDie
from explorer.engine.table.cards import Card
from explorer.engine.table.seats import Audience


def holds_faces(zone: str) -> bool:
    """Whether a zone is only the inside of a die, which nobody needs to look at."""
    return FACES in zone


def add_dice(s: Any, zone: str, count: int, sides: int, seen_by: Audience) -> None:
    if count < 1 or sides < 2:
        raise ValueError("A cup needs at least 1 die, of at least 2 sides.")
    s.table.add(zone, seen_by=seen_by)
    faces = [Card(str(number), DIE) for number in range(1, sides + 1)]
    for die in range(1, count + 1):
        s.table.add(f"{zone}{FACES}{die}", faces, removed=True)


def shake(
    s: Any, zone: str, count: int | None, then: Callable[..., None] | None, *args: Any
) -> None:
    dice = [name for name in s.table.zones if name.startswith(zone + FACES)]
    if not dice:
        raise ValueError(f"{zone!r} has no dice. Make it with s.add_dice in setup.")
    if count is not None and not 0 <= count <= len(dice):
        raise ValueError(f"{zone!r} has {len(dice)} dice, so it can't roll {count}.")
    s.then(_gather, zone, *dice)
    for die in dice[:count]:
        s._queued.append(HiddenDie(die))
    s.then(_land, zone, tuple(dice[:count]), then, args)


def _gather(s: Any, zone: str, *dice: str) -> None:
    s.table.cover(zone)
    for die in dice[: len(s.table[zone])]:
        s.table.move(zone, die)


def _land(
    s: Any,
    zone: str,
    dice: tuple[str, ...],
    then: Callable[..., None] | None,
    args: tuple[Any, ...],
) -> None:
    for die in dice:
        s.table.move(die, zone)
    if then:
        then(s, *args, s.table.peek(zone, ()))
