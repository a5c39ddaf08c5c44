"""Zones that are one seat's side of a place that moves name, such as "front A 0".

Their pattern has a * for the place and an @ for the seat: "front * @".
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations_with_replacement

TOKEN = re.compile(r"\d+|[^\W\d_]+")
MOST_TOKENS = 8


def site_of(zone: str, patterns: Iterable[str]) -> tuple[str, str, int] | None:
    """The zone's pattern, place and seat. Of two numbers that fit alike, the seat is the last."""
    for pattern in sorted(patterns):
        rule = re.escape(pattern).replace(r"\*", "(?P<place>.+)").replace("@", r"(?P<seat>\d{1,9})")
        if found := re.fullmatch(rule, zone):
            return pattern, found["place"], int(found["seat"])
    return None


def sites_among(
    zones: Collection[str], named: Collection[str], players: int
) -> dict[str, set[str]]:
    """The places of each pattern that gives every seat a zone at several of those `named`."""
    found = dict[str, set[str]]()
    for pattern in {pattern for zone in zones for pattern in _patterns(zone, named)}:
        seats = defaultdict[str, set[int]](set)
        for _, place, seat in filter(None, (site_of(zone, [pattern]) for zone in zones)):
            seats[place].add(seat)
        if len(seats) > 1 and all(each == {*range(players)} for each in seats.values()):
            found[pattern] = {*seats}
    return found


def _patterns(zone: str, named: Collection[str]) -> Iterator[str]:
    for seat in re.finditer(r"\d+", "" if {"*", "@"} & {*zone} else zone):
        rest = f"{zone[: seat.start()]}@{zone[seat.end() :]}"
        for first, last in combinations_with_replacement([*TOKEN.finditer(rest)][:MOST_TOKENS], 2):
            if (place := rest[first.start() : last.end()]) in named and "@" not in place:
                yield f"{rest[: first.start()]}*{rest[last.end() :]}"
