"""The prediction of the notebook on parts sheets."""

from explorer.lessons.fields import choice
from explorer.lessons.predictions import Prediction

PREDICTIONS = {
    1: Prediction(
        "One figure in it is out of date. Which?",
        [choice("灯台's RD", "灯台's rating", "灯室's RD", "灯室's rating")],
        "The tower counts too, so the lighthouse has four parts under it.",
        ["灯台's RD"],
    ),
}
