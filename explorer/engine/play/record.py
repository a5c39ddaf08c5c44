"""Writing a timeline as a record. `docs/records.md` describes the format."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from explorer.engine.play.node import Node
from explorer.engine.play.results import result_of
from explorer.engine.rules.settings import stored

if TYPE_CHECKING:
    from explorer.engine.play.timeline import Timeline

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
    refused = [[step, *pair] for node, step in number.items() for pair in node.refused]
    head = {
        "format": FORMAT,
        "game": game.id,
        "version": game.version,
        "options": stored(game.options),
        "seed": timeline.seed,
        "chance": timeline.chance,
        **({"seats": timeline.seats} if timeline.seats else {}),
        "cursor": number[timeline.node],
        "forward": [number[n.last] for n in number if n.last and n.last is not n.children[-1]],
        "notes": notes,
        **({"refused": refused} if refused else {}),
        "results": [[at, *result_of(n.position)] for n, at in number.items() if not n.children],
    }
    dump = json.JSONEncoder(ensure_ascii=False).encode
    fields = "".join(f' "{name}": {dump(value)},\n' for name, value in head.items())
    rows = ",\n".join(f"  {dump(step)}" for step in steps)
    # A lone surrogate can't be written as UTF-8, but JSON can hold its escape.
    text = f'{{\n{fields} "steps": [\n{rows}\n ]\n}}\n'.encode(errors="backslashreplace")
    if len(text) > MAX_BYTES:
        raise ValueError(f"A record holds at most {MAX_BYTES // 2**20} MB, and this is larger.")
    return text.decode()
