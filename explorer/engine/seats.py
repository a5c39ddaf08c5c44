"""Who can act and who can look: the seats, chance, a spectator and the referee."""

from collections.abc import Iterable
from enum import IntEnum
from numbers import Integral

from explorer.drawing import SEATS
from explorer.engine.wording import plain, unknown


class Role(IntEnum):
    CHANCE = -1
    SPECTATOR = -2
    REFEREE = -3
    EVERYONE = -4

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


CHANCE, SPECTATOR, REFEREE, EVERYONE = Role
MAX_PLAYERS = len(SEATS)

Audience = int | Iterable[int]
PUBLIC = -1  # as a mask of seats: every bit, the spectator's too


def audience_mask(audience: Audience) -> int:
    """A seat, several seats or EVERYONE, as a bit a seat."""
    if audience is EVERYONE:
        return PUBLIC
    if isinstance(audience, int):
        return 1 << audience
    return sum(1 << seat for seat in set(audience))


def sees(viewer: int, mask: int) -> bool:
    if viewer >= 0:
        return bool(mask >> viewer & 1)
    return viewer is REFEREE or mask == PUBLIC


def seat_name(seat: int) -> str:
    """What people call a seat: its colour."""
    return seat.name.capitalize() if isinstance(seat, Role) else SEATS[seat].name


def valid_viewer(viewer: object, players: int) -> int:
    if viewer is SPECTATOR or viewer is REFEREE:
        return Role(viewer)
    if isinstance(viewer, Integral) and not isinstance(viewer, bool) and 0 <= int(viewer) < players:
        return int(viewer)
    seats = ", ".join(f"{seat} ({seat_name(seat)})" for seat in range(players))
    raise ValueError(
        f"There is no seat {viewer!r}. Choose from {seats}, explorer.SPECTATOR or explorer.REFEREE."
    )


def named_viewer(viewer: object, players: int) -> int:
    """A viewer, or one as people type it: a seat's number or colour, spectator or referee."""
    if not isinstance(viewer, str):
        return valid_viewer(viewer, players)
    names = {seat_name(v).lower(): v for v in (*range(players), SPECTATOR, REFEREE)}
    found = ({str(seat): seat for seat in range(players)} | names).get(plain(viewer))
    if found is None:
        raise unknown("seat", viewer, [f"{v} or {n}" if v >= 0 else n for n, v in names.items()])
    return found
