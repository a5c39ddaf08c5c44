"""Best play, in games that are small enough to solve."""

from dataclasses import dataclass
from typing import Any

from explorer.analysis.solving.hidden_games import solve_hidden
from explorer.analysis.solving.open_games import solve_open
from explorer.analysis.solving.stakes import TIE, WIN, Solution, too_many_sides
from explorer.engine import Move, View, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.play.position import hides_cards
from explorer.engine.play.sample_games import has_secret_moves
from explorer.text.wording import listed

LIMIT = 10_000


@dataclass(frozen=True, repr=False)
class BestPlay:
    """What a position is worth to each seat, and each move to the actor, if all play best."""

    values: tuple[float, ...]
    unit: str  # "share of the win", of which a draw is half, or else the game's scores
    moves: dict[Move, float]
    best: list[Move]
    mix: dict[Move, float]  # how often to play each move
    positions: int

    def __repr__(self) -> str:
        form = ".4g" if self.unit == WIN else "+.4g"
        worth = listed(f"{seat_name(seat)} {v:{form}}" for seat, v in enumerate(self.values))
        moves = [m if self.mix[m] > 1 - TIE else f"{m} {self.mix[m]:.0%}" for m in self.mix]
        advice = listed(moves) if len(moves) > 1 else listed(self.best or [""], "or")
        return f"With best play: {worth} ({self.unit})." + f" Best: {advice}." * bool(self.mix)


def _solve(view: View[Any], limit: int) -> Solution:
    game = view.game
    if game.players > 2 and len(aim_of(game).sides) > 2:
        raise too_many_sides(game)
    if view.actor is None and view.outcome is None:
        raise ValueError("This is an instant between two moves. Step on to the next decision.")
    position = view.imagine({})  # only its public side is used unless it has no other
    if not hides_cards(position) and not has_secret_moves(position):
        return solve_open(position, limit)
    if game.players > 2 and not aim_of(game).cooperative:
        raise too_many_sides(game)
    return solve_hidden(view, limit)


def solve(view: View[Any], limit: int = LIMIT) -> BestPlay:
    """Solve a game as a viewer knows things. A ValueError refuses one that is too large."""
    scale, value, after, mix, positions = _solve(view, limit)
    values = tuple(scale.worth(value, seat) for seat in range(view.game.players))
    seat = view.seat_to_move or 0
    moves = {move: scale.worth(payoff, seat) for move, payoff in after.items()}
    gains = {move: scale.signs[seat] * payoff for move, payoff in after.items()}
    best = [move for move in gains if gains[move] > max(gains.values()) - TIE]
    return BestPlay(values, scale.unit, moves, best, mix, positions)
