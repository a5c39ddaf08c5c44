"""A hosted quiz as a file: its entries in order. `docs/quiz-host.md` describes the format."""

import json
from typing import Any

from explorer.formats.json_text import parse_json
from explorer.formats.text import check_size
from explorer.games.intro_quiz.host.night import Night
from explorer.games.intro_quiz.host.questions import MAX_WORKS
from explorer.games.intro_quiz.scoring import DIFFICULTIES
from explorer.games.intro_quiz.songs import KINDS, Song, Work
from explorer.parsing import quoted

FORMAT, KIND = 1, "hosted intro-quiz"
MAX_BYTES, MAX_ENTRIES = 32 * 2**20, 50_000
Entry = tuple[Any, ...]  # the name of a method of Night, then its arguments
SHAPES: dict[str, tuple[type, ...]] = {
    "configure": (dict,),
    "load": (list,),
    "join": (str,),
    "leave": (str,),
    "ask": (int,),
    "push": (str,),
    "withdraw": (str,),
    "answer": (str, str, bool, str),
    "overrule": (str, bool, int),
    "recount": (str, bool, int),
    "reveal": (),
    "discard": (),
    "correct": (str, int),
    "choose": (str, str, str, str),
}


def _fits(values: Any, shape: tuple[type, ...]) -> bool:
    return isinstance(values, list | tuple) and tuple(map(type, values)) == shape


def enter(night: Night, entry: Entry) -> None:
    name, *values = entry
    if not isinstance(name, str) or name not in SHAPES or not _fits(values, SHAPES[name]):
        raise ValueError(f"{quoted(list(entry))} is not an entry that a host can make.")
    getattr(night, name)(*values)


def record_text(entries: list[Entry], cursor: int) -> str:
    dump = json.JSONEncoder(ensure_ascii=False).encode
    head = f' "format": {FORMAT},\n "kind": "{KIND}",\n "cursor": {cursor},\n'
    lines = ",\n".join(f"  {dump(entry)}" for entry in entries)
    text = f'{{\n{head} "entries": [\n{lines}\n ]\n}}\n'.encode(errors="backslashreplace")
    check_size(len(text), "The quiz", MAX_BYTES)
    return text.decode()


def _song(stored: Any) -> Song:
    if _fits(stored, (str, list, str, str, list, bool)) and len(stored[1]) <= MAX_WORKS:
        name, works, artist, level, lists, topical = stored
        if all(_fits(work, (str, str, str, list, bool)) and work[1] in KINDS for work in works):
            texts = [*lists, *(reading for work in works for reading in work[3])]
            if all(type(text) is str for text in texts) and level in ("", *DIFFICULTIES):
                made = tuple(Work(a, b, c, tuple(d), e) for a, b, c, d, e in works)
                if (song := Song(name, made, artist, level, tuple(lists), topical)).accepted:
                    return song
    raise ValueError(f"The song {quoted(stored)} is damaged.")


def _entry(stored: Any) -> Entry:
    if not isinstance(stored, list) or not stored:
        raise ValueError("It is not a list that starts with a name.")
    if stored[0] == "load" and _fits(stored, (str, list)):
        return "load", [_song(song) for song in stored[1]]
    return tuple(stored)


def parse_record(text: str, name: str) -> tuple[list[Entry], int]:
    """The entries, each checked by replaying it, and how many of them are not undone."""
    try:
        record = parse_json(text, "It is nested too deeply to be a quiz.")
        if not isinstance(record, dict) or record.get("kind") != KIND:
            raise ValueError("It is not a hosted quiz.")
        version, cursor, stored = map(record.get, ("format", "cursor", "entries"))
        if type(version) is int and version > FORMAT:
            raise ValueError(f"Its format {version} is newer than {FORMAT}. Upgrade Rule Explorer.")
        if version != FORMAT or not isinstance(stored, list) or type(cursor) is not int:
            raise ValueError('Its "format", "cursor" or "entries" is missing or damaged.')
        if len(stored) > MAX_ENTRIES:
            raise ValueError(f"It has more than the limit of {MAX_ENTRIES:,} entries.")
        if not 0 <= cursor <= len(stored):
            raise ValueError(f"Its cursor points to entry {cursor}, which is not there.")
        night, entries = Night(), []
        for number, each in enumerate(stored, 1):
            try:
                entries.append(_entry(each))
                enter(night, entries[-1])
            except ValueError as error:
                raise ValueError(f"Entry {number}: {error}") from None
        return entries, cursor
    except ValueError as error:
        raise ValueError(f"Could not open {name}. {error}") from None
