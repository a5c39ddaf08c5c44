"""How many games a review can afford. It is reckoned from counts, so every run agrees."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from explorer.bots.asking import at_the_table
from explorer.engine import Bot, Game, Move
from explorer.engine.play.play_out import play_out, seeded, until
from explorer.engine.play.position import Position

GAMES, LONGEST = 3, 2_000  # decisions, past which the bots are taken to be stuck
DECISION, OPTION = 100, 0.7  # the work of a rule of thumb, in about microseconds
LEAST_LEFT = 0.15  # of a usual game, that any game is taken to have left


class Pace(NamedTuple):
    """A usual game among some bots."""

    decisions: float
    choices: float  # decisions of one seat that have more than one move
    work: float
    lucky: bool  # whether chance still has a say in its second half
    stalls: bool  # whether a game did not finish

    def work_from(self, decisions: int) -> float:
        return self.work * max(LEAST_LEFT, 1 - decisions / self.decisions)


@dataclass
class _Watched:
    seed: int
    last_draw: int = 0

    def draw(self, position: Position) -> Move | None:
        self.last_draw = position.decisions
        return seeded(self.seed)(position)


def pace_of(game: Game[Any], bots: Sequence[Bot]) -> Pace:
    widths, lucky, stalls = list[int](), False, False
    for seed in range(GAMES):
        position, chance = game.opening(), _Watched(seed)
        steps = play_out(position, until(LONGEST, at_the_table(bots, seed)), chance.draw)
        widths += [len(at.legal()) for at, _ in steps]
        lucky |= 2 * chance.last_draw > position.decisions
        stalls |= not (position.outcome and position.outcome.finished)
    decisions, choices = len(widths) / GAMES, sum(width > 1 for width in widths) / GAMES
    thumb = DECISION * decisions + OPTION * sum(widths) / GAMES
    work = fmean(max(thumb, getattr(bot, "game_work", 0)) for bot in bots)
    return Pace(
        max(1, decisions), max(1, choices / game.players), max(work, DECISION), lucky, stalls
    )
