"""Writing a timeline as a record. `docs/records.md` describes the format."""

import json
import os
import secrets
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.engine.node import Node

if TYPE_CHECKING:
    from explorer.engine.timeline import Timeline

FORMAT = 1
MAX_BYTES = 32 * 2**20
MAX_STEPS = 500_000


def record_text(timeline: "Timeline") -> str:
    """The record as JSON, a step a line."""
    number: dict[Node, int] = {}
    steps: list[list[Any]] = []
    notes: list[dict[str, Any]] = []
    for node in timeline.root.downward():
        number[node] = len(number)
        if node.parent and node.move:
            move = list(node.move.parts) if node.move.kind == "chance" else str(node.move)
            steps.append([number[node.parent], move])
        notes += [{"step": number[node], **asdict(note)} for note in node.notes]
    if len(steps) > MAX_STEPS:
        raise ValueError(f"A record holds at most {MAX_STEPS:,} steps; this has {len(steps):,}.")
    game = timeline.game
    head = {
        "format": FORMAT,
        "game": game.id,
        "version": game.version,
        "options": asdict(game.options),
        "seed": timeline.seed,
        "chance": timeline.chance,
        "cursor": number[timeline.node],
        "forward": [number[n.last] for n in number if n.last and n.last is not n.children[-1]],
        "notes": notes,
    }
    dump = json.JSONEncoder(ensure_ascii=False).encode
    fields = "".join(f' "{name}": {dump(value)},\n' for name, value in head.items())
    rows = ",\n".join(f"  {dump(step)}" for step in steps)
    # A lone surrogate can't be written as UTF-8, but JSON can hold its escape.
    text = f'{{\n{fields} "steps": [\n{rows}\n ]\n}}\n'.encode(errors="backslashreplace")
    if len(text) > MAX_BYTES:
        raise ValueError(f"A record holds at most {MAX_BYTES // 2**20} MB, and this is larger.")
    return text.decode()


def write_record(timeline: "Timeline", path: str | os.PathLike[str]) -> None:
    write_whole(path, record_text(timeline))


def write_whole(path: str | os.PathLike[str], text: str | bytes) -> None:
    """Write a file beside the old one and swap it in, so that a failure loses nothing."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise type(error)(f"Could not save {path}: {error.strerror or error}.") from error
    finally:
        if draft.exists():
            draft.unlink()
