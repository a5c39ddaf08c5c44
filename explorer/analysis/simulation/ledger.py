"""A compact store of played games, so that 100,000 fit in little memory."""

from collections.abc import Mapping
from typing import NamedTuple

from explorer.analysis.simulation.own_measures import Taken
from explorer.analysis.simulation.playing import Lineup, Played, Scores
from explorer.engine.rules.state import Outcome


class Entry(NamedTuple):
    outcome: Outcome
    scores: Scores
    length: int
    rounds: int | None
    moves: str  # a character a move: one byte each, or two past 256 moves
    turns: int
    roles: tuple[str, ...]
    own: Mapping[str, Taken] | None


class _Codes(dict[str, str]):
    """A character for each move, in the order met."""

    def __missing__(self, move: str) -> str:
        return self.setdefault(move, chr(len(self)))


class Ledger:
    """One lineup's games by number. Games are added and never changed."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.entries: dict[int, Entry] = {}
        self.traces: dict[int, list[Scores]] = {}
        self._codes = _Codes()

    def add(self, number: int, game: Played) -> None:
        outcome, scores, rounds, moves, trace, turns, roles, own = game
        if trace:
            self.traces[number] = trace
        coded = "".join(map(self._codes.__getitem__, moves))
        self.entries[number] = Entry(outcome, scores, len(moves), rounds, coded, turns, roles, own)

    def moves(self, number: int) -> list[str]:
        names = list(map(str, self._codes))
        return [names[ord(code)] for code in self.entries[number].moves]
