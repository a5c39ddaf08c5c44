"""The questions of the notebook on The Boss's hidden rewards."""

from explorer.api.games import load
from explorer.engine import Belief
from explorer.games.boss import expected_money, game_length
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, choice, each, per_cent, several, slider, yes_or_no
from explorer.lessons.predictions import Prediction


def _holding() -> Belief:
    hand = ["Boston hospital", "Boston prison", "Detroit 4", "Detroit 3", "New York 0"]
    return load("boss").start(seed=1, deal={"hand 0": hand}).belief(0)


def _about_backs(changes: list[bool]) -> str:
    reward = "A reward's city is known from where it lies. No back crosses out any of its cards."
    hand = "If Blue shows no Detroit back, you can cross out every Detroit card for Blue's hand."
    return " ".join([reward] * changes[0] + [hand] * (not changes[1]))


PREDICTIONS = {
    1: Prediction(
        "Red holds Detroit's gun. For Red, what is the chance that the reward is the 4?",
        [per_cent()],
        "The reward is one card, but Red and Blue give it different chances, and both are right. "
        "A chance says what *you* know.",
    ),
    2: Prediction(
        "Blue plays the 2. Who then knows the reward for certain?",
        [several("Red", "Blue", "Yellow")],
        "Everyone saw the same card. It told Red everything, since Red could already cross out "
        "the gun. It told Yellow something, and it told Blue nothing, since Blue had been holding "
        "it.",
    ),
    3: Prediction(
        "Red still holds Detroit's gun, Kansas City's gun, New York 1 and Boston 1. Which would "
        "tell an onlooker least, and which most?",
        each(["Least", "Most"], "Detroit gun", "Kansas City gun", "New York 1", "Boston 1"),
        "Detroit's gun crosses out the least. Yet it tells the others that Detroit is safe, which "
        "is the very thing that Red alone knew. So ask two questions of a card: how much does it "
        "tell, and how much does that matter? The panel's *What my cards give away* shows both. "
        "It measures the first in *bits*: one bit is a clue that halves what is left.",
    ),
    4: Prediction(
        "Is a game of three, four or five rounds the most likely?",
        [choice("3", "4", "5", label="Rounds")],
        "You can check that by counting. Six badges, three of each colour, can lie in 20 "
        "different orders. In 2 of them the first three match, which is 1 in 10. In 6 the third "
        "badge of a colour comes fourth, which is 3 in 10. The other 12 take five rounds.",
    ),
    5: Prediction(
        "One gold and three silvers are left. What is the chance that the next round is the last?",
        [per_cent()],
        "It is the last only if the gold is turned, and that is 1 card of the 4.",
    ),
    6: Prediction(
        "Blue holds no Detroit card, so for Blue the gun was 1 in 5. After that bid, is the gun "
        "more likely or less?",
        [choice("More likely", "Just as likely", "Less likely")],
        "The bot bids that much only when it holds the gun, so its bid gives the secret away "
        "before it has played a card.",
        ["Less likely"],
    ),
    7: Prediction(
        "By counting alone, Red gives the true rewards about 60% on average. How much does "
        "reading the bids add to that?",
        [slider(0, 50, 1, "%", "It adds")],
        "The gain varies from deal to deal, so two games only hint at it.",
    ),
    8: Prediction(
        "Blue can trust the rules alone, or assume that Red is sensible. Which gives more chance "
        "to the truth?",
        [choice("The rules alone", "Assuming sensible play", "They are equal")],
        "Blue saw exactly what it saw before, so it has exactly the same odds, and this time they "
        "mislead. What the rules prove can never be bluffed. What you assume can.",
        ["The rules alone"],
    ),
    9: Prediction(
        "Suppose that one time in four, Red makes this bid whatever it holds. Is the gun nearer "
        "to 0%, 10% or 20%?",
        [choice("0%", "10%", "20%")],
        "To see why, picture 100 games. In 25 of them Red bids blindly, and the gun is there in a "
        "fifth of those: 5 games. In the other 75 Red is sensible, and makes this bid in about "
        "15, none of which has the gun. So Blue sees the bid in about 40 games, and 5 of them "
        "have the gun. That is 1 in 8.\n\nThe bid still says something, but far less. That is the "
        "other reason to bluff: it hides your honest bids.",
    ),
}
EXERCISES = {
    1: Exercise(
        lambda: expected_money(_holding(), "Boston"),
        hint="Cross out the two that you hold, and share out what the others pay.",
        why="Only the 1 and the 3 are left: (1 + 3) ÷ 2 = 2.",
        question="Boston's cards are 1, 3, hospital and prison. You hold the hospital and the "
        "prison. What money do you expect there?",
        fields=[box()],
        slips={
            1: "That is for someone who can't cross out the hospital and the prison.",
            4: "That is the two cards together, and only one of them is there.",
            3: "It might as well be the 1.",
        },
    ),
    2: Exercise(
        lambda: _holding().odds("Detroit")["Detroit gun"],
        hint="Detroit's cards are 1, 2, 3, 4 and the gun.",
        why="The 1, the 2 and the gun are left, so it is 1 in 3.",
        question="You hold Detroit's 4 and its 3. What is your chance of a penalty in Detroit?",
        fields=[box("%")],
        slips={
            0.2: "That is for someone who holds no Detroit card.",
            0.25: "You can cross out two cards, and not just one.",
            2 / 3: "That is the chance of money.",
        },
    ),
    3: Exercise(
        lambda: [False, True],
        hint="Which cards do the backs let you cross out, and for which place?",
        why="A back tells you where a city's cards are, but not which of them is which.",
        question="Suppose that all cards had the same back, so that you couldn't see which cities "
        "the others hold. Would that change your odds?",
        fields=[yes_or_no("For a hidden reward"), yes_or_no("For Blue's hand")],
        outcome=_about_backs,
    ),
    4: Exercise(
        lambda: game_length(load("boss", "published").start().view(0))[3],
        hint="Three cards can be picked from five in 10 ways. Which of those make three badges of "
        "one colour?",
        why="The card with both badges must come with the two golds, or with the two silvers: 2 "
        "ways in 10.",
        question="The published police deck is two gold, two silver and one card with both "
        "badges. What is the chance of a game of three rounds?",
        fields=[box("%")],
        slips={
            0.1: "That counts one colour. Either will do.",
        },
    ),
    5: Exercise(
        lambda: 1,
        hint="Picture six games, three with each card. Cross out those in which it would not have "
        "bet.",
        why="It bets in one game of the six, and there it has the jack.",
        question="In Kuhn poker you hold the king and check, and the `equilibrium` bot bets. It "
        "bets a third of its jacks and none of its queens. What is the chance that it is bluffing "
        "with the jack?",
        fields=[per_cent()],
        slips={
            1 / 3: "That is how often it bets with a jack. But you have already seen it bet.",
            1 / 6: "That is one game of the six. Now cross out the games with no bet.",
            0.5: "That was the chance of a jack before it bet.",
        },
    ),
}
