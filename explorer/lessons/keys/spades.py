"""The questions of the Spades notebook."""

from fractions import Fraction

from explorer.api.games import load
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, choice, per_cent, slider, yes_or_no
from explorer.lessons.predictions import Prediction


def _about_nil(chances: list[float]) -> str:
    low, high = (value * (2 * p - 1) for value, p in zip((50, 100), chances, strict=True))
    return f"At those chances a nil earns {low:.0f} and {high:.0f} on average, against 20."


def _green_has_the_ace() -> float:
    hands = (
        "AH KH 4H 3H 2H 2C 3C 4C 2D 3D 4D 2S 3S",
        "5C 6C 7C 8C 9C 5D 6D 7D 8D 4S 5S 6S 7S",
        "TC JC QC KC AC 9D TD JD QD 8S 9S TS JS",
    )
    deal = {f"hand {seat}": hand.split() for seat, hand in enumerate(hands)}
    timeline = load("spades").start(seed=1, deal=deal)
    for move in ["look"] * 4 + ["bid 3"] * 4 + ["play AH", "play 4S", "play 8S"]:
        timeline.play(move)
    return float(timeline.belief(0).odds("hand 3")["AS"])


PREDICTIONS = {
    1: Prediction(
        "The cards are dealt, and nobody has looked. What is your chance of holding the ace of "
        "spades?",
        [per_cent()],
        "You know no more about your hand than anyone else, and only now may you bid double nil.",
    ),
    2: Prediction(
        "Red leads. May it lead `2S`?",
        [yes_or_no()],
        "Spades may be led only once one has been played, or from a hand that has nothing else.",
        ["No"],
    ),
    3: Prediction(
        "The odds for the queen of hearts will change. What happens to the chance that Blue holds "
        "the ace of *spades*?",
        [choice("It rises", "It stays", "It falls")],
        "The 8 unseen hearts must lie with Yellow and Green, which leaves them less room for "
        "anything else. Blue's 12 cards all come from the 30 other unseen cards, so it holds any "
        "one of them with chance 12/30. The Odds tab shows this for every card.",
        ["It rises"],
    ),
    4: Prediction(
        "What does the team score if Yellow takes one trick and Red none?",
        [slider(-100, 150, 10, "points")],
        "The contract of 1 is worth 10, and the nil 50 more.",
    ),
    5: Prediction(
        "How much more often will it bid nil at 100?",
        [slider(0, 200, 5, "%")],
        "Twice the value brings far fewer than twice the nils, since a nil that fails costs twice "
        "as much too.",
    ),
}
EXERCISES = {
    1: Exercise(
        lambda: [Fraction(value + 20, 2 * value) for value in (50, 100)],
        hint="A nil wins its value when it holds, and loses as much when it fails. Make that "
        "average 20.",
        why="The more that a nil is worth, the nearer this comes to an even chance.",
        question="A hand could bid nil, or else bid and take 2 tricks for 20 points. Leaving bags "
        "and the partner aside, how likely must the nil be to hold, to be the better bid?",
        fields=[per_cent("When it is worth 50"), per_cent("When it is worth 100")],
        outcome=_about_nil,
    ),
    2: Exercise(
        _green_has_the_ace,
        hint="Count the places that are left for other cards: Blue and Yellow hold 12 cards each, "
        "and Green 13.",
        why="Green has 5 places left, of the 29 in the three hands.",
        question="In the first deal, suppose that Blue trumps the ace of hearts and then Yellow "
        "trumps too. So Green holds all 8 unseen hearts. What is Red's chance that Green has the "
        "ace of spades?",
        fields=[box("%")],
        slips={
            1 / 3: "That was so before anyone showed a void. Most of Green's hand is now known.",
            13 / 37: "Green holds 13 of the 37 unseen cards, but 8 of those are hearts.",
            12 / 29: "That is the chance for Blue, or for Yellow.",
        },
    ),
}
