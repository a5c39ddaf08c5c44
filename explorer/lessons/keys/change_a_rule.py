"""The predictions of the notebook on changing a rule."""

from explorer.lessons.fields import choice, yes_or_no
from explorer.lessons.predictions import Prediction

PREDICTIONS = {
    1: Prediction(
        "Is the kinder game shorter or longer? Does starting matter more, or less?",
        [
            choice("Shorter", "Longer", label="The game is"),
            choice("More", "Less", "Can't tell", label="Starting matters"),
        ],
        "It is shorter, since fewer points are lost. Read the seats' rows with their intervals: "
        "*can't tell* does not mean *no difference*.",
        ["Shorter", "Can't tell"],
    ),
    2: Prediction(
        "Under the kind rule, does it pay to hold later than 20?",
        [yes_or_no()],
        "In these 1,000 games from seed 1, boldness is punished in Pig, and pays under the kind "
        "rule. On average a roll gains 20/6 points, and risks a sixth of what a 1 would lose. So "
        "rolling pays up to a total of 20 in Pig, and up to 40 when a 1 loses half.",
        ["Yes"],
    ),
}
