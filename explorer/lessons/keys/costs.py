"""Lesson 2: rock-paper-scissors, the weighted triangle, and cost against reward."""

from explorer.api.payoffs import payoffs
from explorer.lessons.comparing import same
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, choice, each, per_cent, slider
from explorer.lessons.predictions import Prediction
from explorer.text.wording import listed


def _triple() -> list[float]:
    return list(payoffs("rock-paper-scissors", cells={("Rock", "Scissors"): 3}).mix.values())


def _tamed(cost: float) -> bool:
    """Under the square law, every unit has at least a tenth of every best mix."""
    table = payoffs("units", model="square-law", costs={"Infantry": cost})
    return all(least >= 0.1 for least, _ in table.share_ranges().values())


def _about_mix(mix: list[float]) -> str:
    if min(mix) < 0 or abs(sum(mix) - 1) > 0.031:
        return f"Your shares add up to {sum(mix):.0%}. They should make 100%, with none below 0."
    reply = payoffs("rock-paper-scissors", cells={("Rock", "Scissors"): 3}).best_response(mix)
    if same(mix, _triple(), 0.01):
        return ""
    return f"{reply.options[0]} would gain {reply.value:.2f} a round against that mix."


def _about_cost(cost: float) -> str:
    ranges = payoffs("units", model="square-law", costs={"Infantry": cost}).share_ranges()
    shares = (f"{unit.lower()} {least:.1%}" for unit, (least, _) in ranges.items())
    return f"At {cost:g}, the shares that you can count on are {listed(shares)}."


def _forest_shares() -> dict[str, tuple[float, float]]:
    """Each unit's share on open ground, and in the forest."""
    stronger = {("Infantry", "Infantry"): 130, ("Infantry", "Archers"): 169}
    usual = payoffs("units")
    forest = usual.change(cells={**stronger, ("Infantry", "Cavalry"): 65})
    return {unit: (usual.mix[unit], forest.mix[unit]) for unit in usual.mix}


def _forest_winner() -> str:
    shares = _forest_shares()
    return max(shares, key=lambda unit: shares[unit][1] - shares[unit][0])


def _about_forest(unit: str) -> str:
    usual, forest = _forest_shares()[unit]
    return f"{unit} go from {usual:.0%} of the best mix to {forest:.0%}."


PREDICTIONS = {
    1: Prediction(
        "What should you play against someone who picks evenly at random? And against someone who "
        "picks rock half the time, and the other two evenly?",
        each(
            ["Evenly at random", "Rock half the time"],
            "Rock",
            "Paper",
            "Scissors",
            "It makes no difference",
        ),
        "Against an unpredictable player every pick is worth the same, so the choice is chrome. "
        "Against a predictable one a single pick is right, so the choice is wasted. A circle "
        "removes dominance, but it does not by itself make a game interesting.",
    ),
    2: Prediction(
        "A win with rock now pays double. Will good players pick rock more often, or less?",
        [choice("More often", "As often", "Less often")],
        "Less: rock falls from a third to a quarter. Everyone fears it, so paper rises to a half. "
        "Making an option stronger often shows up as more of its *counter*. A designer who "
        "judges strength by how often things are picked would now weaken the wrong one.",
    ),
    3: Prediction(
        "Cavalry cost twice as much as infantry. When costs start to count, will cavalry be "
        "bought more often, or less?",
        [choice("More often", "As often", "Less often")],
        "More, and nearly twice as often. Cheap infantry became the threat, and cavalry are the "
        "answer to it. The strengths and costs are all uneven, yet every unit is in use: a "
        "**weighted triangle**.",
    ),
    4: Prediction(
        "Cavalry cost 200. How far could you raise that before nobody buys them?",
        [slider(200, 600, 10)],
        "To 400. A unit that is the only answer to another survives a wide range of prices, which "
        "is why a triangle forgives a designer's mistakes. Inside that range the price still "
        "shapes the mix.",
    ),
}
EXERCISES = {
    1: Exercise(
        lambda: payoffs("rock-paper-scissors").best_response([40, 50, 10]).value,
        hint="For each of your three picks, take the chance that it wins less the chance that "
        "it loses. Give the largest.",
        why="Paper wins 40% and loses 10%. Scissors, which beats their favourite, gains only 0.1, "
        "since it runs into all that rock.",
        question="Your opponent plays 40% rock, 50% paper and 10% scissors. A win is worth 1 and "
        "a loss −1. What does your best reply gain a round, on average?",
        fields=[box()],
        slips={
            0.1: "That is what scissors gains. It beats their favourite, but is it the best reply?",
            0.4: "Paper does win 40% of rounds. Now take off the rounds that it loses.",
            0.5: "Scissors wins half of the rounds, but it loses many too. Take the losses off, "
            "for each pick.",
            -0.4: "That is what rock gains, and it is your worst reply.",
            0: "Against an even mix you would gain nothing, but this one is uneven.",
        },
    ),
    2: Exercise(
        _triple,
        hint="Each option's share is in proportion to the stake between the other two.",
        why="The stakes opposite rock, paper and scissors are 1, 3 and 1. "
        "A stronger rock means more paper, and less rock.",
        within=0.01,
        question="A win with rock pays triple. What is the best mix?",
        fields=[per_cent("Rock"), per_cent("Paper"), per_cent("Scissors")],
        outcome=_about_mix,
    ),
    3: Exercise(
        lambda: payoffs("units", costs={"Cavalry": 250}).price_ranges()["Archers"].high,
        hint="Set the cost of cavalry first, and then read the archers' bar on the Prices tab.",
        why="Archers exist to beat cavalry. They are worth buying while 150 ÷ their cost is above "
        "85 ÷ 250. So one unit's fair price depends on the prices of the others.",
        within=2,
        question="Under `per-gold`, with cavalry at 250 and infantry at 100, above what cost does "
        "nobody buy archers?",
        fields=[box("gold")],
        slips={
            353: "That is the limit while cavalry cost 200. Set their cost to 250 first.",
            400: "That is the limit for cavalry. Read the archers' bar.",
        },
    ),
    4: Exercise(
        lambda: next(cost for cost in range(100, 300, 10) if _tamed(cost)),
        hint="Choose square-law in the panel, and raise the cost of infantry until every share "
        "is 10% or more. It is possible to go too far.",
        why="Under the square law cheap units gain twice from their numbers, so they must cost "
        "more. A price is fair only for a given combat model.",
        accept=_tamed,
        question="Under `square-law` archers drop out, and cavalry only tie with infantry. Repair "
        "it by changing only the cost of infantry. Each unit must get at least 10% of the best "
        "mix. Many answers are right.",
        fields=[slider(50, 400, 5, label="Cost of infantry")],
        outcome=_about_cost,
    ),
    5: Exercise(
        _forest_winner,
        hint="It is not the unit that got stronger. Who is needed to stop it?",
        why="Stronger infantry call for more of the cavalry that beat them. "
        "Each new ground asks for a new mix, which keeps the choice alive.",
        question="In a forest, infantry deal 30% more: their row becomes 130, 169 and 65. Under "
        "`per-gold`, at the usual costs, which unit's share of the best mix grows most?",
        fields=[choice("Infantry", "Archers", "Cavalry")],
        outcome=_about_forest,
    ),
}
