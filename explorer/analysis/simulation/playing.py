"""Playing seeded games to their ends. This is all that a worker does."""

import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from explorer.analysis.bots import choice_of, find_bot, random_bot
from explorer.engine import CHANCE, Bot, Game, IllegalMove, Move, Timeline, seat_name
from explorer.engine.chance import stream
from explorer.engine.machine import Machine
from explorer.engine.position import Position
from explorer.engine.random_bot import BLOCK, luck
from explorer.engine.state import Outcome
from explorer.engine.wording import quoted

Bots = str | Bot | Sequence[str | Bot]
Scores = tuple[float, ...]
TRACED = 400  # the first so many games keep their score curves
TRACE_POINTS = 21


class Lineup(NamedTuple):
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
        names = (
            bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
            for bot in seats
        )
        return cls(game, tuple(find_bot(game, bot) for bot in seats), tuple(names))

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


def game_seed(seed: int, number: int) -> int:
    """The seed of one game of a run, for `game.start`."""
    return stream(seed, "game", number).getrandbits(48)


_openings: dict[int, tuple[Lineup, Position]] = {}


def _opening(lineup: Lineup) -> Position:
    """A set-up has no chance in it, so a run makes it once and copies it."""
    known = _openings.get(id(lineup))
    if known is None:
        if len(_openings) > 256:
            _openings.clear()
        known = _openings[id(lineup)] = lineup, lineup.game.opening()
    return known[1].copy()


def _checked(position: Position, choice: object) -> Move:
    move, refusals = position.judge(choice)
    if refusals or move is None:
        raise IllegalMove(refusals)
    return move


def play(
    lineup: Lineup, seed: int, traced: bool = False, stopped: Callable[[], bool] = bool
) -> Played | Fault | None:
    """The game that a timeline of this seed and `bot_move` would give. None if it is stopped."""
    moves: list[Move] = []
    curve: list[Scores] = []
    deciding: int | None = None
    choice: Any = None
    answered = False
    try:
        position = _opening(lineup)
        if type(position) is Machine and lineup.bots.count(random_bot) == len(lineup.bots):
            while position.actor is not None:
                if stopped():
                    return None
                bits = iter(luck(seed, len(moves) // BLOCK))
                position.rush(partial(stream, seed), bits, moves, curve if traced else None)
        while (seat := position.actor) is not None:
            if seat is CHANCE:
                position.apply(position.draw(stream(seed, *position.chance_stream())))
                continue
            if stopped():
                return None
            if traced:
                curve.append(position.scores())
            bot, deciding, answered = lineup.bots[seat], seat, False
            choice, answered = choice_of(bot, position, seed), True
            move = choice if bot is random_bot else _checked(position, choice)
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
    trace = []
    if traced:
        last, gaps = len(curve) - 1, TRACE_POINTS - 1
        trace = [curve[round(i * last / gaps)] for i in range(TRACE_POINTS)]
    return Played(position.outcome, curve[-1], rounds, moves, trace)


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
