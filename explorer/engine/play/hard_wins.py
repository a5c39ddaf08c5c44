"""Which way the score must go in a game that random play never wins.

A lost game's last step is made again, with another value in each field that the score comes from.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from statistics import fmean
from typing import TYPE_CHECKING, Any

from explorer.engine.play.play_out import finish, play_out
from explorer.engine.play.position import Position, after
from explorer.engine.rules.moves import Move
from explorer.engine.rules.state import public_fields
from explorer.engine.rules.streams import stream

if TYPE_CHECKING:
    from explorer.engine.play.game import Game

GAMES, MOST_STEPS, FAR = 4, 2_000, 1_000
Change = Callable[[float], float]
CHANGES: tuple[Change, ...] = (lambda n: n + FAR, lambda n: n - FAR, lambda n: 0)


def margins_of_made_wins(game: "Game[Any]") -> list[float]:
    """The score of each end that was won in this way, less that of the lost one."""
    margins = list[float]()
    for number in range(GAMES):
        with suppress(Exception, SystemExit):  # a fault is for `check`, or a real game, to report
            before, move = _last_step(game, number)
            lost = fmean(after(before, move).scores())
            margins += (fmean(end.scores()) - lost for end in _won_ends(before, move))
    return margins


def _last_step(game: "Game[Any]", number: int) -> tuple[Position, Move]:
    rng, last, steps = stream(number, "sample"), list[tuple[Position, Move]](), count(1)

    def choose(position: Position) -> Move | None:
        last[:] = [(position.copy(), position.random_move(rng, by_kind=True))]
        return last[0][1] if next(steps) <= MOST_STEPS else None

    finish(play_out(game.opening(), choose))
    return last[0]


def _won_ends(before: Any, move: Move) -> Iterator[Position]:
    for name in public_fields(before.state):
        for change in CHANGES:
            with suppress(Exception):  # the rules need not bear such a value
                tried = before.copy()
                setattr(tried.state, name, _changed(getattr(tried.state, name), change))
                if tried.scores() != before.scores():
                    tried.apply(move)
                    if tried.outcome and tried.outcome.winners:
                        yield tried


def _changed(value: Any, change: Change) -> Any:
    if type(value) is list:
        return [_changed(item, change) for item in value]
    if type(value) is dict:
        return {key: _changed(item, change) for key, item in value.items()}
    return change(value) if type(value) in (int, float) else value
