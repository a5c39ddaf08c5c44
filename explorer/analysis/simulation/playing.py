"""Playing seeded games to their ends. This is all that a worker does."""

import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from explorer.analysis.simulation.blame import (
    Culprit,
    culprit_of,
    is_from_the_rules,
    was_trying_a_move,
)
from explorer.analysis.simulation.own_measures import MeasureFailed, Measures, OwnMeasures, Taken
from explorer.bots.asking import IllegalChoice, checked, choice_of
from explorer.bots.lookup import find_bot
from explorer.engine import CHANCE, Bot, Game, Move, Timeline, seat_name
from explorer.engine.play.aims import Aim, aim_of
from explorer.engine.play.play_out import finish, play_out, scripted, seeded
from explorer.engine.play.position import Position
from explorer.engine.play.view import NO_TABLE
from explorer.engine.rules.state import Outcome
from explorer.engine.rules.streams import stream
from explorer.text.arguments import bot_name
from explorer.text.wording import quoted

Bots = str | Bot | Sequence[str | Bot]
Scores = tuple[float, ...]
TRACED = 400  # the first so many games keep their score curves
TRACE_POINTS = 21


@dataclass
class Lineup:
    """A game, and the bot in each seat."""

    game: Game[Any]
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    measures: OwnMeasures | None = None

    @classmethod
    def of(cls, game: Game[Any], bots: Bots) -> "Lineup":
        several = isinstance(bots, Iterable) and not isinstance(bots, str) and not callable(bots)
        given: Any = bots
        seats = list(given) if several else [given] * game.players
        if len(seats) != game.players:
            raise ValueError(
                f"bots is one bot, or one for each of the {game.players} seats, not {len(seats)}."
            )
        aim_of(game)  # which refuses sides that do not fit the seats
        return cls(game, tuple(find_bot(game, bot) for bot in seats), tuple(map(bot_name, seats)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Lineup, (self.game, self.bots, self.names, self.measures)

    def measuring(self, given: Measures | None) -> "Lineup":
        """This lineup, taking the game's own measures and these."""
        return replace(self, measures=OwnMeasures(self.game, given) or None)

    @cached_property
    def aim(self) -> Aim:
        return aim_of(self.game)

    @cached_property
    def opening(self) -> Position:
        """A set-up has no chance in it, so a run makes it once and plays on copies."""
        return self.game.opening()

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
    turns: int = 0
    roles: tuple[str, ...] = ()
    own: Mapping[str, Taken] | None = None


class Fault(NamedTuple):
    """Why a game could not go on after `moves`. Without moves, the step is not known."""

    what: str
    moves: list[Move] | None = None
    traceback: str = ""
    culprit: Culprit | None = None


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
    curve: list[Scores] = []
    deciding: int | None = None
    last, turns = -1, 0

    def choose(position: Position) -> Move | None:
        nonlocal deciding, last, turns
        if stopped():
            return None
        if traced:
            curve.append(position.scores())
        bot = lineup.bots[deciding := position.actor or 0]
        if deciding != last:
            last, turns = deciding, turns + 1
        moves.append(checked(bot, position, choice_of(bot, position, seed)))
        deciding = None
        return moves[-1]

    try:
        finish(play_out(end := lineup.opening.copy(), choose, seeded(seed)))
        if end.outcome is None:
            return None
        curve.append(end.scores())
        rounds, trace = end.round(), _trace(curve) if traced else []
        if len(lineup.bots) == 1:  # the turn never passes
            turns = rounds or len(moves)
        own = lineup.measures.taken(end) if lineup.measures else None
        return Played(
            end.outcome, curve[-1], rounds, moves, trace, turns, lineup.aim.roles(end), own
        )
    except MeasureFailed as error:
        line = culprit_of(error.__cause__, lineup.game)
        return Fault(str(error), moves, traceback.format_exc(), line)
    except (Exception, SystemExit) as error:
        raised, line = f"raised {type(error).__name__}: {error}", culprit_of(error, lineup.game)
        if deciding is None:
            return Fault(f"The rules {raised}", moves[:-1], traceback.format_exc(), line)
        who = f"{seat_name(deciding)}'s bot {lineup.names[deciding]}"
        if isinstance(error, IllegalChoice):
            played = f"played {quoted(error.choice)}, which is illegal: {error.refused}"
            return Fault(f"{who} {played}", moves)
        if is_from_the_rules(error, lineup.game):
            tried = f"In a move that {who} was trying out, the"
            start = tried if was_trying_a_move(error) else "The"
            return Fault(f"{start} rules {raised}", moves, traceback.format_exc(), line)
        if isinstance(error, AttributeError) and error.name == "table":
            raised += f". {NO_TABLE}"
        return Fault(f"{who} {raised}", moves, traceback.format_exc(), line)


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


def meets_chance(game: Game[Any], moves: Iterable[str]) -> bool:
    """Whether any luck comes into the game of these decisions."""
    finish(play_out(position := game.opening(), scripted(moves), draw=scripted([])))
    return position.actor is CHANCE
