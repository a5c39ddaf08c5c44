"""A game's log as lines to count, with those that say the same made alike."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from explorer.analysis.what_if.tryouts import End
from explorer.engine import Move, seat_name
from explorer.engine.narration.events import Event
from explorer.engine.play.position import Position

FARTHEST = 60  # decisions after the move, to which a log is read
_NUMBERS = re.compile(r"\b\d+(?:(?:\.|, | and )\d+)*\b")
_PLURALS = re.compile(r"(?<=\w\w)(?:ies|es|s|e|y)\b")
_SMALL_WORDS = re.compile(r"\b(?:a|an|the|to|at|on|in|of|from|for|with)\b")


class Made(NamedTuple):
    """A move in a story, and the first line after it, if there is one."""

    later: int
    name: str  # of its seat
    move: Move
    telling: str = ""


class Story(NamedTuple):
    """One game's end, and the lines of its log with the number of later decisions before each."""

    end: End
    lines: list[tuple[int, str]]
    moves: Sequence[Made] = ()
    ending: Collection[str] = ()  # the lines in which the last move ends the game
    goes_on: bool = False  # past the last horizon


def story_of(world: Position, last: Position, end: End, seat: int) -> Story:
    lines, moves, ending = list[tuple[int, str]](), list[Made](), set[str]()
    for entry in reversed([*last.known_to(seat).past(world)]):
        if not isinstance(entry, Event):
            if len(moves) > FARTHEST:
                return Story(end, lines, moves, goes_on=True)
            moves.append(Made(len(moves), seat_name(entry[0]), entry[1]))
            ending.clear()
            continue
        lines.append((len(moves) - 1, entry.text))
        if moves and not moves[-1].telling:
            moves[-1] = moves[-1]._replace(telling=entry.text)
        if last.outcome and entry.rule == last.outcome.rule:
            ending.add(entry.text)
    return Story(end, lines, moves, ending)


def blanked(text: str) -> str:
    return _NUMBERS.sub("…", text)


@lru_cache(maxsize=4096)
def shape(text: str) -> str:
    """The same for lines that differ only in their numbers, and in the plurals that those bring."""
    bare = blanked(text)
    return text if bare == text else _PLURALS.sub("", bare)


def _plainly(name: str, move: Move) -> str:
    return f"{name}: {move}"


def told_alike(*games: Sequence[Story]) -> list[list[Story]]:
    """A move that the log words in several ways, as "leads" and "plays", gets one plain line."""
    ways: dict[str, set[str]] = defaultdict(set)
    bare = set[str]()
    for _, name, move, telling in {m for each in games for story in each for m in story.moves}:
        ways[key := shape(_plainly(name, move))].add(shape(telling))
        if repeats(move, telling, name):
            bare.add(key)
    varied = {key for key in bare if len(ways[key]) > 1}

    def retold(story: Story) -> Story:
        lines = list(story.lines)
        for later, name, move, telling in story.moves:
            if shape(plain := _plainly(name, move)) not in varied:
                continue
            if repeats(move, telling, name):
                lines[lines.index((later, telling))] = later, plain
            else:
                lines.append((later, plain))
        return story._replace(lines=lines)

    return [[*map(retold, each)] for each in games]


def added_numbers(move: Move, text: str) -> set[str]:
    return set(re.findall(r"\d+", text)) - set(re.findall(r"\d+", move))


def repeats(move: Move, text: str, name: str) -> bool:
    """Whether a line only tells that the seat made this move."""
    named = all(str(part) in text for part in move.parts or [move.kind])
    return text == _plainly(name, move) or (
        named
        and name in text
        and len(_SMALL_WORDS.sub("", text).split()) <= len(move.split()) + 2
        and not added_numbers(move, text)
    )
