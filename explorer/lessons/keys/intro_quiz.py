"""The predictions of the Intro Quiz notebook."""

from explorer.lessons.fields import choice, per_cent, slider, yes_or_no
from explorer.lessons.predictions import Prediction

PREDICTIONS = {
    1: Prediction(
        "You are quick, but only 40% sure. What does racing earn on average?",
        [slider(-2, 2, 0.1, "points")],
        "Whatever happened this time, racing earns 0.4 × 2 − 0.6 × 2 = −0.4 points. The stakes "
        "are even, so for points a push pays above a chance of one half, fastest or not.",
        [-0.4],
    ),
    2: Prediction(
        "It is the last question and you are one point behind. How sure must you be?",
        [per_cent()],
        "Behind on the last question, you should push on far less than one half: staying out "
        "nearly always loses, and losing by more costs nothing. Three ahead, you should never "
        "push. Early in a round the figure is a little under one half, because a first push also "
        "halves your rival's stake.",
    ),
    3: Prediction(
        "The next song was an anime's insert in 2003 and a game's theme in 2006. Is the anime a "
        "right answer? Which title is shown?",
        [yes_or_no("The anime is right"), choice("The anime", "The game", label="Title shown")],
        "Any work that used the song is a right answer, but the title shown is the one whose "
        "theme it was.",
        ["Yes", "The game"],
    ),
}
