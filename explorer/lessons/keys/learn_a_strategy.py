"""The predictions of the notebook on learning."""

from explorer.lessons.fields import slider
from explorer.lessons.predictions import Prediction

PREDICTIONS = {
    1: Prediction(
        "Up to which round does planting pay?",
        [slider(0, 10, label="Plant up to round")],
        "The guide comes from watching the bot play. A tree planted in round 6 scores 4, one "
        "planted in round 7 scores 3, and a die scores 3.5 on average. So planting pays up to "
        "round 6. Near that point the two moves are almost equal, and a bot with so little "
        "practice may be a round off.",
        [6],
    ),
    2: Prediction(
        "Up to which round does planting pay now?",
        [slider(0, 10, label="Plant up to round")],
        "Foraging now averages 1.5, so a tree pays up to round 8.",
        [8],
    ),
}
