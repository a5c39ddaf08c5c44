"""The cost of play, reckoned from counts and never from a clock, so that every run agrees.

A unit of work is about a microsecond of one core.
"""

import sys
from collections.abc import Callable
from math import inf, log2
from typing import Any, NamedTuple

from explorer.bots.learned.reading import MOST_TRIED
from explorer.engine import Game, View
from explorer.engine.belief.evidence.sampled import SampledOdds
from explorer.engine.play.position import NotOffered, Position
from explorer.engine.play.sample_games import has_secrets
from explorer.learning.probes import aimless_game
from explorer.learning.self_play import Experience

LINE = 0.1  # of the rules' Python
ASKING, CHOICE, MOVE, TRY, NUMBER, PRACTISED = 10, 140, 3, 40, 0.35, 200
LESSON, NOTE = 60, 0.25  # of learning from a choice, and from each of its numbers
TOLD_ODDS, FOLDED_ODDS, DEAR_ODDS = 2_000, 6_000, 40_000  # at each move of a search
ODDS_PROBE = 10  # decisions


class Costs(NamedTuple):
    """Of a random decision with all that follows it, and of listing the legal moves."""

    step: float
    listing: float

    def of(self, played: Experience) -> float:
        widths = played.widths
        numbers = len(played.positions.ids) + len(played.moves.ids)
        choosing = CHOICE * len(widths) + MOVE * int(widths.sum()) + NUMBER * numbers
        choosing = _in_all(choosing, played) + PRACTISED * played.practised
        return (ASKING + self.step + self.listing) * played.decisions + choosing

    def of_learning(self, played: Experience) -> float:
        """What noting the games and learning from them add to that."""
        return LESSON * len(played.widths) + NOTE * sum(len(each.ids) for each in played.tables)

    def of_trying(self, played: Experience) -> float:
        """What making each move on a copy adds to that."""
        tried = int(played.widths[played.widths <= MOST_TRIED].sum())
        return _in_all((TRY + self.step) * tried, played)


def _in_all(noted: float, played: Experience) -> float:
    """From the work of the choices that were noted."""
    return noted * ((len(played.widths) + played.shaded) / max(1, len(played.widths)))


def work_of(task: Callable[[], object]) -> float:
    """From the lines of Python that it runs."""
    lines, before = 0, sys.gettrace()

    def tally(*_: Any) -> Any:
        nonlocal lines
        lines += 1
        return tally

    sys.settrace(tally)
    try:
        task()
    finally:
        sys.settrace(before)
    return LINE * lines


def _coarse(work: float) -> float:
    """Rounded so that a stray line changes nothing."""
    return float(2 ** (round(2 * log2(work)) / 2))


def _work_a_decision(game: Game[Any], look: Callable[[Position], object]) -> float:
    end = aimless_game(game, look)  # the first time fills caches
    return _coarse(8 + work_of(lambda: aimless_game(game, look)) / max(1, end.decisions))


def costs_of(game: Game[Any]) -> Costs:
    step = _work_a_decision(game, lambda position: None)
    return Costs(step, max(0.0, _work_a_decision(game, lambda at: at.legal()) - step))


def cost_of_odds(game: Game[Any]) -> float | None:
    """What a search pays at each move to imagine the hidden cards. None if it can't."""
    if not has_secrets(game.opening()):
        return 0
    if game._odds == "told":
        return TOLD_ODDS
    try:
        if _inferring(game) > DEAR_ODDS:  # and this fills caches
            return 5 * DEAR_ODDS
        return max(FOLDED_ODDS, _coarse(1 + min(5 * DEAR_ODDS, _inferring(game))))
    except NotOffered:
        return None


def _inferring(game: Game[Any]) -> float:
    """The mean work of the odds early in a game. It gives up once they prove dear."""
    seen: list[Position] = []
    aimless_game(game, lambda at: seen.append(at.copy()) if len(seen) < ODDS_PROBE else None)
    work = 0.0
    for position in seen:
        view = View[Any](position, position.actor or 0)
        work += work_of(view.belief)
        if work > DEAR_ODDS * len(seen) or isinstance(view.belief(), SampledOdds):
            return inf
    return work / max(1, len(seen))
