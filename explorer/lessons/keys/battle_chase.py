"""The answers to the Battle Chase notebook."""

from itertools import count

from explorer.games.battle_chase.odds import Odds
from explorer.games.battle_chase.payouts import holders, paid
from explorer.games.battle_chase.rules import BattleChase
from explorer.lessons.exercises import Exercise


def _odds() -> Odds:
    return Odds(BattleChase().start(0))


def _fewest_rivals() -> int:
    odds = _odds()
    best = odds.best_ticket()
    return next(n for n in count(1) if next(iter(odds.pool_chances([best] * n))) != best)


EXERCISES = {
    1: Exercise(
        lambda: sum(paid("ADEB", holders({"A": 9, "B": 5, "C": 5, "D": 5, "E": 1}))),
        "Three characters tied behind the winner each hold 2nd, 3rd and 4th.",
        "A pays 4, D pays 3 as 2nd, and B pays 1 as 4th. E holds no place.",
    ),
    2: Exercise(
        lambda: _odds().expected(["Tuna", "Marlin", "Carp", "Salmon"]),
        "4 × Tuna's chance of 1st, plus 3 × Marlin's chance of 2nd, and so on.",
        "Tuna wins almost as often as Marlin, but a Marlin that fails to win is seldom 2nd. "
        "Swapping the two costs nearly a whole DP.",
        within=0.06,
    ),
    3: Exercise(
        _fewest_rivals,
        "Try odds.pool_chances([best] * n) for small n. Its first ticket is the likeliest to win.",
        "Against one rival a copy gets half the prize, and with these dice no ticket does better. "
        "Against two, a copy gets only a third.",
    ),
}
