"""Reads a real race's final positions."""

import re
from collections.abc import Callable, Iterator, Mapping
from numbers import Integral
from typing import NamedTuple

from explorer import highest, listed
from explorer.formats.tables import Row, parse_table
from explorer.formats.text import check_size
from explorer.games.battle_chase.payouts import PLACES
from explorer.games.battle_chase.thread import LONGEST_NAME, lines_of, place_number
from explorer.parsing import plain, quoted, unknown

LIMIT, MOST_CHARACTERS = 2**16, 200
COUNTING = ("squares", "to go")
TIE = "タイ|同着|同率|同点|同順位|tied?|joint|equal|dead heat|="
ORDINAL = r"(?:[位着]|(?:st|nd|rd|th)\b)"
# A mark of a tie stands in brackets, before the place, or between the place and its colon.
TIE_MARK = re.compile(
    rf" ?[(\[](?:{TIE})[)\]]|^(?:{TIE}|t) ?(?=[0-9]+ ?(?:{ORDINAL}|\. ))"
    rf"|(?:(?<=[0-9][位着])|(?<=[0-9](?:st|nd|rd|th))) ?(?:{TIE})(?= ?:|$)"
    rf"|(?<=[0-9][位着])(?:{TIE})(?= )| (?:同着|同率)$",
    re.IGNORECASE,
)
BY_PLACE = re.compile(
    rf"第?(?P<place>[0-9]{{1,3}}|[一二三四]) ?(?:{ORDINAL}(?: place)? ?[:,;]?|[.)](?![0-9]))"
    r" ?(?P<name>.+)",
    re.IGNORECASE,
)
NUMBER = rf"(?P<number>[0-9]{{1,6}})(?:[.,]0+)? ?(?:マス目?|squares?|(?P<place>{ORDINAL}))?"
BY_SQUARE = re.compile(rf"(?P<name>[^:,;]*[^ :,;]) ?[ :,;] ?{NUMBER}")
JOINT = re.compile(r" ?[・/&+;] ?| and | と ")  # between tied names, or inside one name
TITLE = re.compile(
    r"【.*】|#.*|[^:,;]*(?:\b(?:results?|positions|race)\b|結果|順位|着順|レース)[^:,;]*:?"
)
TOTAL = re.compile(r"(?:grand )?totals?|sum|average|合計|計|平均")
HEADERS = {
    "name": re.compile(r"names?|characters?|racers?|名前|キャラ(?:クター)?名?"),
    "place": re.compile(r"place|rank|finish|順位|着順"),
    "to go": re.compile(r".*(?:to go|left|remaining|残り).*"),
    "square": re.compile(r"squares?|positions?|spaces?|マス目?|位置|到達マス"),
}


class Entry(NamedTuple):
    """`counts` is "place", "to go", or "square" for what the caller's counting says."""

    where: str
    name: str
    number: int
    counts: str
    tied: bool = False


class Positions(NamedTuple):
    """Each character with a number that is larger the nearer it is to the goal."""

    nearness: dict[str, int]
    passed_over: list[str]


def _where(line: int) -> str:
    return f"Line {line} of the positions"


def _of_mapping(positions: Mapping[str, int]) -> Iterator[Entry]:
    for name, number in positions.items():
        if isinstance(number, bool) or not isinstance(number, Integral):
            raise ValueError(f"{name}'s position must be a whole number, not {quoted(number)}.")
        yield Entry("The positions", str(name), int(number), "square")


def _of_text(text: str, passed_over: list[str]) -> list[Entry]:
    check_size(len(text), "The list of positions", LIMIT)
    lines = [(number, line) for number, line in lines_of(text) if line.strip(",; ")]
    for _, line in lines[:5]:
        if {"name"} < _columns(
            re.split(r" ?[,;|] ?" if re.search("[,;|]", line) else " ", line)
        ).keys():
            rows, titles, _ = parse_table(text, "The list of positions", spaces=True)
            top = next(
                (k for k, row in enumerate(rows) if {"name"} < _columns(row.cells).keys()), -1
            )
            if top >= 0:
                passed_over += [*titles, *map(str, rows[:top])]
                return list(_of_table(rows[top:], passed_over))
    while lines and _is_title(lines[0][1]):
        number, title = lines.pop(0)
        passed_over.append(str(Row(number, [title])))
    return [entry for number, line in lines for entry in _of_line(number, line)]


def _is_title(line: str) -> bool:
    short = len(line) <= 2 * LONGEST_NAME
    return bool(short and TITLE.fullmatch(line.casefold()) and not BY_PLACE.match(line))


def _columns(cells: list[str]) -> dict[str, int]:
    names = [plain(cell).strip('"') for cell in cells]
    return {
        what: k
        for what, words in HEADERS.items()
        for k, n in enumerate(names)
        if words.fullmatch(n)
    }


def _of_table(rows: list[Row], passed_over: list[str]) -> Iterator[Entry]:
    """The header says what the numbers count."""
    header, columns = rows[0].cells, _columns(rows[0].cells)
    counts = next(what for what in ("place", "to go", "square") if what in columns)
    used = columns["name"], columns[counts]
    passed_over += [f"the column {quoted(cell)}" for k, cell in enumerate(header) if k not in used]
    for line, cells in rows[1:]:
        name, number = (next(lines_of(" ".join(cells[k : k + 1])))[1] for k in used)
        match = re.fullmatch(NUMBER, TIE_MARK.sub("", number))
        if not name or not match or len(cells) > len(header):
            raise ValueError(f"{_where(line)} needs a name and a whole number, under the header.")
        yield Entry(_where(line), name, int(match["number"]), "place" if match["place"] else counts)


def _of_line(number: int, line: str) -> Iterator[Entry]:
    where = _where(number)
    text, tied = TIE_MARK.subn("", line) if len(line) <= 2 * LONGEST_NAME else ("", 0)
    text = text.rstrip(",; ")
    if match := BY_PLACE.fullmatch(text):
        names = re.split(" ?[,、] ?", match["name"].strip(",、 "))  # those tied for it
        for name in names:
            yield Entry(where, name, place_number(match["place"]), "place", bool(tied))
    elif match := BY_SQUARE.fullmatch(text):
        counts = "place" if match["place"] else "square"
        yield Entry(where, match["name"].strip('"'), int(match["number"]), counts, bool(tied))
    else:
        raise ValueError(
            f"{where}, {quoted(line)}: write a name and its square, as in `Tuna: 20`, "
            "or a place and a name, as in `1位: Tuna`."
        )


def _parted(entry: Entry, entries: list[Entry], betted: Callable[[], set[str]]) -> list[Entry]:
    """`Eel・Carp` is two names if the next place, a mark of a tie, or the tickets show it."""
    parts = [part for part in JOINT.split(entry.name) if part]
    if len(parts) < 2 or plain(entry.name) in betted():
        return [entry]
    alone = sum(other.number == entry.number for other in entries) == 1
    later = [other.number for other in entries if other.number > entry.number]
    room = min(later) - entry.number if later and entry.counts == "place" else 1
    if alone and room > 1 and room != len(parts):
        raise ValueError(f"{entry.where}: put commas between the names in {quoted(entry.name)}.")
    if (alone and (room > 1 or entry.tied)) or betted() >= set(map(plain, parts)):
        return [entry._replace(name=part) for part in parts]
    return [entry]


def _check_no_gap(entries: list[Entry]) -> None:
    """A character left out would move the others up, and change what the tickets pay."""
    for entry in entries:
        ahead = sum(other.number < entry.number for other in entries)
        if entry.number - 1 > ahead and ahead < len(PLACES):
            raise ValueError(
                f"{entry.where}: nobody is {PLACES[ahead]}. Add the missing character."
            )


def read_positions(
    positions: str | Mapping[str, int], counting: str, betted: Callable[[], set[str]]
) -> Positions:
    """`betted` gives the names on the tickets, which tell one name with a dot from two."""
    if counting not in COUNTING:
        raise unknown("way of counting", counting, COUNTING)
    passed_over: list[str] = []
    if isinstance(positions, Mapping):
        entries = list(_of_mapping(positions))
    elif len(entries := _of_text(positions, passed_over)) <= MOST_CHARACTERS:
        if entries and TOTAL.fullmatch(last := plain(entries[-1].name)) and last not in betted():
            passed_over.append(f"the row {quoted(entries.pop().name)}")
        entries = [part for entry in entries for part in _parted(entry, entries, betted)]
    found: dict[str, int] = {}
    seen: set[str] = set()
    for where, name, number, counts, _ in entries:
        if plain(name) in seen:
            raise ValueError(f"{where}: {quoted(name)} is given twice.")
        if counts != entries[0].counts:
            raise ValueError(f"{where}: give places or squares, not some of each.")
        seen.add(plain(name))
        found[name] = number if counts == "square" and counting == "squares" else -number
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
    if entries[0].counts == "place":
        _check_no_gap(entries)
    return Positions(found, passed_over)
