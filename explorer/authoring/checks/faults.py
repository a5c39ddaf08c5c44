"""A failed check: what is wrong, how to mend it, and a game that shows it."""

import sys
from contextlib import suppress
from typing import Any, NamedTuple

from explorer.analysis.what_if.replay import moves_to
from explorer.authoring.mistakes.diagnosis import diagnosis, explained, line_behind
from explorer.engine import Game, Move, Timeline
from explorer.engine.play.node import Node
from explorer.system.source_lines import SourceLine
from explorer.text.wording import counted

SHOWN = 12  # moves of an example


class FailingGame(NamedTuple):
    """A seed and the decisions that lead to a fault."""

    game: Game[Any]
    seed: int
    moves: tuple[str, ...]

    @classmethod
    def of(cls, game: Game[Any], seed: int, moves: list[Move]) -> "FailingGame":
        return cls(game, seed, tuple(str(move) for move in moves if move.kind != "chance"))

    def timeline(self) -> Timeline:
        """The game up to the fault, or up to the move that raises."""
        timeline = self.game.start(self.seed)
        with suppress(Exception):
            for move in self.moves:
                timeline.play(move)
        return timeline

    def __str__(self) -> str:
        if not self.moves:
            return f"seed {self.seed}, before the first move"
        shown = ", ".join(["..."] * (len(self.moves) > SHOWN) + [*self.moves[-SHOWN:]])
        return f"seed {self.seed}, {counted(len(self.moves), 'move')}: {shown}"


def at(timeline: Timeline, node: Node | None = None) -> FailingGame:
    return FailingGame.of(timeline.game, timeline.seed, moves_to(node or timeline.node))


class Fault(Exception):
    """A game failed a check. After a `crash`, the other checks would only repeat it."""

    def __init__(
        self,
        what: str,
        example: FailingGame | None = None,
        line: SourceLine | None = None,
        *,
        crash: bool = False,
    ) -> None:
        super().__init__(what)
        self.what, self.example, self.line, self.crash = what, example, line, crash
        maker = sys._getframe(1)
        self._raised_at = maker.f_code, maker.f_lineno

    @property
    def kind(self) -> object:
        """Equal for the same fault in two games: the author's line, or the check's own."""
        return self.line or self._raised_at

    def __str__(self) -> str:
        example = self.example and f"Shortest game found: {self.example}"
        return "\n".join(str(part) for part in (self.what, self.line, example) if part)


def crash(error: Exception, game: Game[Any], seed: int, node: Node | None) -> Fault:
    """The fault for an error that came of the position at `node`, or of a move made there."""
    _, moves = line_behind(error) or (game, moves_to(node) if node else [])
    mistake = explained(error, game, moves)
    return Fault(mistake.what, FailingGame.of(game, seed, moves), mistake.line, crash=True)


def stray(error: Exception, timeline: Timeline) -> Fault:
    """The fault for an error met while a check was trying other deals or moves."""
    if mistake := diagnosis(error, timeline):
        return Fault(mistake.what, None, mistake.line)
    return Fault(f"{type(error).__name__}: {error}")
