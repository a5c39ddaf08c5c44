"""Watching a bot play itself, and noting what it could see and do at each choice."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.simulation import SimulationError
from explorer.analysis.simulation.playing import Fault, Lineup, game_seed
from explorer.bots.learned.layout import Numbers
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Reading, Row, Tables
from explorer.engine import Move, View
from explorer.engine.rules.streams import stream
from explorer.learning.bot import LearnedBot
from explorer.learning.crew import play_at_most

FEW = 12  # a kind with no more moves than this is told move by move


class Choice(NamedTuple):
    game: int
    step: int
    legal: list[Move]
    move: Move
    reading: Reading


class Watch:
    """`choices` has each decision that offered more than one move."""

    def __init__(self, bot: LearnedBot, games: int, purpose: str) -> None:
        game, self.bot, self.games = bot.game, bot, games
        self.seed = stream(bot.seed, "learning", purpose).getrandbits(31)
        self.choices: list[Choice] = []
        self.moves: list[list[Move]] = []
        self._tables = tables = Tables.growing()
        layout = replace(bot.layout, remembers=True)
        self._readers = [Reader(game, seat, layout, tables) for seat in range(game.players)]
        lineup = Lineup(game, (self._noting,) * game.players, (bot.name,) * game.players)
        for number in range(games):
            self.moves.append([])
            seed = game_seed(self.seed, number)
            if isinstance(fault := play_at_most(lineup, seed, bot.longest), Fault):
                raise SimulationError(lineup, number, seed, fault, None)
        self._names = [list(each) for each in tables]
        kinds = defaultdict[str, set[Move]](set)
        for move in {move for choice in self.choices for move in choice.legal}:
            kinds[move.kind].add(move)
        self.wide = frozenset(kind for kind, moves in kinds.items() if len(moves) > FEW)

    def _noting(self, view: View[Any], rng: Random) -> Move:
        legal, made = view.legal(), self.moves[-1]
        made.append(move := legal[legal.index(self.bot(view, rng))])  # type: ignore[arg-type]
        if len(legal) > 1:
            reading = self._readers[view.seat].read(view, legal)
            self.choices.append(Choice(len(self.moves) - 1, len(made) - 1, legal, move, reading))
        return move

    def label(self, move: Move) -> str:
        return label_of(move, self.wide)

    def offers(self) -> dict[str, list[Choice]]:
        """By label, the choices at which it was one of several on offer, the most made first."""
        found = defaultdict[str, list[Choice]](list)
        for choice in self.choices:
            labels = dict.fromkeys(map(self.label, choice.legal))
            for label in labels if len(labels) > 1 else ():
                found[label].append(choice)
        return dict(sorted(found.items(), key=lambda item: -self.rate(*item)))

    def rate(self, label: str, choices: list[Choice]) -> float:
        return sum(self.label(choice.move) == label for choice in choices) / len(choices)

    def facts(self, choice: Choice, wanted: Callable[[str], bool]) -> Numbers:
        return self._named(0, choice.reading.position, wanted)

    def move_facts(self, choice: Choice, wanted: Callable[[str], bool]) -> dict[Move, Numbers]:
        rows = zip(choice.legal, choice.reading.moves, strict=True)
        return {move: self._named(1, row, wanted) for move, row in rows}

    def _named(self, table: int, row: Row, wanted: Callable[[str], bool]) -> Numbers:
        numbers = self._tables[table].numbers(row, self._names[table])
        return {name: number for name, number in numbers.items() if wanted(name)}


def label_of(move: Move, wide: frozenset[str]) -> str:
    """A move's text or, if its kind has many moves, its kind."""
    return move.kind if move.kind in wide else str(move)
