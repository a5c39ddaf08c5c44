"""Narration: stored as a template and values, and put into words for one viewer when read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from string import Formatter
from typing import Any

from explorer.drawing.values import brief
from explorer.engine.narration.redaction import move_as_seen
from explorer.engine.rules.moves import Move
from explorer.engine.rules.state import IMAGINED, MOVED, SAID, WHISPERED, Log
from explorer.engine.table.cards import Sight
from explorer.engine.table.seats import SPECTATOR, seat_name, sees
from explorer.text.wording import counted, listed

_formatter = Formatter()


@dataclass(frozen=True)
class Event:
    """Something that happened, and the id of the rule behind it."""

    rule: str
    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"[{self.rule}] {self.text}"


class Silent(tuple[int, Move]):
    """A seat and its move, whose method said nothing aloud."""


@lru_cache(maxsize=4096)
def _pieces(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(_formatter.parse(template))


def names_in(template: str) -> list[str]:
    """Of the values that a template gives in full."""
    whole = (None, "", "seat")
    return [
        n for _, n, spec, _ in _pieces(template) if n and (spec in whole or str(spec)[0] == "#")
    ]


def narrate(template: str, values: Mapping[str, Any], viewer: int) -> str:
    """Fill a template. `{seat}` and `{x:seat}` name seats; `{n:# trick}` reads "2 tricks"."""
    words = []
    for literal, name, spec, _ in _pieces(template):
        words.append(literal)
        if name is None:
            continue
        value = _formatter.get_field(name, (), values)[0]
        if isinstance(value, Sight):
            words.append(value.told_to(viewer))
        elif isinstance(value, list | tuple) and Sight in map(type, value):
            words.append(listed(x.told_to(viewer) if type(x) is Sight else x for x in value))
        elif name == "seat" or spec == "seat":
            words.append(listed(map(seat_name, [value] if isinstance(value, int) else value)))
        elif spec and spec.startswith("# "):
            words.append(counted(value, spec[2:]))
        else:
            words.append(format(value, spec) if spec else brief(value))
    return "".join(words)


def whispered(log: Log, viewer: int) -> Iterator[Event]:
    """What was told to `viewer` and not said aloud, newest first."""
    while log is not None and not (log[1] == IMAGINED and log[2] != viewer):
        if log[1] == WHISPERED and sees(viewer, log[5]):
            yield Event(log[2], narrate(log[3], log[4], viewer))
        log = log[0]


def newest_first(
    log: Log, viewer: int, since: Log = None, events: bool = True
) -> Iterator[Event | tuple[int, Move]]:
    """Events and (seat, move) pairs as `viewer` knows them, back to the log `since`."""
    while log is not None and log is not since:
        entry, log, tag = log, log[0], log[1]
        if tag in (SAID, WHISPERED):
            if events and (tag == SAID or sees(viewer, entry[5])):
                yield Event(entry[2], narrate(entry[3], entry[4], viewer))
        elif tag == MOVED:
            seat, move, is_silent = entry[2:]
            made = seat, move_as_seen(move, seat, viewer)
            yield Silent(made) if is_silent else made
        elif viewer != entry[2]:
            viewer = SPECTATOR  # in a world that a seat imagines, the others' past is not known
