"""The answers to the Battle Chase notebook."""

from itertools import count

from explorer.games.battle_chase.odds import Odds
from explorer.games.battle_chase.payouts import holders, paid
from explorer.games.battle_chase.rules import BattleChase
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, choice, slider, yes_or_no
from explorer.lessons.predictions import Prediction


def _odds() -> Odds:
    return Odds(BattleChase().start(0))


def _fewest_rivals() -> int:
    odds = _odds()
    best = odds.best_ticket()
    return next(n for n in count(1) if next(iter(odds.pool_chances([best] * n))) != best)


PREDICTIONS = {
    1: Prediction(
        "Carp and Marlin both roll 3.67 on average, but Carp's die is steady and Marlin's is "
        "wild. Which is likelier to come first?",
        [choice("Carp is likelier", "They are equal", "Marlin is likelier")],
        "Coming first takes a run of high rolls, and only a wild die has them. Steady Carp hardly "
        "ever wins, and is the favourite for both 3rd and 4th. The columns after the first add "
        "up to more than 100%, because tied characters hold every place that they span.",
        ["Marlin is likelier"],
    ),
    2: Prediction(
        "Red and Blue have both posted that best ticket. Should Yellow copy it?",
        [yes_or_no()],
        "A copy can only ever share the prize. A ticket that pays far less on average wins more "
        "often, since it pays well in just those races where the crowd's ticket fails. The prize "
        "goes to the most DP, and the margin counts for nothing.",
    ),
}
EXERCISES = {
    1: Exercise(
        lambda: sum(paid("ADEB", holders({"A": 9, "B": 5, "C": 5, "D": 5, "E": 1}))),
        "Three characters tied behind the winner each hold 2nd, 3rd and 4th.",
        "A pays 4, D pays 3 as 2nd, and B pays 1 as 4th. E holds no place.",
        question="A reaches the goal. B, C and D are tied behind it. How many DP does the ticket "
        "A, D, E, B pay?",
        fields=[slider(0, 10, unit="DP")],
        slips={
            10: "E is behind all four others, so it holds no place.",
            4: "Tied characters hold every place that they span, so D and B pay too.",
            7: "B is tied for 2nd to 4th as well, so it pays as 4th.",
            5: "D is tied for 2nd, so it pays too.",
        },
    ),
    2: Exercise(
        lambda: _odds().expected(["Tuna", "Marlin", "Carp", "Salmon"]),
        "4 × Tuna's chance of 1st, plus 3 × Marlin's chance of 2nd, and so on.",
        "Tuna wins almost as often as Marlin, but a Marlin that fails to win is seldom 2nd. "
        "Swapping the two costs nearly a whole DP.",
        within=0.06,
        question="How many DP does the ticket Tuna, Marlin, Carp, Salmon pay on average? Work it "
        "out from the table above, to one decimal place.",
        fields=[box("DP")],
        slips={
            3.87: "That is the best ticket, which has Marlin first and Tuna second.",
            1.2: "That adds the four chances. Multiply each by its payout first.",
        },
    ),
    3: Exercise(
        _fewest_rivals,
        "A copy shares the prize equally. How many rivals did Yellow have in the prediction above?",
        "Against one rival a copy gets half the prize, and with these dice no ticket does better. "
        "Against two, a copy gets only a third.",
        question="What is the fewest rivals, all holding the best ticket, against whom some other "
        "ticket beats a copy of it?",
        fields=[slider(1, 6, unit="rivals")],
        slips={
            1: "Against one rival a copy gets half of the prize. Can any ticket beat the best one "
            "more often than not?",
        },
    ),
}
