"""Watching a bot play itself, and noting what it could see and do at each choice."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.simulation import SimulationError
from explorer.analysis.simulation.playing import Fault, Lineup, game_seed
from explorer.bots.learned.layout import NUMBER, Layout, Numbers, split
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Reading, Row, Tables
from explorer.engine import Card, Move, View
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.streams import stream
from explorer.learning.bot import LearnedBot
from explorer.learning.crew import play_at_most
from explorer.learning.phrases import PRINTED, about_issue, as_part

FEW = 12  # a kind whose moves have no more parts than this in all is told move by move


class Label(NamedTuple):
    """One move, a whole kind of move, or those of a kind that have one word at a `place`."""

    text: str
    kind: str
    place: int | None = None
    word: str | None = None
    part: str = ""  # the place in words, as `as_part` gives it

    def fits(self, move: Move) -> bool:
        if self.place is None:
            return move.kind == self.kind and self.word in (None, move)
        return move.kind == self.kind and word_at(move, self.place) == self.word

    def __str__(self) -> str:
        return self.text


def word_at(move: Move, place: int) -> str | None:
    return str(move.parts[place]) if place < len(move.parts) else None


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
        self.lost = 0  # games that everyone lost
        self._tables = tables = Tables.growing()
        layout = replace(bot.layout, remembers=True)
        self._readers = [Reader(game, seat, layout, tables) for seat in range(game.players)]
        lineup = Lineup(game, (self._noting,) * game.players, (bot.name,) * game.players)
        for number in range(games):
            self.moves.append([])
            seed = game_seed(self.seed, number)
            if isinstance(end := play_at_most(lineup, seed, bot.longest), Fault):
                raise SimulationError(lineup, number, seed, end, None)
            self.lost += bool(end and aim_of(game).is_loss(end.outcome))
        self._names = [list(each) for each in tables]
        zones = (n.removesuffix(" face down") for n in self._names[0] if n.endswith(" face down"))
        self._renamed = {f"{zone} count": f"{zone} seen" for zone in zones}
        if all(_shows_its_size(face, layout) for face in layout.ranks):
            sizes = (n for n in self._names[0] if n.endswith(" size") and "first family" not in n)
            self._renamed |= {name: name.removesuffix(" size") + PRINTED for name in sizes}
        kinds = defaultdict[str, set[Move]](set)
        for move in {move for choice in self.choices for move in choice.legal}:
            kinds[move.kind].add(move)
        self._longest = {
            k: max(sorted(moves), key=lambda m: len(m.parts)) for k, moves in kinds.items()
        }
        self.counts = {kind: len(moves) for kind, moves in kinds.items()}
        self.wide = frozenset(k for k, moves in kinds.items() if sum(map(_bulk, moves)) > FEW)
        self.words = {kind: _places_of_words(kinds[kind]) for kind in self.wide}

    def _noting(self, view: View[Any], rng: Random) -> Move:
        legal, made = view.legal(), self.moves[-1]
        made.append(move := legal[legal.index(self.bot(view, rng))])  # type: ignore[arg-type]
        if len(legal) > 1:
            reading = self._readers[view.seat].read(view, legal)
            self.choices.append(Choice(len(self.moves) - 1, len(made) - 1, legal, move, reading))
        return move

    def label(self, move: Move) -> Label:
        """A move itself or, if its kind has many moves, its kind."""
        if move.kind in self.wide:
            return Label(move.kind, move.kind)
        return Label(str(move), move.kind, word=str(move))

    def part(self, kind: str, place: int) -> str:
        return as_part(self.bot.game, self._longest[kind], place)

    def offers(self) -> dict[Label, list[Choice]]:
        """By label, the choices at which it was one of several on offer, the most made first.

        Where a kind is wide, its words are such labels too, at the choices that made that kind.
        """
        found = defaultdict[Label, list[Choice]](list)
        parts = {(kind, n): self.part(kind, n) for kind in self.words for n in self.words[kind]}
        for choice in self.choices:
            kind, rivals = choice.move.kind, [[*dict.fromkeys(map(self.label, choice.legal))]]
            for place in self.words.get(kind, ()):
                words = dict.fromkeys(word_at(m, place) for m in choice.legal if m.kind == kind)
                part = parts[kind, place]
                start = f"{kind} with" if part else kind
                rivals.append([Label(f"{start} {w}{part}", kind, place, w, part) for w in words])
            for label in (label for labels in rivals if len(labels) > 1 for label in labels):
                found[label].append(choice)
        return dict(sorted(found.items(), key=lambda item: -self.rate(*item)))

    def rate(self, label: Label, choices: list[Choice]) -> float:
        return sum(label.fits(choice.move) for choice in choices) / len(choices)

    def times(self, label: Label) -> int:
        """How often it was played, with or without a choice."""
        return sum(label.fits(move) for game in self.moves for move in game)

    def facts(self, choice: Choice, wanted: Callable[[str], bool]) -> Numbers:
        names = self._renamed
        numbers = self._named(0, choice.reading.position, lambda n: wanted(names.get(n, n)))
        return {names.get(name, name): number for name, number in numbers.items()}

    def at_issue(self, choice: Choice, label: Label, wanted: Callable[[str], bool]) -> Numbers:
        """What is said of the things at issue, for a move that names none."""
        rows = zip(choice.legal, choice.reading.moves, strict=True)
        start, row = f"{label.kind}: ", next(row for move, row in rows if label.fits(move))
        said = self._named(1, row, lambda name: name.startswith(start))
        named = {about_issue(name.removeprefix(start)): n for name, n in said.items()}
        return {name: number for name, number in named.items() if name and wanted(name)}

    def move_facts(self, choice: Choice, wanted: Callable[[str], bool]) -> dict[Move, Numbers]:
        rows = zip(choice.legal, choice.reading.moves, strict=True)
        return {move: self._named(1, row, wanted) for move, row in rows}

    def _named(self, table: int, row: Row, wanted: Callable[[str], bool]) -> Numbers:
        numbers = self._tables[table].numbers(row, self._names[table])
        return {name: number for name, number in numbers.items() if wanted(name)}


def _shows_its_size(face: str, layout: Layout) -> bool:
    """Unlike a jack, whose size is only its place in the pack."""
    number = NUMBER.search(face)
    return number is not None and split(face, layout).size == int(number[0])


def _bulk(move: Move) -> int:
    """Its parts. A card with a number counts twice, as habits are seldom about one such card."""
    return len(move.parts) + bool(move.card and NUMBER.search(move.card.face))


def _places_of_words(moves: set[Move]) -> list[int]:
    """The first part of these moves that is always one of a few words, if there is one."""
    for place in range(min(len(move.parts) for move in moves)):
        parts = {move.parts[place] for move in moves}
        if 1 < len(parts) <= FEW and all(isinstance(part, str | Enum | Card) for part in parts):
            return [place]
    return []
