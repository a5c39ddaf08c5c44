"""What a game's end is worth to each seat, for tools that want numbers."""

from typing import Any

from explorer.engine import Game
from explorer.engine.rules.state import Outcome
from explorer.text.wording import unknown

PAYOFFS = RESULT, SCORES = "result", "scores"


def checked(payoff: object) -> str:
    if payoff not in PAYOFFS:
        raise unknown("payoff", payoff, PAYOFFS)
    return str(payoff)


def results(game: Game[Any], outcome: Outcome) -> list[int]:
    """1 for a win, -1 for a loss, and 0 for a draw or an unfinished game."""
    values = [0] * game.players
    for contest in game.contests if outcome.finished else ():
        alone = sum(side[0] in contest for side in game.sides) == 1  # then there is no draw
        if alone or not outcome.winners.isdisjoint(contest):
            for seat in contest:
                values[seat] = 1 if seat in outcome.winners else -1
    return values
