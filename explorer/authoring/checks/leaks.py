"""Putting a leak into words: what gave a hidden card away, and how to stop it."""

from itertools import zip_longest

from explorer.analysis.what_if.replay import moves_to
from explorer.authoring.checks.faults import Fault, at
from explorer.authoring.mistakes.audit import Audit
from explorer.engine import Timeline, seat_name
from explorer.engine.narration.events import Event, narrate
from explorer.engine.play.node import Node
from explorer.system.source_lines import SourceLine
from explorer.text.wording import quoted

SAID = (
    "Give s.say what the table's verb returned, as card=s.table.deal(...), so that it can be "
    "hidden. A face, a Card or an f-string is told to everyone."
)
MOVED = "Everyone is told each move. If it names a hidden card, make it with secret=True."
RULES = (
    "Moves and refusals may depend only on cards that the player sees. Does its hand have "
    "seen_by=seat, and does a rule read another hand or the deck?"
)
NAMING = ("log", "public state")
ADVICE = {
    "cards": "Move cards only with the table's verbs, such as s.table.move.",
    "public state": "Everyone can read the fields of s. Keep a secret as a card on the table, or "
    "in a field whose name starts with _.",
    "scores": "Scores are public. Count hidden cards only after s.table.reveal.",
    "turn": "Everyone sees who is asked. Ask all who might have a choice, or reveal the cards.",
    "ending": "Everyone sees how the game ends. Reveal the cards that decide it.",
    "moves": RULES,
    "refusals": RULES,
    "board": "Draw only from the view, and keep nothing on self.",
    "bots' moves": "A bot may use only its view and its rng.",
}


class NamedCard(Fault):
    """A leak by the log or a field. The odds would follow it, which can take minutes."""


def leak(name: str, real: object, other: object, who: int, game: Timeline, node: Node) -> Fault:
    """The fault when a viewer gets `real` as its `name`, and `other` with other hidden cards."""
    real, other = first_difference(real, other, inside=name == "log")
    advice, line = ADVICE.get(name, ""), None
    if name == "log":
        told = isinstance(real, Event)
        advice, line = (SAID, _line_saying(str(real), who, node)) if told else (MOVED, None)
    shown = (
        "."
        if name in ("board", "tree")
        else f": {in_words(real, name)} would be {in_words(other, name)}"
    )
    return (NamedCard if name in NAMING else Fault)(
        f"A leak: changing cards that {seat_name(who)} never saw changes what it gets as its "
        f"{name}{shown}\n{advice}".strip(),
        at(game, node),
        line,
    )


def in_words(told: object, name: str) -> str:
    return quoted(str(told or "nothing") if name == "log" else told)


def first_difference(real: object, other: object, *, inside: bool) -> tuple[object, object]:
    if real == other:
        return real, other
    if isinstance(real, dict) and isinstance(other, dict):
        key = next(key for key in (*real, *other) if real.get(key, ...) != other.get(key, ...))
        return {key: real.get(key)}, {key: other.get(key)}
    if inside and isinstance(real, list) and isinstance(other, list):
        a, b = next((a, b) for a, b in zip_longest(real[::-1], other[::-1]) if a != b)
        return a[1] if isinstance(a, tuple) else a, b[1] if isinstance(b, tuple) else b
    if isinstance(real, tuple) and isinstance(other, tuple) and isinstance(real[0], list):
        return next((a, b) for a, b in zip(real, other, strict=True) if a != b)
    return real, other


def _line_saying(text: str, viewer: int, node: Node) -> SourceLine | None:
    said = Audit(node.position.game, moves_to(node)).calls.said[::-1]
    return next((s.line for s in said if narrate(s.template, s.values, viewer) == text), None)
