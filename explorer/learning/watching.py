"""Watching a bot play itself, and noting what it could see and do at each choice."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import Enum
from itertools import permutations
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.simulation import SimulationError
from explorer.analysis.simulation.playing import Fault, Lineup, game_seed
from explorer.bots.learned.layout import NUMBER, Layout, Numbers, split
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Reading, Row, Tables
from explorer.bots.learned.seating import Seating, seating_of
from explorer.bots.learned.spots import OWNERS
from explorer.engine import Card, Move, View
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.streams import stream
from explorer.learning.board_measures import BoardMeasures
from explorer.learning.bot import LearnedBot
from explorer.learning.crew import play_at_most
from explorer.learning.phrases import LAST_CARD, PRINTED, about_issue, as_part
from explorer.text.members import members

FEW = 12  # a kind whose moves have no more parts than this in all is told move by move
AT_A_PLACE = re.compile(r"(\w+) (\d+)( .*|)")
BY_A_PART = re.compile(r"(.*)/(\d+): (\w+)(?: \*|\[\])")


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
    seat: int
    last_cards: tuple[tuple[str, str], ...] = ()  # of each shared zone that lies face up


class Owners:
    """Finds whose each place of a list or a tuple is, where the bot reads it by its number.

    Either its object always has the same owner, or there is a place for each seat, which
    mostly that seat's moves change.
    """

    def __init__(self, layout: Layout, players: int) -> None:
        self._names, self._players = layout.fixed - layout.dice, players
        self._stated = defaultdict[str, set[tuple[Any, ...]]](set)
        self._changes = Counter[tuple[str, int, int]]()  # by field, mover and place
        self._last: tuple[int, int, dict[str, list[str]]] = -1, 0, {}

    def note(self, game: int, seat: int, fields: Mapping[str, Any]) -> None:
        rows = {n: fields[n] for n in self._names if isinstance(fields.get(n), list | tuple)}
        for name, row in rows.items():
            self._stated[name].add(tuple(map(self._owner, row)))
        now = {name: [*map(repr, row)] for name, row in rows.items() if len(row) == self._players}
        last_game, mover, before = self._last
        for name in now.keys() & before.keys() if game == last_game else ():
            changed = (n for n in range(self._players) if now[name][n] != before[name][n])
            self._changes.update((name, mover, place) for place in changed)
        self._last = game, seat, now

    def _owner(self, item: Any) -> int | None:
        own = item if isinstance(item, dict) else members(item) or {}
        seats = map(own.get, OWNERS)
        return next((n for n in seats if type(n) is int and 0 <= n < self._players), None)

    def found(self) -> dict[str, tuple[int, ...]]:
        """By field, the seat of each place."""
        found, seats = {}, tuple(range(self._players))
        for name, (owners, *others) in self._stated.items() if len(seats) > 1 else ():
            if not others and None not in owners:
                found[name] = owners
            elif all(
                self._changes[name, seat, seat] > 2 * self._changes[name, seat, other]
                for seat, other in permutations(seats, 2)
            ):
                found[name] = seats
        return found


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
        self._owners = Owners(layout, game.players)
        lineup = Lineup(game, (self._noting,) * game.players, (bot.name,) * game.players)
        for number in range(games):
            self.moves.append([])
            seed = game_seed(self.seed, number)
            if isinstance(end := play_at_most(lineup, seed, bot.longest), Fault):
                raise SimulationError(lineup, number, seed, end, None)
            self.lost += bool(end and aim_of(game).is_loss(end.outcome))
        self._names, self._owned = [list(each) for each in tables], self._owners.found()
        zones = (n.removesuffix(" face down") for n in self._names[0] if n.endswith(" face down"))
        self._renamed = {f"{zone} count": f"{zone} seen" for zone in zones}
        if all(_shows_its_size(face, layout) for face in layout.ranks):
            sizes = (n for n in self._names[0] if n.endswith(" size") and "first family" not in n)
            self._renamed |= {name: name.removesuffix(" size") + PRINTED for name in sizes}
        self._as_told = [self._told(seating_of(game, seat, layout)) for seat in range(game.players)]
        kinds = defaultdict[str, set[Move]](set)
        for move in {move for choice in self.choices for move in choice.legal}:
            kinds[move.kind].add(move)
        self._longest = {
            k: max(sorted(moves), key=lambda m: len(m.parts)) for k, moves in kinds.items()
        }
        self.counts = {kind: len(moves) for kind, moves in kinds.items()}
        self.wide = frozenset(k for k, moves in kinds.items() if sum(map(_bulk, moves)) > FEW)
        self._misread = {name for name in self._names[1] if self._is_misread(name, kinds)}
        self.board = BoardMeasures(layout, [(c.seat, c.legal) for c in self.choices])
        self.words = {kind: _places_of_words(kinds[kind]) for kind in self.wide}

    def _noting(self, view: View[Any], rng: Random) -> Move:
        legal, made = view.legal(), self.moves[-1]
        made.append(move := legal[legal.index(self.bot(view, rng))])  # type: ignore[arg-type]
        self._owners.note(game := len(self.moves) - 1, view.seat, view._fields())
        if len(legal) > 1:
            reading = self._readers[view.seat].read(view, legal)
            step, lasts = len(made) - 1, _last_cards(view)
            self.choices.append(Choice(game, step, legal, move, reading, view.seat, lasts))
        return move

    def _told(self, seating: Seating) -> dict[str, str]:
        """Each fact's name for a seat: "sleds 2 at" may be "sleds (own) 0 at", its own first."""
        told = {}
        for fact in self._names[0]:
            name = self._renamed.get(fact, fact)
            found = AT_A_PLACE.fullmatch(name)
            if found and int(found[2]) < len(owners := self._owned.get(found[1], ())):
                field, place, rest = found[1], int(found[2]), found[3]
                if rest == " in all":  # it may have the owner's number in it
                    continue
                owner = owners[place]
                which = f" {owners[:place].count(owner)}" * (owners.count(owner) > 1)
                name = f"{field} {seating.whose(owner, seating.players)}{which}{rest}"
            told[fact] = name
        return told

    def _is_misread(self, fact: str, kinds: Mapping[str, set[Move]]) -> bool:
        """Whether it takes a number for a place among everyone's pieces, which it can't be."""
        found = BY_A_PART.match(fact)
        if not found or found[3] not in self._owned:
            return False
        named = {word_at(move, int(found[2])) for move in kinds.get(found[1], ())}
        return len(named - {None}) < len(self._owned[found[3]])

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
        names = self._as_told[choice.seat]
        numbers = self._named(0, choice.reading.position, lambda n: n in names and wanted(names[n]))
        return {names[name]: number for name, number in numbers.items()}

    def at_issue(self, choice: Choice, label: Label, wanted: Callable[[str], bool]) -> Numbers:
        """What is said of the things at issue, for a move that names none."""
        rows = zip(choice.legal, choice.reading.moves, strict=True)
        start, row = f"{label.kind}: ", next(row for move, row in rows if label.fits(move))
        said = self._named(1, row, lambda name: name.startswith(start))
        named = {about_issue(name.removeprefix(start)): n for name, n in said.items()}
        return {name: number for name, number in named.items() if name and wanted(name)}

    def move_facts(self, choice: Choice, wanted: Callable[[str], bool]) -> dict[Move, Numbers]:
        found = {}
        for move, row in zip(choice.legal, choice.reading.moves, strict=True):
            facts = self._named(1, row, lambda name: wanted(name) and name not in self._misread)
            for place, part in enumerate(move.parts):
                for zone, face in choice.last_cards if isinstance(part, Card) else ():
                    if part.face == face:
                        facts[f"{move.kind}/{place}: {zone}{LAST_CARD}"] = 1
            found[move] = self.board.retold(move, choice.seat, facts)
        return found

    def _named(self, table: int, row: Row, wanted: Callable[[str], bool]) -> Numbers:
        numbers = self._tables[table].numbers(row, self._names[table])
        return {name: number for name, number in numbers.items() if wanted(name)}


def _last_cards(view: View[Any]) -> tuple[tuple[str, str], ...]:
    """A zone with a number in its name is mostly a seat's, and so differs from seat to seat."""
    zones = ((zone, cards) for zone, cards, count in view._zones_in_sight() if len(cards) == count)
    return tuple((zone, str(cards[-1])) for zone, cards in zones if not NUMBER.search(zone))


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
