"""The questions of the Soul Tokens notebook."""

from explorer.api.games import load
from explorer.games.soul_tokens.walkthrough import example
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, choice, each, several, slider, yes_or_no
from explorer.lessons.predictions import Prediction
from explorer.text.wording import listed

NAMES = "Jonathan", "Dio Brando", "Joseph", "Wamuu", "Kars", "Jotaro", "Polnareff", "DIO"


def _a_rival_holds() -> float:
    start = load("soul-tokens", players=5).start(deal={"hand 1": ["DIO 8"]})
    return float(sum(start.belief(0).odds(f"hand {seat}")["DIO 8"] for seat in range(1, 5)))


def _blind_pay(number: float) -> float:
    return 4 * 3 / (9 - number)


def _who_falls(card: str) -> str:
    timeline = example("elimination")
    timeline.play(f"play {card}")
    return f"That eliminates {listed(timeline.view(0).state.out) or 'nobody'}."


PREDICTIONS = {
    1: Prediction(
        "Red holds 8 cards, and DIO 8 is not one of them. What is the chance that Blue holds it?",
        [slider(0, 50, 1, "%")],
        "Red has not seen 91 cards, and Blue holds 8 of them.",
    ),
    2: Prediction(
        "Red has bet on Polnareff. Which of these moves may Blue make?",
        [several("bet Polnareff", "secret Relic 1", "play Dio 0", "secret Polnareff 10")],
        "Each refusal names the rule behind it.",
    ),
    3: Prediction(
        "As Red knows it, which characters is Blue's bet *least* likely to be on? Look at Red's "
        "hand.",
        [several(*NAMES)],
        "Red has seen three of Wamuu's cards and three of Jotaro's, so fewer are left for Blue to "
        "have hidden. **Odds → Secret bets** in the panel follows these numbers. They come from "
        "the rules alone: how Blue *plays* is a further clue.",
    ),
    4: Prediction(
        "Blue fills the row with DIO 2. Who is eliminated?",
        [choice("Joseph", "DIO", "Both", "Nobody")],
        "A tie keeps the round going.",
        ["Nobody"],
    ),
    5: Prediction(
        "Blue reveals the secret bet. Who controls Polnareff then? And what is a token worth, now "
        "that it is round 2?",
        [choice("Red", "Blue", label="Control"), choice("2", "3", "4", "5", label="A token")],
        "A secret bet is worth 5, which beats Red's 4. Tokens are worth one less each round.",
        ["Blue", "3"],
    ),
    6: Prediction(
        "Blue covers Jotaro with a Relic, and Red plays another Jotaro card on it. Does Red get "
        "three cards again?",
        [yes_or_no()],
        "A Relic on top of the pile blocks the ability for the card that covers it.",
        ["No"],
    ),
    7: Prediction(
        "Red leads by 11 open points to 8. What is the score if Red sinks Polnareff, and Red's "
        "own token with him?",
        [slider(0, 15, label="Red"), slider(0, 15, label="Blue")],
        "Every token on him is lost, and Blue had more there.",
    ),
    8: Prediction(
        "On Wamuu, Red has a token of round 1 and Blue one of round 2. Blue adds one in round 3. "
        "Who controls him?",
        [choice("Red", "Blue", "Nobody")],
        "Blue's 3 and 2 add up to more than Red's 4.",
        ["Blue"],
    ),
    9: Prediction(
        "Jonathan, Wamuu and Jotaro will survive. Red has 1, 4 and 3 on them, and Blue has 5 on "
        "Wamuu. What is the final score, with the secret bets?",
        [slider(0, 20, label="Red"), slider(0, 20, label="Blue")],
        "Red's secret bet was on Jotaro, and adds 5. Blue's was lost with Polnareff.",
    ),
    10: Prediction(
        "Is a blind token of round 2 better or worse? Of round 3?",
        each(["Round 2", "Round 3"], "Better", "The same", "Worse"),
        "Fewer characters are left to fall, but a token's value drops faster. So waiting pays "
        "only if it tells you something. (That supposes that all five rounds are played. If the "
        "deck runs out first, more survive.)",
    ),
    11: Prediction(
        "Dio Brando demands Blue's highest Kars card, and gets the 4. What does that say about "
        "Kars 9, and about Kars 1?",
        each(["Kars 9", "Kars 1"], "Blue can't hold it", "Blue may hold it"),
        "The 4 was Blue's highest, so every higher Kars card is ruled out, and no lower one.",
    ),
}
EXERCISES = {
    1: Exercise(
        _a_rival_holds,
        hint="How many cards can't you see, and how many of those are in hands?",
        why="Your four rivals hold 32 of the 91 cards that you can't see.",
        question="With five players, who hold 8 cards each, what is the chance at the start that "
        "*some* rival holds a card that you lack?",
        fields=[box("%")],
        slips={
            8 / 91: "That is for one rival, and you have four.",
            32 / 99: "Your own 8 cards are ruled out, so fewer than 99 are left.",
        },
    ),
    2: Exercise(
        lambda: max(range(1, 6), key=_blind_pay),
        hint="Three survive whatever happens. How many are there to choose from in each round?",
        why="With nothing to lose by waiting, everyone would wait. That is why the values fall.",
        question="Suppose that a token were worth 4 in every round. In which round would a blind "
        "token be best?",
        fields=[slider(1, 5, label="Round")],
        outcome=lambda n: f"In round {n:g} it pays 4 × 3/{9 - n:g}, which is {_blind_pay(n):.2f}.",
    ),
    3: Exercise(
        lambda: "Relic 3 on DIO",
        hint="The lowest top card falls, if it is the only lowest.",
        why="That leaves Joseph alone with the 2.",
        question="Go back to the first row, when Joseph and DIO tied with 2. Which card could Red "
        "play to eliminate Joseph?",
        fields=[choice("Relic 3 on Joseph", "Relic 3 on DIO", "Relic 3 on Kars")],
        outcome=_who_falls,
    ),
}
