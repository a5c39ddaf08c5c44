"""How often each seat has made each open move, at a cost that does not grow with the game."""

from collections.abc import Mapping

from explorer.engine.rules.moves import Move
from explorer.engine.rules.state import MOVED, Log

Tally = Mapping[tuple[int, Move], int]
KEPT = 64
_recent: dict[int, tuple[Log, Tally]] = {}  # by the log's id, which holding the log keeps its own


def open_moves(log: Log) -> Tally:
    """Counts by seat and move. Secret moves are left out, so every viewer may have this."""
    link, made, known = log, [], None
    while link is not None and not (known := _recent.get(id(link))):
        if link[1] == MOVED and not link[3].secret:
            made.append(link[2:])
        link = link[0]
    tally = dict(known[1]) if known else {}
    for key in reversed(made):
        tally[key] = tally.get(key, 0) + 1
    if len(_recent) >= KEPT:
        _recent.clear()
    _recent[id(log)] = log, tally
    return tally
