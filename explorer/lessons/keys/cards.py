"""Lesson 7: finding and mending a wrong price in a sheet of cards."""

from functools import cache
from typing import TYPE_CHECKING

from explorer.api.card_balance import balance
from explorer.api.games import load
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, choice, slider, yes_or_no
from explorer.lessons.market_day import MarketDay
from explorer.lessons.predictions import Prediction

if TYPE_CHECKING:
    from explorer.design.prices.verdicts import CardResult

GAME, BROKEN, GAMES = MarketDay(), "Goat", 100


def _returns(name: str, day: float) -> float:
    """A card's points, and its income on each day after the one on which it is bought."""
    card = GAME.cards[name]
    return float(card.points + card.income * (GAME.days - day))


def _last_day() -> int:
    return max(d for d in range(1, GAME.days + 1) if _returns(BROKEN, d) >= GAME.cards[BROKEN].cost)


def _about_day(day: float) -> str:
    returns, cost = _returns(BROKEN, day), GAME.cards[BROKEN].cost
    said = f"Bought on day {day:g}, it brings in {returns:g}, and costs {cost}."
    return said + " It still pays on a later day." * (day < _last_day())


@cache
def _weighed(cost: float) -> "CardResult":
    if cost not in range(1, 21):
        raise ValueError("A cost is a whole number from 1 to 20.")
    game = load(GAME, cards={BROKEN: {"cost": int(cost)}})
    return balance(game, games=GAMES, bots="thrifty", jobs=1)[BROKEN]


def _is_bought(cost: float) -> bool:
    taken = _weighed(cost).taken
    return bool(taken and taken.value)


def _about_cost(cost: float) -> str:
    card = _weighed(cost)
    if not _is_bought(cost):
        return f"At {cost:g} the bots never buy it, so you have as good as cut it from the game."
    return f"At {cost:g} the verdict is “{card.verdict}”. {card.text}"


PREDICTIONS = {
    1: Prediction(
        "One price in this sheet is badly wrong. Which, and which way?",
        [choice(*GAME.cards, label="The card"), choice("Too cheap", "Too dear", label="It is")],
        "Every other card is worth about a point for each coin. The Goat scores nothing, so it "
        "looks weak in the sheet. But its income comes every day, and buys the cards that do "
        "score. Whoever can buy one early should, so the first days hold no real choice.",
    ),
    2: Prediction(
        "Does the player with more Horses tend to win? And is the Horse too cheap?",
        [
            choice("Win", "Lose", "Either, evenly", label="They tend to"),
            yes_or_no("Too cheap"),
        ],
        "Winners hold more Horses, and yet its price is fair. Whoever rolls well or has the "
        "better income can afford the dearest card, so it is a *sign* of winning. Counting what "
        "the winners hold would have had you weaken the wrong card. To find a cause, step in.",
    ),
}
EXERCISES = {
    1: Exercise(
        lambda: _returns("Hen", 1),
        hint="It pays on each day after the one on which you buy it.",
        why="Five days of income and one point make 6, which is just what it costs.",
        question="You buy a Hen on day 1. Counting a coin as a point, what does it bring in by "
        "the end?",
        fields=[box()],
        slips={
            5: "That is its income. It also scores.",
            7: "Income comes before buying, so it pays nothing on day 1.",
            2: "Its income comes every day, and not just once.",
            0: "That is what is left after its cost. The question is what it brings in.",
        },
    ),
    2: Exercise(
        _last_day,
        hint="Count the days that are left after the one on which you buy it.",
        why="An income card is worth less each day, so it must be priced for the day on which it "
        "is worth most. Then buying it late is a mistake that a player can learn to avoid.",
        question="Take the card that the weighing found. What is the last day on which buying "
        "it still pays back its cost?",
        fields=[slider(1, GAME.days, label="Day")],
        outcome=_about_day,
    ),
    3: Exercise(
        lambda: _returns(BROKEN, 1) - 1,
        hint="Start from its fair price. It has to leave the buyer a little gain.",
        why="It is still worth buying early, and no longer at any moment.",
        accept=lambda cost: _weighed(cost).verdict == "fair" and _is_bought(cost),
        question="Give that card a cost at which it is fair, and is still bought. Each check "
        f"plays about {GAMES} games a card from seed 0, so it takes a moment.",
        fields=[slider(1, 15, label="Cost")],
        outcome=_about_cost,
    ),
    4: Exercise(
        lambda: "Play more games",
        hint="Lesson 5 met the same words, about the seats in Pig.",
        why="Its interval holds fair and unfair prices alike, and more games make that narrower.",
        question="Suppose that the verdict on a card is *can't tell*. What do you do?",
        fields=[choice("Call it fair", "Change its price", "Play more games")],
        slips={
            "Call it fair": "No fault was found, but these games might have missed a large one.",
            "Change its price": "Which way? These games don't say.",
        },
    ),
}
