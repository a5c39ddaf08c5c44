"""Reads a real race's final positions."""

import re
from collections.abc import Iterator, Mapping
from numbers import Integral

from explorer import highest, listed
from explorer.formats.text import check_size
from explorer.games.battle_chase.payouts import PLACES
from explorer.games.battle_chase.thread import LONGEST_NAME, lines_of, place_number
from explorer.parsing import plain, quoted, unknown

LIMIT, MOST_CHARACTERS = 2**16, 200
COUNTING = ("squares", "to go")
BY_PLACE = re.compile(
    r"(?P<place>[0-9]{1,3}|[一二三四]) ?(?:位 ?:?|(?:st|nd|rd|th) ?:) ?(?P<name>.+)"
)
BY_SQUARE = re.compile(
    r"(?P<name>[^:,;]*[^ :,;]) ?[ :,;] ?(?P<number>[0-9]{1,6}) ?(?:マス目?|(?P<place>位))?"
)
Entry = tuple[str, str, int, bool]  # where, who, the number, and whether it is a place


def _entries(positions: str | Mapping[str, int]) -> Iterator[Entry]:
    if isinstance(positions, Mapping):
        for name, number in positions.items():
            if isinstance(number, bool) or not isinstance(number, Integral):
                raise ValueError(f"{name}'s position must be a whole number, not {quoted(number)}.")
            yield "The positions", str(name), int(number), False
        return
    check_size(len(positions), "The list of positions", LIMIT)
    for number, line in lines_of(positions):
        where, short = f"Line {number} of the positions", len(line) <= 2 * LONGEST_NAME
        if short and (match := BY_PLACE.fullmatch(line)):
            for name in re.split(" ?[,、] ?", match["name"].strip(",、 ")):  # those tied for it
                yield where, name, place_number(match["place"]), True
        elif short and (match := BY_SQUARE.fullmatch(line)):
            yield where, match["name"], int(match["number"]), bool(match["place"])
        elif line:
            raise ValueError(
                f"{where}, {quoted(line)}: write a name and its square, as in `Tuna: 20`, "
                "or a place and a name, as in `1位: Tuna`."
            )


def read_positions(positions: str | Mapping[str, int], counting: str = "squares") -> dict[str, int]:
    """Each character, with a number that is larger the nearer it is to the goal."""
    if counting not in COUNTING:
        raise unknown("way of counting", counting, COUNTING)
    found: dict[str, int] = {}
    seen, kinds = set[str](), set[bool]()
    for where, name, number, is_place in _entries(positions):
        if plain(name) in seen:
            raise ValueError(f"{where}: {quoted(name)} is given twice.")
        kinds.add(is_place)
        if len(kinds) > 1:
            raise ValueError(f"{where}: give places or squares, not some of each.")
        seen.add(plain(name))
        found[name] = -number if is_place or counting == "to go" else number
    if not len(PLACES) <= len(found) <= MOST_CHARACTERS:
        raise ValueError(
            f"Give the positions of all the characters, {len(PLACES)} to {MOST_CHARACTERS} of "
            f"them, one a line. There are {len(found)}."
        )
    if len(first := highest(found)) > 1:
        raise ValueError(
            f"{listed(first)} are level in front, but only the first to reach the goal is 1st. "
            "Put that one ahead."
        )
    return found
