"""Reads the tickets out of a forum thread."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from explorer import listed
from explorer.formats.text import check_size
from explorer.games.battle_chase.payouts import PLACES
from explorer.parsing import plain, quoted

LIMIT = 4 * 2**20  # bytes in a file, or characters in a paste
MOST_POSTS, LONGEST_NAME = 20_000, 100
OPENING, HANDLE = "【馬券】", "【HN】"
PLACE = r"(?<![0-9])(?P<place>[0-9一二三四]) ?位"
# A place needs its colon, unless it begins the line and a space follows.
FIELD = re.compile(
    rf"(?P<opening>[【\[] ?馬券 ?[】\]])|(?P<handle>[【\[] ?HN ?[】\]] ?:?|^HN ?:)"
    rf"|{PLACE} ?:|^(?P<bare>[1-4])位 ",
    re.IGNORECASE,
)
QUOTE = re.compile(r">(?!>[0-9])")  # >>12 only points to an earlier post
UNSEEN = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))


class Post(NamedTuple):
    """A ticket that counts, and the line on which its post begins."""

    line: int
    name: str
    ticket: tuple[str, ...]


class Fault(NamedTuple):
    """A post that does not count."""

    line: int
    name: str
    reason: str

    def __str__(self) -> str:
        return f"Line {self.line}{f', {self.name}' if self.name else ''}: {self.reason}"


@dataclass
class _Draft:
    line: int
    opened: bool = False
    mentioned: bool = False  # talk follows the heading on its line
    name: str | None = None
    places: dict[int, tuple[int, str]] = field(default_factory=dict)  # line and text, by place
    twice: tuple[int, int] | None = None  # the line and the place of a repeated place


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Lines numbered as an editor does, with plain digits, colons and spaces."""
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        yield number, " ".join(unicodedata.normalize("NFKC", line).translate(UNSEEN).split())


def place_number(digit: str) -> int:
    return int(digit) if digit.isascii() else "一二三四".index(digit) + 1


def _drafts(text: str) -> Iterator[_Draft]:
    """Split a thread into posts. Chatter ends a post, so that two people's lines never join."""
    draft, last = _Draft(0), 0
    for number, line in lines_of(text):
        found = [] if QUOTE.match(line) else list(FIELD.finditer(line))
        if line and not found and draft.places:
            yield draft
            draft = _Draft(0)
        for i, match in enumerate(found):
            end = found[i + 1].start() if i + 1 < len(found) else len(line)
            value, digit = line[match.end() : end].strip(), match["place"] or match["bare"]
            place = place_number(digit) if digit else 0
            if match["opening"]:
                fresh = True
            elif match["handle"]:
                fresh = draft.name is not None
            else:
                fresh = place in draft.places and number > last + 1
            if fresh:
                yield draft
                draft = _Draft(number, bool(match["opening"]), bool(value))
            draft.line, last = draft.line or number, number
            if match["handle"]:
                draft.name = value
            elif place in draft.places:
                draft.twice = draft.twice or (number, place)
            elif 1 <= place <= len(PLACES):
                draft.places[place] = number, value
    yield draft


def _is_post(draft: _Draft) -> bool:
    """Talk that only mentions the heading, or one place, is no attempt at a ticket."""
    if draft.name is not None or len(draft.places) > 1:
        return True
    return draft.opened and (bool(draft.places) or not draft.mentioned)


def _character(text: str, known: dict[str, str]) -> str | None:
    """A name as the race spells it. A remark in brackets after it, or a comma, does no harm."""
    if len(text) > 4 * LONGEST_NAME:
        return None
    bare = re.sub(r"\([^()]*\)$", "", text.rstrip(",、。/・ "))
    return known.get(plain(text)) or known.get(plain(bare))


def _judged(draft: _Draft, known: dict[str, str]) -> Post | Fault:
    name = draft.name or ""
    if len(name) > LONGEST_NAME:
        return Fault(draft.line, "", f"the name is longer than {LONGEST_NAME} letters.")
    given = [draft.places.get(n, (0, "")) for n in range(1, len(PLACES) + 1)]
    missing = [part for part, found in ((OPENING, draft.opened), (HANDLE, name)) if not found]
    missing += [f"{n}位" for n, (_, text) in enumerate(given, 1) if not text]
    if draft.twice:
        return Fault(draft.twice[0], name, f"{draft.twice[1]}位 is given twice.")
    if missing:
        return Fault(draft.line, name, f"the post lacks {listed(missing)}.")
    ticket: list[str] = []
    for line, text in given:
        character = _character(text, known)
        if character is None:
            return Fault(line, name, f"{quoted(text)} is not a character in this race.")
        if character in ticket:
            return Fault(line, name, f"{character} is named twice.")
        ticket.append(character)
    return Post(draft.line, name, tuple(ticket))


def read_posts(text: str, characters: Iterable[str]) -> tuple[list[Post], list[Fault]]:
    """The tickets that count, and the posts that don't. A bettor's last sound ticket counts."""
    check_size(len(text), "The thread", LIMIT)
    known = {plain(name): name for name in characters}
    posts: dict[str, Post] = {}
    faults: list[Fault] = []
    for count, draft in enumerate(filter(_is_post, _drafts(text)), 1):
        if count > MOST_POSTS:
            raise ValueError(f"The thread has more than the limit of {MOST_POSTS:,} tickets.")
        post = _judged(draft, known)
        if isinstance(post, Fault):
            faults.append(post)
            continue
        if earlier := posts.pop(plain(post.name), None):
            reason = f"replaced by the same bettor's ticket on line {post.line}."
            faults.append(Fault(earlier.line, earlier.name, reason))
        posts[plain(post.name)] = post
    return list(posts.values()), sorted(faults)
