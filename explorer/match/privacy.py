"""Whether people who share a screen have anything to hide from each other."""

from functools import lru_cache
from typing import Any

from explorer.engine import SPECTATOR, View
from explorer.engine.play.position import Position
from explorer.engine.play.sample_games import has_secret_moves, has_secrets
from explorer.engine.table.seats import sees


@lru_cache(maxsize=4)
def all_know_the_same(position: Position) -> bool:
    """Whether no seat has seen or heard more than a spectator. A face-down deck is no secret."""
    if not has_secrets(position):
        return True
    if not position.native or has_secret_moves(position):
        return False
    seats = range(position.game.players)
    audiences = (zone.audience for zone in position.zones().values())
    if any(sees(seat, mask) != sees(SPECTATOR, mask) for mask in audiences for seat in seats):
        return False
    if any(move.secret for move in position.candidates()):
        return False
    public = _known(position, SPECTATOR)
    return all(_known(position, seat) == public for seat in seats)


def _known(position: Position, viewer: int) -> object:
    view: View[Any] = View(position, viewer)
    return view.log, list(position.known_to(viewer).acts())
