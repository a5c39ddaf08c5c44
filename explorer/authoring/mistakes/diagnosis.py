"""Turning an exception in a game's rules into its author's line and a plain explanation."""

from collections.abc import Sequence
from traceback import walk_tb
from typing import Any

from explorer.analysis.what_if.replay import moves_to
from explorer.authoring.mistakes.audit import Audit
from explorer.authoring.mistakes.findings import Mistake
from explorer.authoring.mistakes.hints import hint
from explorer.engine import Game, IllegalMove, Move, Timeline
from explorer.engine.narration.events import narrate
from explorer.engine.play.node import Node
from explorer.engine.rules.machine import Machine, NothingQueued
from explorer.system.source_lines import SourceLine, modules_of
from explorer.text.wording import UnknownName


def line_behind(error: BaseException) -> tuple[Game[Any], list[Move]] | None:
    """The game, and the moves up to the one that raised, if a timeline was making a move."""
    found = None
    for frame, _ in walk_tb(error.__traceback__):
        if frame.f_code is Timeline._drawn.__code__:  # the draw itself may be what raised
            node = frame.f_locals["node"]
            found = node.position.game, moves_to(node)
        if frame.f_code is Node.after.__code__:
            node = frame.f_locals["self"]
            return node.position.game, [*moves_to(node), frame.f_locals["move"]]
        if frame.f_code is Machine.__init__.__code__:
            return frame.f_locals["game"], []
    return found


def explained(error: Exception, game: Game[Any], moves: Sequence[Move]) -> Mistake:
    """Why `error` came of these moves, found by making them again under an audit."""
    line = SourceLine.raising(error, modules_of(game))
    audit = Audit(game, moves)
    for made, mistake in audit.found:
        if not mistake.silent and (line in (None, mistake.line) or made == len(moves)):
            return mistake
    if line is None and audit.error:
        named = (
            audit.calls.shuffles.get(str(error.name)) if isinstance(error, UnknownName) else None
        )
        line = named or audit.calls.last_step
    if isinstance(error, NothingQueued):
        what = "After this method nothing is left to happen, yet the game has not ended."
        mend = "On every path through it, call s.ask, s.then or s.end."
        return Mistake(f"{what} {mend}", line)
    what = f"{type(error).__name__}: {str(error)[:500]}"
    if advice := hint(error):
        what += f" {advice}" if what.endswith((".", "?")) else f". {advice}"
    return Mistake(what, line)


def diagnosis(error: Exception, timeline: Timeline) -> Mistake | None:
    """The author's mistake behind an error met on a timeline, or None if it is not theirs."""
    if isinstance(error, IllegalMove):
        return None
    game, moves = (playing := line_behind(error)) or (timeline.game, moves_to(timeline.node))
    telling = any(frame.f_code is narrate.__code__ for frame, _ in walk_tb(error.__traceback__))
    theirs = playing or telling or SourceLine.raising(error, modules_of(game))
    if not theirs and isinstance(error, ValueError | OSError):
        return None
    mistake = explained(error, game, moves)
    return mistake if mistake.line else None
