"""The games that most parts read: the bots' own, and some of aimless play to reach odd corners."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property, partial
from statistics import fmean
from typing import Any, NamedTuple

from explorer.analysis.simulation import Simulation
from explorer.analysis.simulation.ledger import Ledger
from explorer.analysis.simulation.playing import Lineup, Played, game_seed
from explorer.analysis.what_if.variants import with_options
from explorer.bots.aimless import wanderer
from explorer.bots.lookup import bots_of
from explorer.bots.search.thinking import HORIZON, PILOTS, Search
from explorer.design.bench import GAMES, MARGIN, Bench, Stopped, attempt
from explorer.design.handicaps import FEW_MOVES, RandomStart, Way
from explorer.design.results import Exhibit
from explorer.design.watching import CHANGES, CHOICES, EVENTS, Notes, watch
from explorer.engine import Bot, Game
from explorer.engine.play.aims import Aim
from explorer.text.wording import counted

PILOT = 12  # games, to learn how long one is
LONGEST = 10_000  # decisions, after which a game is stopped
MOST_GAMES = 4000
# Decisions to spend: on short games beyond the usual number, on long games at most, on watching.
SHORT_WORK, LONG_WORK, WATCH_WORK, WANDER_WORK = 100_000, 1_000_000, 40_000, 20_000
STARTS, START_IN = 2, 8  # a seat's random moves at most, and its decisions for each of those
WANDERER = "a random kind of move"


class Seen(NamedTuple):
    game: Played
    fault: str
    notes: Notes | None


def limited(game: Game[Any], decisions: int) -> Game[Any]:
    """The game with another turn limit."""
    if decisions == game.options.turn_limit:
        return game
    return with_options(game, turn_limit=decisions)


def _seen(lineup: Lineup, watched: int, depth: int, seed: int, unit: int, stop: Stopped) -> Seen:
    game, fault = attempt(lineup, seed, stop)
    notes = None
    if watched and not fault and unit < MOST_GAMES:
        notes = watch(lineup.game, seed, game.moves, depth if unit < watched else EVENTS)
    return Seen(game._replace(moves=list(map(str, game.moves))), fault, notes)  # type: ignore[arg-type]


class Sample:
    """Some games of one lineup. By number, `skimmed` has their scores and events, and `notes`
    those of them whose legal moves were watched too."""

    def __init__(
        self, bench: Bench, lineup: Lineup, games: int, watched: int, depth: int = CHOICES
    ) -> None:
        self.lineup, self.seed, ledger = lineup, bench.seed, Ledger(lineup)
        seen = bench.run(partial(_seen, lineup, watched, depth), games)
        for number, each in enumerate(seen):
            ledger.add(number, each.game)
        self.run = Simulation(ledger, range(games), bench.seed, games, MARGIN)
        self.entries = [ledger.entries[number] for number in range(games)]
        self.faults = {number: each.fault for number, each in enumerate(seen) if each.fault}
        self.skimmed = {number: each.notes for number, each in enumerate(seen) if each.notes}
        self.notes = {number: notes for number, notes in self.skimmed.items() if number < watched}
        self.unfinished = [n for n, entry in enumerate(self.entries) if not entry.outcome.finished]

    def exhibit(self, number: int, caption: str, step: int | None = None) -> Exhibit:
        """A game, by default at its end."""
        moves = self.run.ledger.moves(number)
        at = len(moves) if step is None else step
        return Exhibit(self.lineup, game_seed(self.seed, number), moves, at, caption)

    def first(self, fits: Callable[[Any], object]) -> int:
        """The number of the first game whose outcome fits, or else 0."""
        return next((n for n, entry in enumerate(self.entries) if fits(entry.outcome)), 0)


class Survey:
    """Each sample is played when a part first asks for it."""

    def __init__(
        self, bench: Bench, game: Game[Any], bots: str | Bot | None, games: int | None = None
    ) -> None:
        self._games = games or bench.games  # in the main sample
        self.bench, self.original, self._chosen = bench, game, bots is not None
        self.game = limited(game, min(game.options.turn_limit, LONGEST))
        self._lineup = Lineup.of(self.game, next(iter(bots_of(game))) if bots is None else bots)
        self.bot, self.bot_name = self._lineup.bots[0], self._lineup.names[0]
        self.random_start = 0  # decisions. It is known once any games have been played.

    @property
    def solved(self) -> bool:
        """Whether the bot plays from a table of best play."""
        from explorer.learning.bot import SOLVED

        return getattr(self.bot, "status", None) == SOLVED

    @cached_property
    def _pilot(self) -> Sample:
        """Rivals who repeat one game get random starts, unless they have solved it."""
        pilot = Sample(self.bench, self._lineup, min(PILOT, self._games or PILOT), 0)
        run, players = pilot.run, self.game.players
        if run.repeats and not run.aim.cooperative and not self.solved:
            self.random_start = players * min(STARTS, int(run.length().value / players / START_IN))
        return pilot

    def varied(self, bot: Bot) -> Bot:
        return RandomStart(bot, self.random_start) if self._pilot and self.random_start else bot

    def _varying(self, lineup: Lineup) -> Lineup:
        bots = tuple(map(self.varied, lineup.bots))
        after = f" after {counted(self.random_start, 'random move')}" * bool(self.random_start)
        return replace(lineup, bots=bots, names=tuple(name + after for name in lineup.names))

    @cached_property
    def lineup(self) -> Lineup:
        return self._varying(self._lineup)

    @cached_property
    def main(self) -> Sample:
        bench, pilot = self.bench, self._pilot
        length = max(1.0, pilot.run.length().value)
        games = self._games or round(min(MOST_GAMES, max(GAMES, SHORT_WORK / length)))
        if len(pilot.unfinished) == pilot.run.games:  # more of the same would tell no more
            games = min(games, max(2 * PILOT, round(SHORT_WORK / length)))
        elif not self._games:
            games = min(games, round(LONG_WORK / length))
        return Sample(bench, self.lineup, games, bench.size(length, WATCH_WORK, PILOT, MOST_GAMES))

    @cached_property
    def wandering(self) -> Sample:
        limit = min(self.game.options.turn_limit, max(300, round(3 * self.length)))
        lineup = Lineup.of(limited(self.game, limit), wanderer)
        lineup = replace(lineup, names=(WANDERER,) * self.game.players)
        games = self.bench.size(self.length, WANDER_WORK, PILOT, 500)
        return Sample(self.bench, lineup, games, games, CHANGES)

    @property
    def aim(self) -> Aim:
        """The same for every part, whatever turn limit its games have."""
        return self.main.run.aim

    @cached_property
    def length(self) -> float:
        return max(1.0, self.main.run.length().value)

    @property
    def stuck(self) -> bool:
        """Whether too few games end to say anything of winning."""
        return 2 * len(self.main.unfinished) > self.main.run.games or not self.main.notes

    def basis(self, numbers: Collection[int] | None = None) -> str:
        main = self.main
        numbers = range(main.run.games) if numbers is None else numbers
        unfinished = sum(number in numbers for number in main.unfinished)
        return self.bench.basis(f"{len(numbers):,} games", self.lineup.named, unfinished)

    @cached_property
    def all_notes(self) -> list[tuple[Sample, int, Notes]]:
        samples = (self.main, self.wandering)
        return [(sample, n, notes) for sample in samples for n, notes in sample.notes.items()]

    @cached_property
    def ways(self) -> list[Way]:
        """What there is to choose: kinds of move, or the few moves of a kind with no rival."""
        rivalled = {kind for _, _, notes in self.all_notes for kind in notes.rivalled}
        alone: dict[str, set[str]] = {}
        for _, _, notes in self.all_notes:
            for kind in notes.alone.keys() - rivalled:
                alone.setdefault(kind, set()).update(notes.alone[kind])
        few = [Way(k, m) for k, moves in alone.items() if len(moves) <= FEW_MOVES for m in moves]
        return sorted([*map(Way, rivalled), *few])

    @cached_property
    def untried(self) -> list[str]:
        """Kinds with no rival, and too many moves to try one by one."""
        alone = {kind for _, _, notes in self.all_notes for kind in notes.alone}
        return sorted(alone - {way.kind for way in self.ways})

    @cached_property
    def choices(self) -> float:
        """Decisions a game that are not forced."""
        return fmean(notes.decisions - notes.forced for notes in self.main.notes.values())

    def cost(self, bots: Sequence[Bot]) -> float:
        """About how many decisions a game takes, counting those that a search imagines."""
        tries = fmean((b.iterations or 200) + PILOTS if isinstance(b, Search) else 0 for b in bots)
        return self.length + self.choices * tries * (min(HORIZON, self.length / 2) + 5)

    @cached_property
    def bounded(self) -> Game[Any]:
        """The game for other bots, which may dawdle: it stops far past any length yet seen."""
        longest = max(entry.length for entry in self.main.entries)
        return limited(self.game, min(self.game.options.turn_limit, max(300, 4 * longest)))

    def thinkers(self) -> list[Lineup]:
        """The bot that was asked for or learned, or else each of the game's own."""
        game = self.bounded
        if not self._chosen and game.bots():
            return [self._varying(Lineup.of(game, name)) for name in game.bots()]
        return [replace(self.lineup, game=game)]
