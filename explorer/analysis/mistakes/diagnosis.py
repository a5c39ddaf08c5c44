"""Turning an exception in a game's rules into its author's line and a plain explanation."""

import re
from collections.abc import Sequence
from traceback import walk_tb
from typing import Any

from explorer.analysis.mistakes.audit import Audit
from explorer.analysis.mistakes.findings import Mistake
from explorer.analysis.replay import moves_to
from explorer.engine import Game, IllegalMove, Move, State, Timeline
from explorer.engine.blame import Line, modules_of
from explorer.engine.events import narrate
from explorer.engine.machine import Machine
from explorer.engine.node import Node
from explorer.engine.table import Table

HINTS = {
    r"say\(\) missing": 's.say takes a rule\'s id and then the sentence: s.say("turn", "Hello.").',
    r"say\(\) takes": 'Name each value: s.say("turn", "{seat} passes.", seat=seat).',
    r"end\(\) missing": 's.end takes a rule\'s id and then the winners: s.end("goal", [seat]).',
    r"roll\(\) missing": "s.roll(self.rolled, seat) calls rolled(s, seat, number) later.",
    r"'Sight'": "Table verbs return what was seen. Its .card is the first card, and .cards all.",
    r"'Card'": "A card's face is text: use card.face, or int(card.face) for its number.",
    r"unhashable type": "The parts of a Move must be numbers, text, cards or tuples, not lists.",
    r"'str' and 'int'|'int' and 'str'": "If that is a card's face, it is text: use int(card.face).",
    r"'NoneType'": "s.ask and s.roll return nothing: the answer comes later, to another method.",
    r"no card at place|index out of range": "Is a zone or a list empty by now?",
    r"holds no": "Pass the Card itself, not its face, and the zone that it is in.",
    r"steps ran with no decision": "Some steps queue each other for ever, and never ask or end.",
}


def line_behind(error: BaseException) -> tuple[Game[Any], list[Move]] | None:
    """The game, and the moves up to the one that raised, if a timeline was making a move."""
    for frame, _ in walk_tb(error.__traceback__):
        if frame.f_code is Node.after.__code__:
            node = frame.f_locals["self"]
            return node.position.game, [*moves_to(node), frame.f_locals["move"]]
        if frame.f_code is Machine.__init__.__code__:
            return frame.f_locals["game"], []
    return None


def explained(error: Exception, game: Game[Any], moves: Sequence[Move]) -> Mistake:
    """Why `error` came of these moves, found by making them again under an audit."""
    line = Line.raising(error, modules_of(game))
    audit = Audit(game, moves)
    for made, mistake in audit.found:
        if not mistake.silent and (line in (None, mistake.line) or made == len(moves)):
            return mistake
    if line is None and audit.error:
        named = (at for zone, at in audit.calls.shuffles.items() if repr(zone) in str(error))
        line = next(named, audit.calls.last_step)
    if "No step is waiting" in str(error):
        what = "After this method nothing is left to happen, yet the game has not ended."
        mend = "On every path through it, call s.ask, s.then or s.end."
        return Mistake(f"{what} {mend}", line)
    return Mistake(f"{type(error).__name__}: {str(error)[:500]}{_hint(error)}", line)


def _hint(error: Exception) -> str:
    hint = next((hint for sign, hint in HINTS.items() if re.search(sign, str(error))), "")
    *_, (frame, _) = walk_tb(error.__traceback__)
    if isinstance(error, KeyError) and isinstance(table := frame.f_locals.get("self"), Table):
        hint = f"There is no such zone. Those that setup added: {', '.join(table.zones)}."
    elif isinstance(error, AttributeError) and isinstance(error.obj, State):
        fields = ", ".join(vars(error.obj)) or "none"
        hint = f"Give each field its first value in setup. The state's fields are: {fields}."
        if error.name == "table":
            hint = "A view's state has no table. Read view.zones."
        elif hasattr(Table, error.name or ""):
            hint = f"That is the table's: s.table.{error.name}(...)."
    elif isinstance(error, AttributeError) and isinstance(error.obj, Table):
        if hasattr(State, error.name or ""):
            hint = f"That is the state's: s.{error.name}(...)."
    elif isinstance(error, AttributeError) and isinstance(error.obj, Game):
        hint = "Check the spelling. What changes in play belongs on s, not on self."
        if hasattr(error.obj.options, error.name or ""):
            hint = f"That option is self.options.{error.name}."
    return hint and f"{'' if str(error).endswith(('.', '?')) else '.'} {hint}"


def diagnosis(error: Exception, timeline: Timeline) -> Mistake | None:
    """The author's mistake behind an error met on a timeline, or None if it is not theirs."""
    if isinstance(error, IllegalMove):
        return None
    game, moves = (playing := line_behind(error)) or (timeline.game, moves_to(timeline.node))
    telling = any(frame.f_code is narrate.__code__ for frame, _ in walk_tb(error.__traceback__))
    theirs = playing or telling or Line.raising(error, modules_of(game))
    if not theirs and isinstance(error, ValueError | OSError):
        return None
    mistake = explained(error, game, moves)
    return mistake if mistake.line else None
