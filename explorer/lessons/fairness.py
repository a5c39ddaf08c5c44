"""The answer key of the lesson on fairness, luck and skill."""

from fractions import Fraction
from functools import cache

from explorer.analysis.statistics.estimates import Z
from explorer.lessons.checking import Exercise

GOAL = 20


@cache
def _run(points: int) -> Fraction:
    """The chance of making this many points in one turn of Pig."""
    return (
        sum((_run(points - die) for die in range(2, 7)), Fraction()) / 6
        if points > 0
        else Fraction(1)
    )


def _red_wins(red_needs: int, blue_needs: int) -> Fraction:
    """When neither holds, each turn is a fresh try, and Red tries first."""
    red, blue = _run(red_needs), _run(blue_needs)
    return red / (1 - (1 - red) * (1 - blue))


def _unfairness(head_start: int) -> Fraction:
    return abs(_red_wins(GOAL, GOAL - head_start) - Fraction(1, 2))


EXERCISES = {
    1: Exercise(
        answer=lambda: _red_wins(2, 2),
        hint="Red wins at once with chance 5/6. If both roll a 1, the game is back at its start.",
        why="p = 5/6 + p/36, so p = 6/7. The shorter the race, the more it pays to go first.",
    ),
    2: Exercise(
        answer=lambda: min(range(GOAL), key=_unfairness),
        accept=lambda given: given in range(GOAL) and _unfairness(int(given)) <= 0.03,
        hint="Change HEAD_START and run the cell again. Blue needs more than you might think.",
        why="Blue needs a start of nearly half the race. The seats are now equal, not identical.",
    ),
    3: Exercise(
        answer=lambda: (Z * 0.5 / 0.01) ** 2,
        within=500,
        hint="From 7 points to 1 is 7 times narrower, and that takes 7 × 7 times the games.",
        why="About 9,600. No group of playtesters plays that often, which is why bots are useful.",
    ),
    4: Exercise(
        answer=lambda: 1,
        hint="Swap the two players and replay the same dice. Can the other seat ever win?",
        why="The same dice always give the same winner, so the deal explains everything.",
    ),
    5: Exercise(
        answer=lambda: Fraction(1, 4),
        hint="Each roll and the hold is a decision. When does the rule roll-first forbid holding?",
        why="Only the first roll of a turn is forced. Short turns make more of the game a chore.",
    ),
    6: Exercise(
        answer=lambda: Fraction(sum(range(3, 7)), 2),
        hint="Four faces add 3, 4, 5 or 6 points. The other two take the whole turn total away.",
        why="A roll gains (3 + 4 + 5 + 6 - 2 × total) / 6, which is 0 at a total of 9. That is "
        "well short of the goal, so holding is a choice again.",
    ),
}
