"""What a log adds up to, at a cost that does not grow with the game."""

from collections import OrderedDict
from collections.abc import Mapping
from typing import Any

from explorer.engine.narration.events import names_in
from explorer.engine.rules.moves import Move
from explorer.engine.rules.state import IMAGINED, MOVED, WHISPERED, Log
from explorer.engine.table.cards import Sight
from explorer.engine.table.seats import sees

Tally = Mapping[tuple[int, Move], int]
KEPT = 64
_recent = OrderedDict[
    int, tuple[Log, Tally]
]()  # by the log's id, which holding the log keeps its own
_secrets = OrderedDict[
    tuple[int, int], tuple[Log, Mapping[str, Any]]
]()  # likewise, and by the seat


def open_moves(log: Log) -> Tally:
    """Counts by seat and move. Secret moves are left out, so every viewer may have this."""
    link, made, known = log, [], None
    while link is not None and not (known := _recent.get(id(link))):
        if link[1] == MOVED and not link[3].secret:
            made.append(link[2:4])
        link = link[0]
    tally = dict(known[1]) if known else {}
    for key in reversed(made):
        tally[key] = tally.get(key, 0) + 1
    if len(_recent) >= KEPT:
        _recent.popitem(last=False)
    _recent[id(log)] = log, tally
    return tally


def own_secrets(log: Log, seat: int) -> Mapping[str, Any]:
    """The parts of a seat's last secret move of each kind, and the last of what it was told."""
    link, found, known = log, dict[str, Any](), None
    while link is not None and not (known := _secrets.get((id(link), seat))):
        link, tag, *entry = link
        if tag == MOVED and entry[0] == seat and entry[1].secret and entry[1].card is None:
            parts = entry[1].parts or (True,)
            found.setdefault(f"last {entry[1].kind} (own)", parts if parts[1:] else parts[0])
        elif tag == WHISPERED and sees(seat, entry[3]):
            found = _whispered(*entry[:3]) | found
        elif tag == IMAGINED and entry[0] != seat:  # the seat's past is not known there
            break
    if known:  # lines that branch from there will want it again
        _secrets[id(link), seat] = _secrets.pop((id(link), seat), known)
    found = dict(sorted({**(known[1] if known else {}), **found}.items()))  # alike, if kept or not
    if len(_secrets) >= KEPT:
        _secrets.popitem(last=False)
    _secrets[id(log), seat] = log, found
    return found


def _whispered(rule: str, template: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """The plain values that it spells out whole, or else which words it was."""
    names = [name for name in names_in(template) if isinstance(values.get(name), int | str | tuple)]
    plain = {f"{n} that it was told": values[n] for n in names if not _has_sight(values[n])}
    return plain or {f"whisper on {rule}": template}


def _has_sight(value: object) -> bool:
    """A sight holds its cards' faces, even for one who did not see them."""
    return isinstance(value, Sight) or (isinstance(value, tuple) and any(map(_has_sight, value)))
