"""Lesson 2: rock-paper-scissors, the weighted triangle, and cost against reward."""

from explorer.api.payoffs import payoffs
from explorer.lessons.checking import Exercise


def _triple() -> list[float]:
    return list(payoffs("rock-paper-scissors", cells={("Rock", "Scissors"): 3}).mix.values())


def _tamed(cost: float) -> bool:
    """Under the square law, every unit has at least a tenth of every best mix."""
    table = payoffs("units", model="square-law", costs={"Infantry": cost})
    return all(least >= 0.1 for least, _ in table.share_ranges().values())


def _forest_winner() -> str:
    stronger = {("Infantry", "Infantry"): 130, ("Infantry", "Archers"): 169}
    usual = payoffs("units")
    forest = usual.change(cells={**stronger, ("Infantry", "Cavalry"): 65})
    return max(usual.mix, key=lambda unit: forest.mix[unit] - usual.mix[unit])


EXERCISES = {
    1: Exercise(
        lambda: payoffs("rock-paper-scissors").best_response([40, 50, 10]).value,
        hint="For each of your three picks, take the chance that it wins less the chance that "
        "it loses. Give the largest.",
        why="Paper wins 40% and loses 10%. Scissors, which beats their favourite, gains only 0.1, "
        "since it runs into all that rock.",
    ),
    2: Exercise(
        _triple,
        hint="Each option's share is in proportion to the stake between the other two.",
        why="The stakes opposite rock, paper and scissors are 1, 3 and 1. "
        "A stronger rock means more paper, and less rock.",
        within=0.01,
    ),
    3: Exercise(
        lambda: payoffs("units", costs={"Cavalry": 250}).price_ranges()["Archers"].high,
        hint="Set the cost of cavalry first, and then read the archers' bar on the Prices tab.",
        why="Archers exist to beat cavalry. They are worth buying while 150 ÷ their cost is above "
        "85 ÷ 250. So one unit's fair price depends on the prices of the others.",
        within=2,
    ),
    4: Exercise(
        lambda: next(cost for cost in range(100, 300, 10) if _tamed(cost)),
        hint="Choose square-law in the panel, and raise the cost of infantry until every share "
        "is 10% or more. It is possible to go too far.",
        why="Under the square law cheap units gain twice from their numbers, so they must cost "
        "more. A price is fair only for a given combat model.",
        accept=_tamed,
    ),
    5: Exercise(
        _forest_winner,
        hint="It is not the unit that got stronger. Who is needed to stop it?",
        why="Stronger infantry call for more of the cavalry that beat them. "
        "Each new ground asks for a new mix, which keeps the choice alive.",
    ),
}
