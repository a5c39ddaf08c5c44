"""Battle Chase's options, and the characters that they hold as text."""

import re
from dataclasses import dataclass
from typing import Any

from explorer import Options, option
from explorer.parsing import entries, plain

FEWEST, MOST = 4, 8
CHARACTERS = """Tuna: 2, 3, 3, 4, 5, 6
Marlin: 0, 0, 1, 6, 7, 8
Salmon: 1, 2, 3, 4, 5, 6
Carp: 3, 3, 4, 4, 4, 4
Eel: 1, 1, 2, 2, 5, 9
Puffer: 0, 2, 3, 4, 5, 5"""
Die = tuple[int, ...]


def read_characters(table: Any) -> dict[str, Die]:
    """Read lines such as `Eel: 1, 1, 2, 2, 5, 9`, or a mapping of the same halves."""
    dice: dict[str, Die] = {}
    for entry in entries(table):
        name, faces = entry.name, entry.words
        if not 1 <= len(name) <= 24:
            raise entry.refused(
                "write a name of up to 24 letters, a colon and a die: `Eel: 1, 2, 9`."
            )
        if plain(name) in map(plain, dice):
            raise entry.refused(f"the name {name} is taken.")
        if not 1 <= len(faces) <= 20 or not all(re.fullmatch(r"1?[0-9]|20", f) for f in faces):
            raise entry.refused("a die has 1 to 20 faces, each a whole number from 0 to 20.")
        dice[name] = tuple(map(int, faces))
    if not FEWEST <= len(dice) <= MOST:
        raise ValueError(f"a race has {FEWEST} to {MOST} characters, not {len(dice)}.")
    if all(0 in die for die in dice.values()):
        raise ValueError("every die has a 0, so the race might never end. Give one die none.")
    return dice


def _tidy(table: Any) -> str:
    dice = read_characters(table).items()
    return "\n".join(f"{name}: {', '.join(map(str, die))}" for name, die in dice)


@dataclass(frozen=True)
class ChaseOptions(Options):
    players: int = option(3, "How many bet.", 2, 8)
    goal: int = option(20, "Squares from the start to the goal.", 1, 40)
    characters: str = option(
        CHARACTERS,
        "The characters in turn order, one a line, each with the faces of its die.",
        read=_tidy,
        ruling="The source has no characters or dice. These are ours.",
    )
