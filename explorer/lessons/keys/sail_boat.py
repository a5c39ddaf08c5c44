"""The answer key of the Sail Boat study."""

from dataclasses import asdict
from fractions import Fraction
from functools import cache
from itertools import product

from explorer.analysis.statistics.estimates import Estimate
from explorer.api.games import load
from explorer.games.sail_boat.rules import SailBoat
from explorer.games.sail_boat.trials import trial
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, choice, each, slider, yes_or_no
from explorer.lessons.predictions import Prediction

DIE = range(1, 7)


def _home_rate() -> Fraction:
    scoring = [roll for roll in DIE if roll > 1]
    points, goods = Fraction(3 * len(scoring), 6), Fraction(sum(scoring), 6)
    return points / (1 + goods / 3)


def _raid_wins() -> Fraction:
    surprise = asdict(load("sail-boat", "repaired").options)["surprise"]
    return Fraction(sum(ours + surprise > theirs for ours, theirs in product(DIE, DIE)), 36)


@cache
def _trades_without(repair: str) -> Estimate:
    name = repair.replace(" ", "_")
    undone = {name: getattr(load("sail-boat").options, name)}
    return trial(load("sail-boat", "repaired", **undone), games=12, seed=1).trades()


def _about_trades(repair: str) -> str:
    trades = _trades_without(repair.replace("_", " "))
    return f"With that undone, a trader trades {trades:.1f} times, in 12 games from seed 1."


PAYS = "It pays", "No clear edge", "It loses"


PREDICTIONS = {
    1: Prediction(
        "The game ends when four stocks are empty, or when anyone is reset twice. Do four "
        "sensible traders finish it? And how long does it last if one player is a spoilsport?",
        [yes_or_no("Traders finish it"), slider(0, 30, label="Turns each, with a spoilsport")],
        "It runs, as long as everyone is polite. But a player who resets on purpose ends it "
        "before anyone scores, and shares the win at 0. That is about a fair share of the wins "
        "for five turns' work, so a weak player has every reason to try it.",
    ),
    2: Prediction(
        "A trader can reach five kinds, and a stay-at-home only three. Who wins? How often does a "
        "trader trade in a game?",
        [
            choice("The trader", "The stay-at-home", label="Who wins"),
            slider(0, 8, 0.5, label="Trades a game"),
        ],
        "He was right. Staying home wins, and even a table of traders trades less than once each. "
        "An offer uses up goods and turns, and the game is over before it has paid.",
    ),
    3: Prediction(
        "Does hunting pay? And how often do players trade when they always can?",
        [choice(*PAYS, label="Hunting"), slider(0, 8, 0.5, label="Trades a game")],
        "Half right. The cards for new kinds are too slow to matter. The scoring is the root: a "
        "kind that has reached your city scores for ever, so after one trade there is little "
        "reason for a second.",
    ),
    4: Prediction(
        "Does raiding pay? Does an army help?",
        each(["A raider", "A soldier"], *PAYS),
        "Both lose, so the armies and the row are rules to learn with no reason to use them. The "
        "intervals overlap, so 24 games can't say which of the two is worse.",
    ),
    5: Prediction(
        "How often does a trader trade now? Which group will consume more often?",
        [
            slider(0, 8, 0.5, label="Trades a game"),
            choice("Group A", "Group B", label="Consumes more"),
        ],
        "Imports are used up, so players keep sailing. The groups were mirror images, and now "
        "play two games: A wants *variety* for its next meal, and B wants *quantity* to sell.",
    ),
    6: Prediction(
        "A trader always cooperates. Tit-for-tat fights anyone who has struck first. A staller "
        "hoards the stocks once it is ahead. Which of these attacks pay in the repaired game?",
        each(["Staying home", "Raiding traders", "Raiding tit-for-tat", "Stalling"], *PAYS),
        "Staying home now loses. Against traders, a raider's average hides two stories: it pays "
        "in group B, which sells its loot at once, and shows no gain in group A. Tit-for-tat "
        "stops it, so what is best depends on who else is at the table. The stall shows no gain, "
        "but 24 games could hide a large one.",
    ),
}
EXERCISES = {
    1: Exercise(
        answer=lambda: Fraction(sum(roll >= 3 for roll in DIE), 6),
        hint="A roll of 2 to 6 removes that many goods. Which rolls leave no pink?",
        why="Four rolls of the six reset it. So a player can be reset twice within a few turns.",
        question="A city holds just 3 pink goods. Its owner consumes: a roll of 2 to 6 removes "
        "that many goods, and a 1 removes none. What is the chance of a reset?",
        fields=[box("%")],
        slips={
            0.5: "A roll of exactly 3 leaves no pink either.",
            5 / 6: "A roll of 2 leaves one pink good.",
            1 / 6: "A 3 does it, and so does any higher roll.",
            1 / 3: "That is the chance of being safe.",
        },
    ),
    2: Exercise(
        answer=_home_rate,
        hint="A 1 scores nothing and uses nothing. Count the turns that replace the goods used.",
        why="A consumption gives 2.5 points and uses 10/3 goods, which take 10/9 turns to make. "
        "Any plan must beat 45/38 points a turn.",
        within=0.02,
        question="A stay-at-home makes 3 goods in a turn. A turn of consuming scores 3 points and "
        "uses up the roll in goods, except that a 1 scores nothing and uses nothing. How many "
        "points a turn does it average in the long run?",
        fields=[box("points")],
        slips={
            2.5: "That is for a turn of consuming. Other turns go on making the goods.",
            3: "A 1 scores nothing, and other turns go on making the goods.",
            1.5: "That takes turns about, and forgets that a 1 scores nothing. How many goods "
            "does a roll use?",
            1.25: "That takes turns about. But a roll uses more than 3 goods on average, so "
            "producing takes longer.",
        },
    ),
    3: Exercise(
        answer=lambda: 1 - Fraction(19, 20) ** 20,
        hint="Find the chance that all 20 intervals hold the truth, and take it from 1.",
        why="1 - 0.95²⁰ is about 64%. A search will find something even where there is nothing, "
        "so test its winner again on fresh games.",
        within=0.01,
        question="Next we search for a repair. Suppose that you try 20 rule changes, each on "
        "games of its own, and that none of them does anything. A 95% interval misses the truth "
        "one time in 20. What is the chance that at least one change seems to make a difference?",
        fields=[box("%")],
        slips={
            0.05: "That is the chance for one change, and you try 20.",
            1: "Twenty times 5% is the number of false alarms to expect. Some searches have two, "
            "and some none.",
            0.358: "That is the chance that no change seems to matter.",
        },
    ),
    4: Exercise(
        answer=_raid_wins,
        hint="Count the pairs of dice, of 36, in which the raider's plus the surprise is higher.",
        why="Without the surprise it would be 15 in 36, too seldom to be worth a turn.",
        question="In the repaired game, a raiding voyager and its cooperating target each roll a "
        "die, and the raider adds 3 for the surprise. Neither has an army. What is the chance "
        "that the raider's total is higher?",
        fields=[box("%")],
        slips={
            15 / 36: "That is without the surprise.",
            33 / 36: "That counts the ties, and the raider's total must be higher.",
            1 / 6: "That is the chance that it is not higher.",
        },
    ),
    5: Exercise(
        answer=lambda: "both_stances",
        accept=lambda repair: _trades_without(repair).value < 3,
        hint="Trade survives without that one. What lets a player sail again, or want to?",
        why="Repeated trade needs both the means and a reason. Several repairs pass this test.",
        question="The repair changes these options. Find one that trade can't do without: put "
        "back as it was in the draft, it leaves fewer than 3 trades a player. Each check plays 12 "
        "games.",
        fields=[choice(*(name.replace("_", " ") for name in SailBoat.presets["repaired"]))],
        outcome=_about_trades,
    ),
}
