"""What a learned bot is paid: its share of the win, and something for a lead in score."""

from collections.abc import Sequence
from typing import Any

from explorer.engine import Game
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.state import Outcome


class Rewards:
    def __init__(self, game: Game[Any]) -> None:
        self._aim = aim = aim_of(game)
        self.for_score = aim.for_score
        self.is_a_duel = game.players == len(aim.sides) == 2 and not self.for_score
        self._counts = self.for_score or (aim.scored and not aim.dealt)
        self._rivals = [[side[0] for side in aim.rivals(seat)] for seat in range(game.players)]

    def lead(self, scores: Sequence[float], seat: int) -> float:
        """A side's score over its rivals': half-way between their best and their mean."""
        if not self._counts:
            return 0.0
        own = self._aim.standing(scores, seat)
        if self.for_score or not self._rivals[seat]:
            return own
        theirs = [self._aim.standing(scores, rival) for rival in self._rivals[seat]]
        return own - (max(theirs) + sum(theirs) / len(theirs)) / 2

    def win(self, outcome: Outcome | None, seat: int) -> float:
        """From -1 to 1. A game that is left unfinished counts as lost, so stalling never pays."""
        if self.for_score:
            return 0.0
        return 2 * self._aim.shares(outcome, split_draws=True)[seat] - 1

    def paid(
        self, outcome: Outcome | None, scores: Sequence[float], seat: int, lead_worth: float
    ) -> float:
        """All that a seat has earned so far. Without an outcome, that is only for its lead."""
        return lead_worth * self.lead(scores, seat) + (self.win(outcome, seat) if outcome else 0)
