"""Exact values of moves, where a whole game or its ending is small enough to solve."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.solving.best_play import solve
from explorer.analysis.solving.open_games import NEAR_THE_LIMIT, graph_from
from explorer.analysis.solving.stakes import TIE, WIN
from explorer.analysis.what_if.tryouts import WIN_SPREAD, spread_of
from explorer.bots.learned.effects import hides_nothing
from explorer.engine import SPECTATOR, Bot, Game, Move, View
from explorer.engine.play.aims import aim_of
from explorer.engine.play.position import Position
from explorer.engine.play.random_bots import random_bot
from explorer.learning.exact import LIMIT, solved

WHOLE_GAME, ENDING = LIMIT, 4_000  # positions


class Exact(NamedTuple):
    """Worth under best play, to the viewer's side. More is better, even where the lowest wins."""

    value: float
    moves: dict[Move, float]  # empty unless the viewer knows them
    mix: dict[Move, float]  # how often best play makes each move

    @property
    def best(self) -> list[Move]:
        """The moves that lose nothing, the most often played first."""
        top = max(self.moves.values())
        tied = (move for move, value in self.moves.items() if value > top - TIE)
        return sorted(tied, key=lambda move: -self.mix.get(move, 0))


class OpenSolution:
    """Every decision that can follow a position, in a game that hides nothing."""

    def __init__(self, start: Position, limit: int) -> None:
        turns: list[Position] = []

        def allowed(position: Position) -> Sequence[Move]:
            turns.append(position)
            return position.legal()

        graph = graph_from(start, limit, allowed)
        self._scale, self._payoff, payoffs = graph.solve()
        self._fields, self._counted = graph.fields, graph.counted
        self.for_score = self._scale.unit != WIN
        self.spread = spread_of(aim_of(start.game)) if self.for_score else WIN_SPREAD
        self._direction = aim_of(start.game).direction if self.for_score else 1
        self._payoffs, self._surest = dict[Hashable, dict[Move, float]](), dict[Hashable, Move]()
        for position, first in zip(turns[-len(graph.turns) :], graph.turns, strict=False):
            key, legal = self._key(position), position.legal()
            own = self._payoffs[key] = dict(
                zip(legal, payoffs[first : first + len(legal)], strict=True)
            )
            gains = [self._scale.signs[position.actor or 0] * payoff for payoff in own.values()]
            self._surest[key] = legal[graph.surest(gains, first)[0]]

    def _key(self, position: Position) -> Hashable:
        return position.decisions * self._counted, position.situation(self._fields)

    def _worth(self, payoff: float, seat: int) -> float:
        return self._direction * self._scale.worth(payoff, seat)

    def start(self, seat: int) -> float:
        return self._worth(self._payoff, seat)

    def player(self, view: View[Any], rng: Random) -> str:
        """A bot that plays best."""
        exact = self.at(view)
        return rng.choice(exact.best) if exact else view.random_move(rng)

    def at(self, view: View[Any]) -> Exact | None:
        position = view.imagine({})
        late = view.game.options.turn_limit - position.decisions < NEAR_THE_LIMIT // 2
        payoffs = self._payoffs.get(key := self._key(position))
        if payoffs is None or (late and not self._counted):
            return None
        seat, best = view.seat if view.seat >= 0 else view.actor or 0, self._surest[key]
        moves = {move: self._worth(payoffs[move], seat) for move in position.legal()}
        return Exact(moves[best], moves, {best: 1.0})


class HiddenSolution:
    """A game with hidden cards, whose answer at each view is remembered."""

    def __init__(self, game: Game[Any]) -> None:
        self._opening = solve(View(game.opening(), SPECTATOR), WHOLE_GAME)
        self.for_score = self._opening.unit != WIN
        self.spread = spread_of(aim_of(game)) if self.for_score else WIN_SPREAD
        self._direction = aim_of(game).direction if self.for_score else 1
        self._game, self._known = game, dict[Hashable, Exact]()

    @cached_property
    def player(self) -> Bot:
        """A bot that plays best."""
        return solved(self._game) or random_bot

    def start(self, seat: int) -> float:
        return self._direction * self._opening.values[seat]

    def at(self, view: View[Any]) -> Exact | None:
        key = view.seat, view.actor, view._trail, tuple(view.log), repr(vars(view.state))
        if key not in self._known:
            play, sign = solve(view, WHOLE_GAME), self._direction
            seat = view.seat if view.seat >= 0 else view.actor or 0
            moves = {move: sign * value for move, value in play.moves.items()}
            self._known[key] = Exact(sign * play.values[seat], moves, play.mix)
        return self._known[key]


Solution = OpenSolution | HiddenSolution


def whole_solution(game: Game[Any]) -> Solution | None:
    """None if the game is too large, or has too many sides. Games with equal options share it."""
    cls: Any = type(game)
    if not (kept := _place_for(cls, repr(game.options))):
        try:
            if not hides_nothing(game):
                kept.append(HiddenSolution(game))
            else:
                kept.append(OpenSolution(game.opening(), WHOLE_GAME) if _two_sides(game) else None)
        except ValueError:
            kept.append(None)
    return kept[0]


@lru_cache(maxsize=8)
def _place_for(cls: object, options: str) -> list[Solution | None]:
    return []


def _two_sides(game: Game[Any]) -> bool:
    return len(aim_of(game).sides) <= 2 and len(game.contests) == 1


def solution_for(views: Sequence[View[Any]]) -> Solution | None:
    """The whole game's solution, or else one for as many of the last of these views as can be."""
    game = views[0].game
    found = whole_solution(game)
    if found or not (hides_nothing(game) and _two_sides(game)):
        return found
    for back in dict.fromkeys(min(2**n, len(views)) for n in range(len(views).bit_length() + 1)):
        try:
            ending = OpenSolution(views[-back].imagine({}), ENDING)
        except ValueError:
            break
        if ending.for_score == aim_of(game).for_score:
            found = ending
    return found
