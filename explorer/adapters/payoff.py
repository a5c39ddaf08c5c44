"""What a game's end is worth to each seat, for tools that want numbers."""

from collections.abc import Sequence
from typing import Any

from explorer.engine import Game
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.state import Outcome
from explorer.text.wording import unknown

PAYOFFS = RESULT, SCORES = "result", "scores"


def checked(payoff: object) -> str:
    if payoff not in PAYOFFS:
        raise unknown("payoff", payoff, PAYOFFS)
    return str(payoff)


def results(game: Game[Any], outcome: Outcome) -> list[int]:
    """1 for a win, -1 for a loss, and 0 for a draw or an unfinished game."""
    values, aim = [0] * game.players, aim_of(game)
    shares = aim.shares(outcome)
    for contest in game.contests if outcome.finished else ():
        if not aim.rivals(contest[0]) or not outcome.winners.isdisjoint(contest):
            for seat in contest:
                values[seat] = 1 if shares[seat] else -1
    return values


def standings(game: Game[Any], scores: Sequence[float]) -> list[float]:
    """Each seat's side's score, negated where the lowest wins, since these tools maximise."""
    aim = aim_of(game)
    return [aim.standing(scores, seat) + 0.0 for seat in range(game.players)]
