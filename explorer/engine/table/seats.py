"""Who can act and who can look: the seats, chance, a spectator and the referee."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from numbers import Integral

from explorer.drawing import SEATS
from explorer.text.wording import plain, quoted


class Role(IntEnum):
    CHANCE = -1
    SPECTATOR = -2
    REFEREE = -3
    EVERYONE = -4

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


CHANCE, SPECTATOR, REFEREE, EVERYONE = Role
ONLOOKERS = SPECTATOR, REFEREE
MAX_PLAYERS = len(SEATS)

Audience = int | str | Iterable[int]
PUBLIC = -1  # as a mask of seats: every bit, the spectator's too


def audience_mask(audience: Audience) -> int:
    """A seat, several seats or EVERYONE, as a bit a seat."""
    if audience is EVERYONE:
        return PUBLIC
    if isinstance(audience, int):
        return 1 << audience
    if isinstance(audience, str):
        return audience_mask(valid_seat(audience, MAX_PLAYERS, [EVERYONE]))
    return sum(1 << seat for seat in set(audience))


def sees(viewer: int, mask: int) -> bool:
    if viewer >= 0:
        return bool(mask >> viewer & 1)
    return viewer is REFEREE or mask == PUBLIC


@lru_cache(maxsize=256, typed=True)  # rules name a seat in most refusals
def seat_name(seat: int | str) -> str:
    """What people call a seat: its colour."""
    if isinstance(seat, str):
        seat = valid_viewer(seat, MAX_PLAYERS)
    return seat.name.capitalize() if isinstance(seat, Role) else SEATS[seat].name


def valid_seat(seat: object, players: int, roles: Sequence[Role] = ()) -> int:
    """A seat by its number or colour, or one of `roles`, which may be given by name too."""
    if type(seat) is int and 0 <= seat < players:
        return seat
    if isinstance(seat, Role):
        if seat in roles:
            return seat
    elif isinstance(seat, str):
        typed = plain(seat)
        for each in (*range(players), *roles):
            if typed in (str(each), seat_name(each).lower()):
                return each
    elif isinstance(seat, Integral) and not isinstance(seat, bool) and 0 <= int(seat) < players:
        return int(seat)
    names = [*(f"{n} ({seat_name(n)})" for n in range(players)), *(r.name.lower() for r in roles)]
    raise ValueError(f"There is no seat {quoted(seat)}. Choose from: {', '.join(names)}.")


def valid_viewer(viewer: object, players: int) -> int:
    return valid_seat(viewer, players, ONLOOKERS)
