"""What the end of a searched line is worth to each seat: from 0 to 1, or about that."""

from collections.abc import Hashable, Iterable, Sequence
from math import inf, sqrt, tanh
from typing import Any

from explorer.bots.search.tree import Values
from explorer.engine import Game
from explorer.engine.play.aims import aim_of, scores_tell_more
from explorer.engine.rules.state import Outcome

WIN = 0.7  # how much of a finished game's value is the win, and not the margin


class EndValues:
    """Values leads against the scores at a few `ends`, which show how far they usually move."""

    def __init__(self, game: Game[Any], ends: Iterable[Sequence[float]]) -> None:
        self._aim = aim = aim_of(game)
        self._rivals = [[side[0] for side in aim.rivals(seat)] for seat in range(game.players)]
        usual = aim.usual_ends() if aim.for_score else []
        self._for_score = scores_tell_more(usual)
        self.sure = inf if self._for_score else WIN  # no move is better than one worth more
        if self._for_score:
            standings = [aim.standing(s, seat) for _, s in usual for seat in range(game.players)]
            self._range = max(standings) - min(standings) or 1
            self._met = {bool(outcome.winners) for outcome, _ in usual}
        self._usual = []
        for leads in zip(*map(self._leads, ends), strict=True):
            mean = sum(leads) / len(leads)
            spread = sqrt(sum((lead - mean) ** 2 for lead in leads) / len(leads))
            self._usual.append((mean, spread))
        self._known: dict[Hashable, Values] = {}

    def of(self, outcome: Outcome | None, scores: tuple[float, ...]) -> Values:
        key = scores, outcome.winners if outcome and outcome.finished else None
        values = self._known.get(key)
        if values is None:
            value = self._by_score if self._for_score else self._by_win
            values = self._known[key] = value(scores, outcome)
        return values

    def _leads(self, scores: Sequence[float]) -> list[float]:
        """Each side's score over its rivals': half-way between their best and their mean."""
        own = [self._aim.standing(scores, seat) for seat in range(len(scores))]
        if self._for_score:
            return own
        if self._aim.dealt:  # a seat's rivals are not known
            return [0 for _ in own]
        leads = []
        for score, rivals in zip(own, self._rivals, strict=True):
            theirs = [own[rival] for rival in rivals] or [0]
            leads.append(score - (max(theirs) + sum(theirs) / len(theirs)) / 2)
        return leads

    def _by_score(self, scores: Sequence[float], outcome: Outcome | None) -> Values:
        """In proportion to the score. A win, or a loss, that random play never met outweighs it."""
        rare = 0
        if self._aim.cooperative and outcome and outcome.finished:
            won = bool(outcome.winners)
            rare = 0 if won in self._met else 2 * won - 1
        return [
            0.5 + rare + (lead - usual) / max(4 * spread, self._range / 2)
            for lead, (usual, spread) in zip(self._leads(scores), self._usual, strict=True)
        ]

    def _by_win(self, scores: Sequence[float], outcome: Outcome | None) -> Values:
        margins = [
            0.5 + tanh((lead - usual) / (2 * (spread if spread > 1e-9 else 1))) / 2
            for lead, (usual, spread) in zip(self._leads(scores), self._usual, strict=True)
        ]
        if not outcome or not outcome.finished:
            return margins
        shares = self._aim.shares(outcome, split_draws=True)
        return [WIN * s + (1 - WIN) * margin for s, margin in zip(shares, margins, strict=True)]
