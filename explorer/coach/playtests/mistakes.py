"""The mistakes from which a group has most to learn: the costly ones that many made."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from explorer.coach.playtests.mixes import MOST_DECISIONS, choices, situation
from explorer.coach.playtests.records import Decision, Record, RecordedGames
from explorer.coach.reviewing.reviewer import Reviewer
from explorer.coach.reviewing.solver import whole_solution
from explorer.engine import Bot
from explorer.engine.play.position import observed

EXACT_REVIEWS, SAMPLED_REVIEWS = 60, 8  # each of one seat's game
EFFORT = 0.3
SHOWN = 6


class Slip(NamedTuple):
    situation: str
    text: str
    loss: float
    times: int
    record: Record
    step: int


def _alike(made: Decision) -> Hashable:
    return made.seat, observed(made.node.position, made.seat), made.move


class Slips:
    """`search` pauses after each seat's game that has taken long, and may be cancelled."""

    def __init__(self, games: RecordedGames) -> None:
        self._games = games
        self._found: list[Slip] = []
        self._reviewer: Reviewer | None = None
        self._cancelled, self._judged, self._method = False, 0, ""

    @property
    def gravest(self) -> list[Slip]:
        return sorted(self._found, key=lambda slip: -slip.loss * slip.times)[:SHOWN]

    @property
    def basis(self) -> str:
        return f"{self._judged:,} different choices were judged. {self._method}"

    def cancel(self) -> None:
        self._cancelled = True
        if self._reviewer:
            self._reviewer.cancel()

    def search(self, bot: str | Bot, seed: int = 0) -> Iterator[None]:
        solved = whole_solution(self._games.game) is not None
        every = choices(self._games, MOST_DECISIONS) if solved else ()
        times = Counter(_alike(each) for *_, made in every for each in made)
        judged, left = set[Hashable](), EXACT_REVIEWS if solved else SAMPLED_REVIEWS
        for record, timeline, made in choices(self._games, MOST_DECISIONS):
            for seat in record.people:
                keys = {each: _alike(each) for each in made if each.seat == seat}
                if not (fresh := {each.node: each for each in keys if keys[each] not in judged}):
                    continue
                judged.update(keys.values())
                reviewer = self._reviewer = Reviewer(timeline, seat)
                if self._cancelled:
                    return
                reviewer.choices = {node: each.move for node, each in fresh.items()}
                reviewer.solve()
                if reviewer.needs_bots:
                    reviewer.sample(bot, seed, EFFORT)
                for mistake in reviewer.mistakes:
                    each = fresh[mistake.node]
                    about = situation(each), mistake.text, mistake.loss.value
                    self._found.append(Slip(*about, times[keys[each]] or 1, record, each.step))
                self._judged += reviewer.judged
                self._method = "Each is judged by what its player knew then. " + (
                    f"Brackets are 95% intervals, from games played on by {reviewer.judge.basis}."
                    if reviewer.judge
                    else "The costs are exact."
                )
                if not solved:
                    yield
                if not (left := left - 1):
                    return
