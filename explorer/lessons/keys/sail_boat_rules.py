"""The questions of the walk through Sail Boat's rules."""

from explorer.api.games import load
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, choice, per_cent, slider, yes_or_no
from explorer.lessons.predictions import Prediction

DIE = range(1, 7)


def _blue_is_hostile() -> float:
    start = load("sail-boat", players=4).start(deal={"hand 0": ["cooperate (red)"]})
    return float(start.belief(0).odds("hand 1")["hostile (red)"])


PREDICTIONS = {
    1: Prediction(
        "Red has laid the cards for pink and for white goods. May Red take three pink goods?",
        [yes_or_no()],
        "Each kind that you have laid must be among the three.",
        ["No"],
    ),
    2: Prediction(
        "Red's city has 3 pink and 2 white goods. What is the highest safe roll?",
        [choice("2", "3", "4", "5")],
        "One pink and one white good must stay, so three can go.",
        ["3"],
    ),
    3: Prediction(
        "Red has seen one black card, which was no army. What is Red's chance that Blue's guard "
        "is real?",
        [per_cent()],
        "Red has not seen 26 of the black cards, and all 10 armies are among those: 10 in 26.",
    ),
    4: Prediction(
        "In a prisoner's dilemma, hostility pays whatever the other does, yet both prefer trade "
        "to war. Both docks hold 3 goods. Is this one?",
        [yes_or_no()],
        "Whatever the other does, each gains by being hostile, and yet war leaves both worse off "
        "than trade.",
        ["Yes"],
    ),
    5: Prediction(
        "Red wins by 3, and Blue's city has 2 sky-blue goods and 1 black. How many can Red carry "
        "off?",
        [choice("0", "1", "2", "3")],
        "Plunder may not take the last good of a kind, so only one sky-blue good can go.",
        ["1"],
    ),
    6: Prediction(
        "Red rolls 3, and Blue rolls 2 with its army of 2.5. How many of the 6 dock goods survive?",
        [slider(0, 6)],
        "Blue wins by 2, and takes that many goods. The rest are lost on both docks.",
        [2],
    ),
    7: Prediction(
        "How many voyages end in a trade?",
        [slider(0, 10)],
        "The designer wanted players to keep trading. Lesson 6 finds out why they don't.",
    ),
    8: Prediction(
        "Blue shelters 2 of its 3 goods, and waits. Is the voyage still a prisoner's dilemma?",
        [yes_or_no()],
        "Trade now costs Red 2 goods, since it gives 3 for 1. But war would cost it more still, so "
        "even this poor offer is a dilemma.",
        ["Yes"],
    ),
}
EXERCISES = {
    1: Exercise(
        lambda: max(DIE) + 3 - 3 * 2,
        hint="After the highest roll, one good of each kind must be left.",
        why="A 6 removes six goods, and three must stay, so the city needs nine.",
        question="A city has 2 goods of each of 3 kinds. How many more does it need before no "
        "roll of its owner's can reset it?",
        fields=[box("goods")],
        slips={
            9: "That is how many it needs in all, and it has 6.",
            1: "One good of each kind must be left, and not just one good.",
        },
    ),
    2: Exercise(
        _blue_is_hostile,
        hint="The Rules tab says how many red cards there are of each stance. Take away the one "
        "that Red holds.",
        why="Red's own card is one fewer that Blue can hold, and the rest are equally likely.",
        question="Red's own red card is cooperate. Before any other is shown, what is the chance "
        "that Blue's is hostile?",
        fields=[box("%")],
        slips={
            0.5: "That would be so if Red had not seen its own card.",
        },
    ),
}
