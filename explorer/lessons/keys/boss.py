"""The questions of the walk through The Boss."""

from explorer.api.games import load
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import choice, several, slider, yes_or_no
from explorer.lessons.predictions import Prediction


def _fewest_to_enter() -> int:
    timeline = load("boss", players=2).start(deal={"hand 0": ["Boston 1"]})
    timeline.play("place Boston 1+2")
    timeline.play("play Boston 1")
    return next(n for n in range(1, 7) if not timeline.why_not(f"place Boston {n}"))


PREDICTIONS = {
    1: Prediction(
        "Which of these may Red open with?",
        [several("place Chicago 1", "place Detroit 0+1", "place Detroit 7", "place Detroit 2")],
        "Three rules refused: `chicago-entry`, `escort` and `supply`. The panel's **Rules** tab "
        "has each.",
    ),
    2: Prediction(
        "Red has 2 in Detroit. Can Blue match that with 2?",
        [yes_or_no()],
        "A city never has a tie: you must send more than its leader has.",
        ["No"],
    ),
    3: Prediction(
        "In the next two turns Red places one more gangster, and Blue none. Who then takes the "
        "first of the last turns?",
        [choice("Red", "Blue")],
        "Blue has more gangsters left, so Red gets the last word.",
        ["Blue"],
    ),
    4: Prediction(
        "Red leads in Chicago, New York and Detroit, and Blue in Boston. Chicago pays half of the "
        "last cards played on the cities to its left, and it starts at the far left. What does "
        "it pay in round 1?",
        [slider(0, 6)],
        "Nothing lies to its left yet, so Red's gangster there was wasted.",
        [0],
    ),
}
EXERCISES = {
    1: Exercise(
        _fewest_to_enter,
        hint="Big and small gangsters count alike.",
        why="Red has 3 there, and Blue must have more.",
        question="Red opens with one big and two small gangsters in Boston. What is the fewest "
        "gangsters with which Blue can enter Boston?",
        fields=[slider(1, 9)],
        slips={
            2: "Red's small gangsters count too.",
            3: "That would be a tie, and you must have more than the leader.",
        },
    ),
    2: Exercise(
        lambda: 3 // 2,
        hint="The rule chicago-value is printed above.",
        why="It pays half of the last card, rounded down.",
        question="In the published game Chicago starts second in the row, with New York on its "
        "left. The cards played there in our round were 0, then 1, then 3. What would Chicago "
        "have paid?",
        fields=[slider(0, 6)],
        slips={
            2: "Only the last card counts, and its half is rounded down.",
            3: "Chicago pays only half.",
            4: "Only the last card counts, and only half of it.",
            0: "That was with nothing to its left.",
        },
    ),
}
