"""The questions of the notebook on what a rule changes."""

from fractions import Fraction

from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, choice, slider
from explorer.lessons.predictions import Prediction

PREDICTIONS = {
    1: Prediction(
        "Is Red above it, or below?",
        [choice("Above", "About level", "Below")],
        "Red looks low and Green high, but with four seats to judge, 200 games can't be sure of "
        "either. The verdicts say how many more games it would take to tell. *Can't tell* does "
        "not mean *no difference*. The larger run, in a terminal:\n\n`rule-explorer simulate boss "
        "--bots sensible --games 3000 --seed 1`\n\nThat run settles it. **The first player has "
        "no edge, but a handicap.** Red wins clearly less than its share, and Green, who is last "
        "to move in round 1, clearly more.",
        ["Below"],
    ),
    2: Prediction(
        "Who gains if the usual order is kept instead?",
        [choice("Red, who starts", "Green, who is last", "Nobody")],
        "The number of decisions is the same in every one of these deals: the police cards decide "
        "it, and both games draw the same ones. Turns differ only because a player who moves "
        "twice in a row is counted once. The rest needs more games. The larger run, in a "
        "terminal:\n\n`rule-explorer compare boss --bots sensible --games 3000 --seed 1 --change "
        "last_turn_order=false`\n\n**The rule evens the seats a little.** Without it, Green's "
        "edge grows and Red earns slightly less.",
        ["Green, who is last"],
    ),
    3: Prediction(
        "What does that do to the money, and to who wins?",
        [
            choice("Up", "Down", label="The money"),
            choice("Red", "Green", "No seat clearly", label="Who gains"),
        ],
        "Forty pairs settle nothing here. The larger run, in a terminal:\n\n`rule-explorer "
        "compare boss --bots sensible --games 3000 --seed 1 --change "
        "chicago_start=2`\n\n**Everyone earns more, and no seat is shown to gain.** Even that run "
        "can't tell whether the win rates move by 2 points, though it bounds each change at "
        "about 3.",
        ["Up", "No seat clearly"],
    ),
    4: Prediction(
        "Do games get shorter or longer?",
        [choice("Shorter", "The same", "Longer")],
        "Forty pairs suggest that games get shorter, and can't show who gains. The larger run, in "
        "a terminal:\n\n`rule-explorer compare boss --bots sensible --games 3000 --seed 1 "
        "--change police_cards=gold,gold,silver,silver,both`\n\n**The published deck shortens the "
        "game and makes it fairer.** Most games then last four rounds instead of five, so that "
        "each seat starts once. Green's edge shrinks. Red seems to gain, but still trails.",
        ["Shorter"],
    ),
    5: Prediction(
        "What does bidding nil gain a hand when it is worth 50? And when it is worth 100?",
        [slider(-20, 50, 1, "points", "Worth 50"), slider(-20, 50, 1, "points", "Worth 100")],
        "**Yes at both values**, and much more at 100. Over whole games to 500, the team that "
        "bids nil wins clearly more often at 50, and most games at 100:\n\n`rule-explorer compare "
        "spades --set nil_value=100 --games 250 --seed 1 --bots never-nil --change-bots "
        "sensible,never-nil,sensible,never-nil`",
    ),
    6: Prediction(
        "What happens to Red's edge in Pig as the goal grows?",
        [choice("It grows", "It stays", "It shrinks")],
        "The longer the race, the less one turn's start is worth.",
        ["It shrinks"],
    ),
}
EXERCISES = {
    1: Exercise(
        lambda: Fraction(5, 6) / (1 - Fraction(1, 36)),
        hint="Red wins now with 5/6, or else becomes the second player.",
        why="p = 5/6 + (1 − p)/6, so p = 6/7.",
        question="In Pig with a goal of 2, any roll but a 1 wins at once. What is Red's chance of "
        "winning?",
        fields=[box("%")],
        slips={
            5 / 6: "That is Red's first roll alone. Red can also win after both have rolled a 1.",
            0.5: "Red rolls first, and most rolls win.",
        },
    ),
    2: Exercise(
        lambda: 0,
        hint="Both sides get the same deals. What else could differ?",
        why="Both sides get the same deals, and their bots the same dice, so every pair of games "
        "is alike.",
        question="Compare a game with itself. How many points either way is the interval of the "
        "difference?",
        fields=[box("points")],
    ),
    3: Exercise(
        lambda: 250 * 6**2,
        hint="An interval halves when you play four times as many games.",
        why="The error falls with the square root of the games, so it takes 36 times as many.",
        within=100,
        question="An interval is 6 points either way after 250 games. How many games make it 1 "
        "point?",
        fields=[box("games")],
        slips={
            1500: "Six times the games narrow it only by the square root of 6.",
        },
    ),
}
