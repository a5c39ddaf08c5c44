"""The predictions of the notebook on writing a game."""

from explorer.lessons.fields import choice
from explorer.lessons.predictions import Prediction

PREDICTIONS = {
    1: Prediction(
        "What is wrong with this `fly`?",
        [choice("It crashes", "It loses the card", "It gives a secret away", "Nothing")],
        "It tells both players the face. The first version passed on what `s.table.move` "
        "returned, which knows who saw the card. Print `found` itself for the line at fault and "
        "the shortest game that shows it, and open that game with "
        "`explorer.explore(found.example())`.",
        ["It gives a secret away"],
    ),
    2: Prediction(
        "When would you fly without swooping?",
        [choice("With a high card", "When ahead", "In the last bout", "Never")],
        "A move that is always right is no choice at all, however exciting it sounds.",
        ["Never"],
    ),
}
