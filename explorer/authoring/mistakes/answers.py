"""Checking what the author's methods give back, and that each move has a method."""

from collections.abc import Sequence
from typing import Any

from explorer.authoring.mistakes.findings import ONLY_READS, Findings
from explorer.engine import Card, Game, Move
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.marks import declared
from explorer.engine.rules.scores import BadScores, by_seat
from explorer.system.source_lines import SourceLine, modules_of
from explorer.text.wording import quoted


def _asking(position: Machine) -> SourceLine | None:
    """The `def` line of the decision that is waiting."""
    _, moves, _ = position.stack[-1]
    return SourceLine.defining(moves)


class Answers:
    def __init__(self, game: Game[Any], found: Findings) -> None:
        self._game, self._found, self._modules = game, found, modules_of(game)
        self._marks = declared(type(game))

    def decision(self, position: Machine) -> None:
        line = _asking(position)
        try:
            offered: Sequence[object] = position.candidates()
        except (TypeError, AttributeError) as error:
            if not SourceLine.raising(error, self._modules):
                what = 'A decision must return a list of moves, as in return [Move("pass")].'
                self._found.note(what, line)
            raise
        kinds = {}
        for move in offered:
            if not isinstance(move, Move):
                example = 'such as [Move("pass")] or [Move("play", card) for card in hand]'
                self._found.note(f"A decision must return a list of Moves, {example}.", line)
                return
            kinds[move.kind, len(move.parts)] = move
        for move in kinds.values():
            self._offer(position, move, line)
        if list(position.legal()) != list(position.copy().legal()) or any(
            bool(position.copy().judge(move)[1]) == (move in position.legal())
            for move in kinds.values()
        ):
            self._found.note(
                f"Asked twice which moves are legal, the rules disagree. {ONLY_READS}", line
            )
        elif not position.legal():
            self._found.note(
                f"A dead end: the player is to {position.prompt()}, but has no legal move. End "
                "the game before then, or offer a move that is always legal, such as a pass.",
                line,
            )
        try:
            position.prompt()
        except (LookupError, AttributeError, ValueError):
            self._found.note(
                "A prompt can use only {s.field} and {0}, {1} for the ask's values.", line
            )

    def _offer(self, position: Machine, move: Move, line: SourceLine | None) -> None:
        for name, marks in self._marks.items():
            if move.kind in marks.get("forbids", ()):
                rule = getattr(self._game, name)
                self._takes_move(rule, move)
                reason = rule(position.state, position.actor, *move.parts)
                if reason and not isinstance(reason, str):
                    what = "@forbids returns the reason as a sentence, or None if the move is legal"
                    self._found.note(
                        f"{what}. This returned {quoted(reason)}.", SourceLine.defining(rule)
                    )

    def _takes_move(self, method: Any, move: Move) -> None:
        names = ["s", "seat", *map(str, move.parts)]
        self._found.takes(method, ", ".join(names), *names, line=SourceLine.defining(method))

    def effect(self, position: Machine, move: Move) -> None:
        method = getattr(self._game, move.method, None)
        if callable(method) and not hasattr(Game, move.method):
            self._takes_move(method, move)
            return
        parts = "".join(", card" if isinstance(p, Card) else ", value" for p in move.parts[:1])
        parts += "".join(f", value_{n}" for n in range(2, len(move.parts) + 1))
        what = f"Nothing says what the move {str(move)!r} does."
        mend = f"Add a method: def {move.method}(self, s, seat{parts}):"
        if method is not None or hasattr(Game, move.method):
            mend = f"The name {move.method} is taken, so give the move another."
        elif not move.method.isidentifier() or (" " in move.kind and move.kind[-1].isdigit()):
            mend = 'A move is a word and then its parts, as in Move("take", 2).'
        self._found.note(f"{what} {mend}", _asking(position))

    def scores(self, position: Machine) -> None:
        own, players = getattr(position.state, "scores", None), self._game.players
        unread = own is not None and not by_seat(own, players)
        if unread and type(self._game).scores is Game.scores:
            self._found.note(
                f"s.scores is {quoted(own)}, so it is not read as the scores. Make it a list of "
                f"{players} numbers, one a seat, or write a method scores(self, s).",
                SourceLine.defining(self._game.setup),
                silent=True,
            )
        try:
            position.scores()
        except BadScores as error:
            self._found.note(str(error), SourceLine.defining(self._game.scores))
        except TypeError as error:
            if SourceLine.raising(error, self._modules):
                raise
            what = f"scores(self, s) must return a list of {players} numbers, one a seat."
            self._found.note(what, SourceLine.defining(self._game.scores))
