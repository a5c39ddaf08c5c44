"""A compact store of played games, so that 100,000 fit in little memory."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from explorer.analysis.simulation.playing import Lineup, Played, Scores
from explorer.engine.state import Outcome


class Entry(NamedTuple):
    outcome: Outcome
    scores: Scores
    length: int
    rounds: int | None
    moves: bytes  # UTF-8, a character a move: mostly one byte each


class Ledger:
    """One lineup's games by number. Games are added and never changed."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.entries: dict[int, Entry] = {}
        self.traces: dict[int, list[Scores]] = {}
        self._codes: dict[str, str] = {}
        self._shared: dict[Hashable, Any] = {}

    def add(self, number: int, game: Played) -> None:
        codes, shared = self._codes, self._shared
        moves = [codes.get(m) or codes.setdefault(str(m), chr(len(codes))) for m in game.moves]
        if game.trace:
            self.traces[number] = game.trace
        self.entries[number] = Entry(
            shared.setdefault(game.outcome, game.outcome),
            game.scores,
            len(moves),
            game.rounds,
            "".join(moves).encode("utf-8", "surrogatepass"),
        )

    def moves(self, number: int) -> list[str]:
        names = list(self._codes)
        text = self.entries[number].moves.decode("utf-8", "surrogatepass")
        return [names[ord(code)] for code in text]
