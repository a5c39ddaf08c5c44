"""Playing seeded games to their ends. This is all that a worker does."""

import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

from explorer.analysis.bots import choice_of, find_bot, random_bot
from explorer.engine import Bot, Game, IllegalMove, Move, Timeline, seat_name
from explorer.engine.arguments import bot_name
from explorer.engine.chance import stream
from explorer.engine.position import Position
from explorer.engine.random_bot import lucks
from explorer.engine.state import Outcome
from explorer.engine.stepping import legal_move, settle
from explorer.engine.wording import quoted

Bots = str | Bot | Sequence[str | Bot]
Scores = tuple[float, ...]
TRACED = 400  # the first so many games keep their score curves
TRACE_POINTS = 21
_new = tuple.__new__  # twice as quick as calling a named tuple


@dataclass
class Lineup:
    """A game, and the bot in each seat."""

    game: Game[Any]
    bots: tuple[Bot, ...]
    names: tuple[str, ...]

    @classmethod
    def of(cls, game: Game[Any], bots: Bots) -> "Lineup":
        several = isinstance(bots, Iterable) and not isinstance(bots, str) and not callable(bots)
        given: Any = bots
        seats = list(given) if several else [given] * game.players
        if len(seats) != game.players:
            raise ValueError(
                f"bots is one bot, or one for each of the {game.players} seats, not {len(seats)}."
            )
        return cls(game, tuple(find_bot(game, bot) for bot in seats), tuple(map(bot_name, seats)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Lineup, (self.game, self.bots, self.names)

    @cached_property
    def opening(self) -> Position:
        """A set-up has no chance in it, so a run makes it once and plays on copies."""
        return self.game.opening()

    @cached_property
    def fast_start(self) -> Position | None:
        """The opening for the fast path, which only random bots can take."""
        random = all(bot is random_bot for bot in self.bots)
        return self.opening.hushed(bare=True) if random else None

    @property
    def named(self) -> str:
        """The bots in words."""
        if len(set(self.names)) == 1:
            return self.names[0]
        return ", ".join(f"{seat_name(seat)} {name}" for seat, name in enumerate(self.names))


class Played(NamedTuple):
    """One game that reached its end, or the turn limit."""

    outcome: Outcome
    scores: Scores
    rounds: int | None
    moves: list[Move]
    trace: list[Scores]  # the scores at evenly spaced steps


class Fault(NamedTuple):
    """Why a game could not go on after `moves`. Without moves, the step is not known."""

    what: str
    moves: list[Move] | None = None
    traceback: str = ""


@lru_cache(maxsize=64)
def _first_seed(seed: int) -> int:
    return stream(seed, "game", 0).getrandbits(48)


def game_seed(seed: int, number: int) -> int:
    """The seed of one game of a run, for `game.start`. Every stream hashes it again."""
    return (_first_seed(seed) + number) % 2**48


@lru_cache(maxsize=1024)
def _even_steps(last: int) -> list[int]:
    return [round(i * last / (TRACE_POINTS - 1)) for i in range(TRACE_POINTS)]


def _trace(curve: Sequence[Scores]) -> list[Scores]:
    return [curve[step] for step in _even_steps(len(curve) - 1)]


def play(
    lineup: Lineup, seed: int, traced: bool = False, stopped: Callable[[], bool] = bool
) -> Played | Fault | None:
    """The game that a timeline of this seed and `bot_move` would give. None if it is stopped."""
    moves: list[Move] = []
    curve: list[Scores] | None = [] if traced else None
    try:
        if start := lineup.fast_start:
            dice, luck = partial(stream, seed), lucks(seed, stopped)
            outcome, scores, rounds = start.rush(dice, luck, moves, curve)
    except (Exception, SystemExit):
        start = None  # the full path says where and why, or does what a bare table can't
        with suppress(Exception, SystemExit):
            lineup.fast_start = lineup.opening.hushed()
    if start is None:
        return play_in_full(lineup, seed, traced, stopped)
    if outcome is None:
        return None
    trace = [] if curve is None else _trace([*curve, scores])
    return _new(Played, (outcome, scores, rounds, moves, trace))


def play_in_full(
    lineup: Lineup, seed: int, traced: bool = False, stopped: Callable[[], bool] = bool
) -> Played | Fault | None:
    """`play` with the log and the history that bots may read."""
    moves: list[Move] = []
    curve: list[Scores] = []
    deciding: int | None = None
    choice: Any = None
    answered = False
    try:
        position = lineup.opening.copy()
        while (seat := settle(position, seed)) is not None:
            if stopped():
                return None
            if traced:
                curve.append(position.scores())
            bot, deciding, answered = lineup.bots[seat], seat, False
            choice, answered = choice_of(bot, position, seed), True
            move = choice if bot is random_bot else legal_move(position, choice)
            deciding = None
            position.apply(move)
            moves.append(move)
        curve.append(position.scores())
        rounds = position.round()
    except (Exception, SystemExit) as error:
        who = "The rules"
        if deciding is not None:
            who = f"{seat_name(deciding)}'s bot {lineup.names[deciding]}"
        if isinstance(error, IllegalMove) and answered and deciding is not None:
            return Fault(f"{who} played {quoted(choice)}, which is illegal: {error}", moves)
        return Fault(f"{who} raised {type(error).__name__}: {error}", moves, traceback.format_exc())
    assert position.outcome is not None
    return Played(position.outcome, curve[-1], rounds, moves, _trace(curve) if traced else [])


def play_unit(
    lineups: Sequence[Lineup], seed: int, unit: int, stopped: Callable[[], bool] = bool
) -> Played | Fault | None:
    """Units count through the lineups, seed by seed, so that pairs finish together."""
    number, which = divmod(unit, len(lineups))
    return play(lineups[which], game_seed(seed, number), number < TRACED, stopped)


def replayed(game: Game[Any], seed: int, moves: Iterable[str]) -> Timeline:
    """A timeline of these decisions, with the cursor after the last."""
    timeline = game.start(seed)
    for move in moves:
        timeline.play(move)
    return timeline
