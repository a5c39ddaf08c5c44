"""Each seat's share of a win."""

from typing import Any

from explorer.engine.play.game import Game
from explorer.engine.rules.state import Outcome


def win_shares(
    game: Game[Any], outcome: Outcome | None, *, split_draws: bool = False
) -> list[float]:
    """Each seat's share of a win. Partners each get their side's; tied sides split one.

    Every contest has a win of its own to give. Nobody wins an unfinished game, nor a draw
    unless `split_draws` counts it as a tie of all sides, as a player choosing a move would.
    """
    shares = [0.0] * game.players
    if outcome is None or not outcome.finished:
        return shares
    for contest in game.contests:
        sides = [side for side in game.sides if side[0] in contest]
        won = [side for side in sides if not outcome.winners.isdisjoint(side)]
        if split_draws and not won:
            won = sides
        for side in won:
            for seat in side:
                shares[seat] = 1 / len(won)
    return shares


def fair_share(game: Game[Any], seat: int) -> float:
    """A seat's share of a win if every side in its contest is as likely to win."""
    contest = next(contest for contest in game.contests if seat in contest)
    return 1 / sum(side[0] in contest for side in game.sides)
