"""Puzzles as JSON. `docs/review.md` describes the format."""

import json
from collections.abc import Sequence
from dataclasses import astuple
from math import isfinite
from typing import Any

from explorer.analysis.statistics.estimates import Estimate
from explorer.coach.reviewing.puzzles import Puzzle
from explorer.engine import CHANCE, Game
from explorer.engine.play.position import legal_move
from explorer.engine.play.record import MAX_BYTES, record_text
from explorer.formats.json_text import parse_json
from explorer.formats.records import FindGame, open_record
from explorer.formats.text import read_text
from explorer.system.autosave import Autosave, saves

FORMAT, KIND = 1, "puzzles"
MOST, LONGEST_TEXT = 200, 5_000


def puzzles_text(puzzles: Sequence[Puzzle]) -> str:
    if len(puzzles) > MOST:
        raise ValueError(f"A file holds at most {MOST} puzzles, not {len(puzzles)}.")
    entries = [
        {
            "move": puzzle.move,
            "better": puzzle.better,
            "loss": astuple(puzzle.loss),
            "text": puzzle.text[:LONGEST_TEXT],
            "record": json.loads(record_text(puzzle.timeline)),
        }
        for puzzle in puzzles
    ]
    rows = ",\n".join(f"  {json.dumps(entry)}" for entry in entries)
    return f'{{"format": {FORMAT}, "{KIND}": [\n{rows}\n]}}\n'


def parse_puzzles(text: str, name: str, find_game: FindGame) -> list[Puzzle]:
    """Whatever is wrong with the text, the error is a ValueError that says what."""
    try:
        entries = _entries(parse_json(text, "It is nested too deeply to be puzzles."))
        return [_puzzle(entry, number, find_game) for number, entry in enumerate(entries, 1)]
    except ValueError as error:
        raise ValueError(f"Could not open {name}. {error}") from None


def _entries(stored: Any) -> list[Any]:
    if not isinstance(stored, dict) or type(stored.get("format")) is not int or KIND not in stored:
        raise ValueError(f'It is not a file of puzzles, which has a "format" number and "{KIND}".')
    if stored["format"] != FORMAT:
        advice = " Upgrade Rule Explorer." * (stored["format"] > FORMAT)
        raise ValueError(f"It is in format {stored['format']}, and not {FORMAT}.{advice}")
    if not isinstance(entries := stored[KIND], list) or len(entries) > MOST:
        raise ValueError(f'Its "{KIND}" are not a list of at most {MOST}.')
    return entries


def _puzzle(entry: Any, number: int, find_game: FindGame) -> Puzzle:
    kinds = {"move": str, "better": str, "loss": list, "text": str, "record": dict}
    for field, kind in kinds.items():
        if not isinstance(entry, dict) or not isinstance(entry.get(field), kind):
            raise ValueError(f'The "{field}" of puzzle {number} is missing or damaged.')
    loss = entry["loss"]
    numbers = all(type(x) in (int, float) and abs(x) < 1e300 and isfinite(x) for x in loss)
    if len(loss) != 4 or not numbers or type(loss[3]) is not int:
        raise ValueError(f'The "loss" of puzzle {number} is not a value, two ends and a count.')
    timeline = open_record(json.dumps(entry["record"]), f"puzzle {number}", find_game)
    if timeline.actor in (None, CHANCE):
        raise ValueError(f"In puzzle {number}, no seat is to move.")
    try:
        move, better = (legal_move(timeline.node.position, entry[k]) for k in ("move", "better"))
    except ValueError as error:
        raise ValueError(f"A move of puzzle {number} is no longer legal: {error}") from None
    return Puzzle(timeline, move, better, Estimate(*loss), entry["text"][:LONGEST_TEXT])


def keep(puzzle: Puzzle) -> None:
    """Add a puzzle to those of its game in the data folder, unless it is there."""
    text, topic = puzzles_text([puzzle]), puzzle.timeline.game.id
    if not any(save.path.read_bytes() == text.encode() for save in saves(KIND, topic)):
        Autosave(KIND, topic).write(text)


def kept(rules: type[Game[Any]]) -> tuple[list[Puzzle], list[str]]:
    """A game's kept puzzles, the newest first, and why any others could not be opened."""
    puzzles, faults = list[Puzzle](), list[str]()
    for save in saves(KIND, rules.id):
        try:
            puzzles += parse_puzzles(
                read_text(save.path, MAX_BYTES), str(save.path), lambda _: rules
            )
        except (OSError, ValueError) as error:
            faults.append(str(error))
    return puzzles, faults
