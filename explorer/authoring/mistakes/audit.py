"""Playing a line again, while looking out for its author's mistakes."""

import sys
from collections.abc import Sequence
from typing import Any

from explorer.authoring.mistakes.answers import Answers
from explorer.authoring.mistakes.calls import Calls
from explorer.authoring.mistakes.findings import Findings
from explorer.engine import CHANCE, Game, Move
from explorer.engine.rules.machine import Machine
from explorer.system.source_lines import modules_of


class Audit:
    """Plays `moves`, chance's included. `found` pairs each mistake with the moves made by then."""

    def __init__(self, game: Game[Any], moves: Sequence[Move]) -> None:
        findings = Findings(modules_of(game), sys._getframe())
        self.found, self.calls = findings.found, Calls(game, findings)
        self.error: Exception | None = None
        try:
            self._play(game, moves, findings)
        except Exception as error:
            self.error = error

    def _play(self, game: Game[Any], moves: Sequence[Move], findings: Findings) -> None:
        answers = Answers(game, findings)
        position = self.calls.watching(game.opening)
        if not isinstance(position, Machine):  # another engine's game
            return
        for move in moves:
            if position.actor is None or (position.actor is CHANCE) != (move.kind == "chance"):
                return  # the game went otherwise this time, which another check will say
            # Judging every move is slow, so a long game's middle is sampled.
            near_an_end = min(position.decisions, len(moves) - findings.made) < 12
            if position.actor is not CHANCE and (near_an_end or findings.made % 7 == 0):
                answers.decision(position)
            findings.made += 1
            if position.actor is not CHANCE:
                answers.effect(position, move)
            self.calls.watching(position.apply, move)
        if position.actor is not None and position.actor is not CHANCE:
            answers.decision(position)
        answers.scores(position)
