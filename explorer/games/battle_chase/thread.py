"""Reads the tickets out of a forum thread."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from explorer import listed
from explorer.formats.text import check_size
from explorer.games.battle_chase.payouts import PLACES
from explorer.parsing import plain, quoted

LIMIT = 4 * 2**20  # bytes in a file, or characters in a paste
MOST_POSTS, LONGEST_NAME = 20_000, 100
OPENING, HANDLE = "【馬券】", "【HN】"
PLACE = r"(?<![0-9])(?P<place>[0-9一二三四]) ?(?:[位着]|st|nd|rd|th)"
FIELD = re.compile(
    rf"(?P<opening>[【\[] ?馬券 ?[】\]])|(?P<handle>[【\[] ?HN ?[】\]] ?:?|^HN ?:)|{PLACE} ?:",
    re.IGNORECASE,
)
# Without its colon, a place counts only if a character is all that follows it.
BARE = re.compile(rf"\W{{0,3}}第?{PLACE}[ =→⇒>.,、・-]*", re.IGNORECASE)
QUOTE = re.compile(r">(?!>[0-9])")  # >>12 only points to an earlier post
# What a forum or a chat writes above a post: a time, a date or its author; or a rule or a number.
BYLINE = re.compile(
    r"[0-9]:[0-9]{2}|[0-9]{2}[/-][0-9]{1,2}[/-][0-9]|(?:名前|投稿者|投稿日|\b(?:name|id|from)) ?:"
    r"|\b(?:posted|wrote|says)\b",
    re.IGNORECASE,
)
DIVIDER = re.compile(r"^(?:no\.|[#\[])? ?[0-9]+\b|^[-=_*─━]{3}|^<.*>|^@|:$", re.IGNORECASE)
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


class Thread(NamedTuple):
    """`chatter` is the number and the text of each line that is no part of a ticket."""

    posts: list[Post]
    faults: list[Fault]
    chatter: list[tuple[int, str]]


@dataclass
class _Draft:
    line: int = 0
    lines: set[int] = field(default_factory=set)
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


def _fields(line: str, known: dict[str, str]) -> Iterator[tuple[re.Match[str], str]]:
    """Each label on a line, with the text that follows it."""
    if QUOTE.match(line):
        return
    found = list(FIELD.finditer(line))
    if not found and (bare := BARE.match(line)):
        found = [bare] if _character(line[bare.end() :], known) else []
    for match, following in zip_longest(found, found[1:]):
        yield match, line[match.end() : following.start() if following else None].strip()


def _ends(draft: _Draft, number: int, chatter: str) -> bool:
    """Whether a line of chatter may be where another person's post begins."""
    if draft.places or BYLINE.search(chatter) or DIVIDER.search(chatter):
        return True
    return draft.name is not None and number - 1 not in draft.lines


def _drafts(lines: Iterable[tuple[int, str]], known: dict[str, str]) -> Iterator[_Draft]:
    """Split a thread into posts. Chatter ends a post, so that two people's lines never join."""
    draft = _Draft()
    for number, line in lines:
        fields = list(_fields(line, known))
        if draft.lines and (
            BYLINE.search(line, 0, fields[0][0].start()) if fields else _ends(draft, number, line)
        ):
            yield draft
            draft = _Draft()
        for match, value in fields:
            kind = match.lastgroup
            place = place_number(match["place"]) if kind == "place" else 0
            if kind == "place":
                near = bool({number, number - 1} & draft.lines)
                fresh = place in draft.places and not (near and _character(value, known))
            else:
                fresh = kind == "opening" or draft.name is not None
            if fresh:
                yield draft
                draft = _Draft(opened=kind == "opening", mentioned=bool(value))
            draft.line = draft.line or number
            draft.lines.add(number)
            if kind == "handle":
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
    return known.get(plain(text)) or known.get(_without_remark(text))


def _without_remark(text: str) -> str:
    return plain(re.sub(r"\([^()]*\)$", "", text.rstrip(",、。/・ ")))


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


def names_in(text: str) -> set[str]:
    """What the tickets give as characters, in `plain` spelling."""
    check_size(len(text), "The thread", LIMIT)
    fields = (each for _, line in lines_of(text) for each in _fields(line, {}))
    return {_without_remark(value) for match, value in fields if match.lastgroup == "place"}


def read_thread(text: str, characters: Collection[str]) -> Thread:
    """The tickets that count, and the posts that don't. A bettor's last sound ticket counts."""
    check_size(len(text), "The thread", LIMIT)
    short = Counter(map(_without_remark, characters))
    known = {_without_remark(n): n for n in characters if short[_without_remark(n)] == 1}
    known = {key: name for key, name in known.items() if key} | {plain(n): n for n in characters}
    lines = {number: line for number, line in lines_of(text) if line}
    posts: dict[str, Post] = {}
    faults: list[Fault] = []
    used: set[int] = set()
    for count, draft in enumerate(filter(_is_post, _drafts(lines.items(), known)), 1):
        if count > MOST_POSTS:
            raise ValueError(f"The thread has more than the limit of {MOST_POSTS:,} tickets.")
        used |= draft.lines
        post = _judged(draft, known)
        if isinstance(post, Fault):
            faults.append(post)
            continue
        if earlier := posts.pop(plain(post.name), None):
            reason = f"replaced by the same bettor's ticket on line {post.line}."
            faults.append(Fault(earlier.line, earlier.name, reason))
        posts[plain(post.name)] = post
    chatter = [(number, line) for number, line in lines.items() if number not in used]
    return Thread(list(posts.values()), sorted(faults), chatter)
