"""The answer key of the lesson on fairness, luck and skill."""

from fractions import Fraction
from functools import cache

from explorer.analysis.statistics.estimates import Z
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, choice, each, per_cent, slider, yes_or_no
from explorer.lessons.predictions import Prediction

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


def _about_start(head_start: float) -> str:
    if head_start not in range(GOAL):
        return f"A head start is a whole number from 0 to {GOAL - 1}."
    chance = float(_red_wins(GOAL, GOAL - int(head_start)))
    return f"With a start of {head_start:g} for Blue, Red's exact chance is {chance:.1%}."


def _about_games(games: float) -> str:
    if games < 1:
        return "Give a number of games."
    return f"{games:,.0f} games give {100 * Z * 0.5 / games**0.5:.2f} points on each side."


def _one_more_roll(total: float) -> str:
    after = sum(total + die for die in range(3, 7)) / 6
    return f"Holding keeps {total:g}, and one more roll leaves {after:.2f} on average."


PREDICTIONS = {
    1: Prediction(
        "In a race to 20 points, how many games in 100 does Red win?",
        [per_cent()],
        "About 6 in 10. The brackets hold the 95% interval: the win rates that fit these games. "
        "It lies well clear of 50%, so this is no run of luck. The rules are the same for both "
        "players, and the game is still unfair.",
    ),
    2: Prediction(
        "Your playtesters play 200 games, which takes them months. Will they be able to show that "
        "edge?",
        [yes_or_no()],
        "No. The interval is about 7 points wide on each side, so these games fit a fair game and "
        "an unfair one alike. A test that finds nothing has cleared the game only if it could "
        "have found something. That is why a report has three answers: *attention*, *clean* and "
        "*can't tell*.",
    ),
    3: Prediction(
        "Take tic-tac-toe, Pig to 20 and one hand of Kuhn poker, in which each player gets one "
        "card of three and may bet once. In which does the deal decide most, and in which least?",
        each(["Most", "Least"], "Tic-tac-toe", "Pig", "Kuhn poker"),
        "Tic-tac-toe deals nothing, so its share is exactly 0. One hand of poker is mostly the "
        "cards, and skill needs many hands to show. Pig is luckier than its figure says: one "
        "different choice hands every later roll to someone else, so most of its dice count under "
        "*neither*. Luck is no fault in itself: it lets a child beat a parent now and then. It "
        "is a fault when there is more of it than your players came for.",
    ),
    4: Prediction(
        "In tic-tac-toe, which gains more: going from no thought to a little, or doubling it?",
        [choice("From none to a little", "Doubling it", "About the same")],
        "The first step is huge. The later ones are smaller, and most are too small for these few "
        "games to show. Tic-tac-toe soon runs out of things to learn, and that is when people "
        "stop playing it.",
    ),
    5: Prediction(
        "Pig has two moves. In a race to 20, is holding a real choice?",
        [yes_or_no()],
        "A player who never holds gives up nothing to this bot, so the short race has lost the "
        "one decision that makes Pig a game. We changed a single number, and broke two kinds of "
        "balance at once.",
    ),
    6: Prediction(
        "Among the first three, is one style best? And once `counter` joins them?",
        [yes_or_no("Among the first three"), yes_or_no("With counter too")],
        "Each pair played 20 games from seed 0. The three simple styles beat each other in a "
        "circle, so each has a place in the best mix. `counter` outclasses them all, and takes "
        "the whole mix. Here that is no fault, since it is the one style that pays attention. "
        "Worry when the style that wins is one that needs no thought.",
    ),
}
EXERCISES = {
    1: Exercise(
        answer=lambda: _red_wins(2, 2),
        hint="Red wins at once with chance 5/6. If both roll a 1, the game is back at its start.",
        why="p = 5/6 + p/36, so p = 6/7. The shorter the race, the more it pays to go first.",
        question="In a race to just 2 points, any roll but a 1 wins. What is Red's chance of "
        "winning?",
        fields=[box("%")],
        slips={
            5 / 6: "That is Red's first roll alone. Red can also win after both have rolled a 1.",
            0.5: "The rules are the same for both, but Red rolls first, and most rolls win.",
            35 / 36: "That gives Red two rolls in a row. Blue rolls in between.",
            1 / 7: "That is Blue's chance.",
        },
    ),
    2: Exercise(
        answer=lambda: min(range(GOAL), key=_unfairness),
        accept=lambda given: given in range(GOAL) and _unfairness(int(given)) <= 0.03,
        hint="Try one, and read Red's chance. Blue needs more than you might think.",
        why="Blue needs a start of nearly half the race. The seats are now equal, not identical.",
        question="In the race to 20, let Blue start with some points in the bank. Find a head "
        "start that brings Red's chance of winning to between 47% and 53%.",
        fields=[slider(0, 19, label="Head start")],
        outcome=_about_start,
    ),
    3: Exercise(
        answer=lambda: (Z * 0.5 / 0.01) ** 2,
        within=500,
        hint="From 7 points to 1 is 7 times narrower, and that takes 7 × 7 times the games.",
        why="About 9,600. No group of playtesters plays that often, which is why bots are useful.",
        question="With 200 games the interval is about 7 points on each side, and it halves when "
        "you play four times as many. About how many games bring it down to 1 point on each side?",
        fields=[box("games")],
        outcome=_about_games,
    ),
    4: Exercise(
        answer=lambda: 1,
        hint="Swap the two players and replay the same dice. Can the other seat ever win?",
        why="The same dice always give the same winner, so the deal explains everything.",
        question="In Snakes and Ladders you roll and move, and never choose. What is the deal's "
        "share?",
        fields=[per_cent()],
        slips={
            0: "No cards are dealt, but the deal is all of a game's chance, and so its dice too.",
            0.5: "Each player wins about half of the games. The question is what decides which "
            "half.",
        },
    ),
    5: Exercise(
        answer=lambda: Fraction(1, 4),
        hint="Each roll and the hold is a decision. When does the rule roll-first forbid holding?",
        why="Only the first roll of a turn is forced. Short turns make more of the game a chore.",
        question="A Pig player rolls 4, rolls 5, rolls 3, and holds. Holding is not allowed with "
        "a turn total of 0. What share of these decisions was forced?",
        fields=[box("%")],
        slips={
            1 / 3: "The hold is a decision too, so there are four.",
            0.75: "That is the share that was free.",
            0.5: "The player chose to hold, and could have rolled again.",
            0: "Look at the first roll. What else could the player have done?",
        },
    ),
    6: Exercise(
        answer=lambda: Fraction(sum(range(3, 7)), 2),
        hint="Four faces add 3, 4, 5 or 6 points. The other two take the whole turn total away.",
        why="A roll gains (3 + 4 + 5 + 6 - 2 × total) / 6, which is 0 at a total of 9. That is "
        "well short of the goal, so holding is a choice again.",
        question="Lesson 1 found that holding pays only above a turn total of 20, which this race "
        "never allows. Repair it: let a 2 lose the turn total, just as a 1 does. At what turn "
        "total are holding and rolling once more now worth the same?",
        fields=[slider(0, 20)],
        outcome=_one_more_roll,
    ),
}
