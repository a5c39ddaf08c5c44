"""What the end of a searched line is worth to each seat, from 0 to 1."""

from collections.abc import Hashable, Iterable, Sequence
from math import sqrt, tanh
from typing import Any

from explorer.bots.search.tree import WIN, Values
from explorer.engine import Game
from explorer.engine.rules.state import Outcome


class EndValues:
    """Values leads against the scores at a few `ends`, which show how far they usually move."""

    def __init__(self, game: Game[Any], ends: Iterable[Sequence[float]]) -> None:
        contest = {seat: group for group in game.contests for seat in group}
        self._rivals = [
            [side[0] for side in game.sides if side[0] in contest[seat] and seat not in side]
            for seat in range(game.players)
        ]
        self._usual = []
        for leads in zip(*map(self._leads, ends), strict=True):
            mean = sum(leads) / len(leads)
            spread = sqrt(sum((lead - mean) ** 2 for lead in leads) / len(leads))
            self._usual.append((mean, spread if spread > 1e-9 else 1))
        self._known: dict[Hashable, Values] = {}

    def of(self, outcome: Outcome | None, scores: tuple[float, ...]) -> Values:
        key = scores, outcome.winners if outcome and outcome.finished else None
        values = self._known.get(key)
        if values is None:
            values = self._known[key] = self._values(scores, outcome)
        return values

    def _leads(self, scores: Sequence[float]) -> list[float]:
        """Each seat's score over its rivals': half-way between their best and their mean."""
        leads = []
        for score, rivals in zip(scores, self._rivals, strict=True):
            theirs = [scores[rival] for rival in rivals] or [0]
            leads.append(score - (max(theirs) + sum(theirs) / len(theirs)) / 2)
        return leads

    def _values(self, scores: Sequence[float], outcome: Outcome | None) -> Values:
        margins = [
            0.5 + tanh((lead - usual) / (2 * spread)) / 2
            for lead, (usual, spread) in zip(self._leads(scores), self._usual, strict=True)
        ]
        if not outcome or not outcome.finished:
            return margins
        values = []
        for seat, (margin, rivals) in enumerate(zip(margins, self._rivals, strict=True)):
            ahead = sum(rival in outcome.winners for rival in rivals)
            drawn = 0 if ahead or not rivals else 1 / (1 + len(rivals))
            share = 1 / (1 + ahead) if seat in outcome.winners else drawn
            values.append(WIN * share + (1 - WIN) * margin)
        return values
