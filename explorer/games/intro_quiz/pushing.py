"""When pushing pays: the chance of winning a round against one rival, worked out exactly.

The rival races whenever that gains points on average. The player sees the same cards as in the
game, and always takes the plan that is best for winning the round, extensions included.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from explorer import GameLike, load
from explorer.games.intro_quiz.bots import for_points
from explorer.games.intro_quiz.knowing import LATE, OUT, PLANS, RACE, decks_of, race
from explorer.games.intro_quiz.options import QuizOptions
from explorer.games.intro_quiz.scoring import ALL, DIFFICULTIES, POINTS, Choice, points_for
from explorer.text.arguments import whole_number, without_options

TINY = 1e-12
MOST_LEFT = 100
Swing = Mapping[int, float]  # the odds of each change in the lead


class Worth(NamedTuple):
    """A plan's chance of winning the round, if the answer would be wrong and if right."""

    wrong: float
    right: float

    def at(self, chance: float) -> float:
        return self.wrong + chance * (self.right - self.wrong)


class Duel:
    """One seat against one rival, under a round's choice."""

    def __init__(self, options: QuizOptions, choice: Choice, seat: int, rival: int) -> None:
        self.options, self.choice, self.rival = options, choice, rival
        levels = DIFFICULTIES if choice.difficulty == ALL else (choice.difficulty,)
        self.decks = {level: decks_of(options, seat, choice, level) for level in levels}
        self._swings: dict[tuple[str, int, str, bool], Swing] = {}
        self._wins: dict[tuple[int, int], float] = {}
        self.break_even = cache(self._break_even)  # the chart asks for the same ones at each step
        self.reach = sum(max(map(abs, points)) for points in POINTS[choice.rule])
        self.tied, before = 0.0, -1.0  # the chance of winning an extension: a fixed point
        while self.tied - before > TINY:
            before, self.tied = self.tied, self._best(0, 1)

    def _swing(self, level: str, time: int, plan: str, right: bool) -> Swing:
        if (key := (level, time, plan, right)) in self._swings:
            return self._swings[key]
        rule, swing = self.choice.rule, defaultdict[int, float](float)
        hands = list(product(*decks_of(self.options, self.rival, self.choice, level)))
        for (chance, their_time), they_are_right in product(hands, (False, True)):
            pushes = race(self.options, (plan, for_points(rule, chance)), (time, their_time))
            odds = (chance if they_are_right else 100 - chance) / 100 / len(hands)
            for fastest in (firsts := pushes.quickest or [0]):
                mine, theirs = (
                    points_for(rule, who == fastest, answer) if who in pushes.in_time else 0
                    for who, answer in enumerate((right, they_are_right))
                )
                swing[mine - theirs] += odds / len(firsts)
        self._swings[key] = swing
        return swing

    def worth(self, plan: str, lead: int, left: int, level: str, time: int) -> Worth:
        wrong, right = (
            sum(odds * self.wins(lead + change, left - 1) for change, odds in swing.items())
            for swing in (self._swing(level, time, plan, answer) for answer in (False, True))
        )
        return Worth(wrong, right)

    def _best(self, lead: int, left: int) -> float:
        total = 0.0
        for level, (chances, times) in self.decks.items():
            for time in times:
                plans = [self.worth(plan, lead, left, level, time) for plan in PLANS]
                best = sum(max(plan.at(chance / 100) for plan in plans) for chance in chances)
                total += best / len(chances) / len(times)
        return total / len(self.decks)

    def wins(self, lead: int, left: int) -> float:
        """The chance of winning the round, before the cards of the next question are drawn."""
        if abs(lead) > self.reach * left:
            return float(lead > 0)
        if not left:
            return self.tied
        if (lead, left) not in self._wins:
            for n in range(1, left + 1):  # from the end of the round, so that nothing recurses
                for gap in range(-self.reach * n, self.reach * n + 1):
                    if (gap, n) not in self._wins:
                        self._wins[gap, n] = self._best(gap, n)
        return self._wins[lead, left]

    def on_average(self, plan: str, lead: int, left: int) -> Worth:
        """A plan's worth over all difficulties and reaction times."""
        cases = [
            self.worth(plan, lead, left, level, time)
            for level, decks in self.decks.items()
            for time in decks.times
        ]
        return Worth(*(sum(side) / len(cases) for side in zip(*cases, strict=True)))

    def _break_even(self, lead: int, left: int) -> float | None:
        """The chance above which some push beats staying out. None if no plan matters."""
        out = self.on_average(OUT, lead, left).wrong
        pushes = [self.on_average(plan, lead, left) for plan in (RACE, LATE)]
        if all(abs(side - out) < TINY for push in pushes for side in push):
            return None
        crossings = [
            max(0.0, out - push.wrong) / (push.right - min(push.wrong, out))
            for push in pushes
            if push.right - out > TINY
        ]
        return min(crossings, default=1.0)


duel = lru_cache(maxsize=16)(Duel)


@without_options
def break_even(game: GameLike, lead: int, left: int) -> float | None:
    """The chance of being right above which pushing helps Red to win round 1 against Blue.

    `lead` is negative when Red trails, and `left` counts this question. It is 1 if pushing never
    helps, and None if the round is decided whatever Red does.
    """
    game = load(game)
    if not isinstance(game.options, QuizOptions):
        raise ValueError('break_even needs a game from explorer.load("intro-quiz").')
    lead, left = whole_number("lead", lead), whole_number("left", left)
    if not 1 <= left <= MOST_LEFT:
        raise ValueError(f"The questions left must be from 1 to {MOST_LEFT}, not {left}.")
    return duel(game.options, Choice(), 0, 1).break_even(lead, left)
