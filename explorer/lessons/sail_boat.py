"""The answer key of the Sail Boat study."""

from dataclasses import asdict
from fractions import Fraction
from itertools import product

from explorer.api.games import load
from explorer.games.sail_boat.trials import trial
from explorer.lessons.checking import Exercise

DIE = range(1, 7)


def _home_rate() -> Fraction:
    scoring = [roll for roll in DIE if roll > 1]
    points, goods = Fraction(3 * len(scoring), 6), Fraction(sum(scoring), 6)
    return points / (1 + goods / 3)


def _raid_wins() -> Fraction:
    surprise = asdict(load("sail-boat", "repaired").options)["surprise"]
    return Fraction(sum(ours + surprise > theirs for ours, theirs in product(DIE, DIE)), 36)


def _trade_needs(name: str) -> bool:
    """Whether trade falls below 3 a player when one repair is undone."""
    draft = load("sail-boat")
    name, repairs = name.strip().lower().replace(" ", "_"), draft.presets["repaired"]
    if name not in repairs:
        raise ValueError(f"Choose from: {', '.join(repairs)}.")
    game = load("sail-boat", "repaired", **{name: getattr(draft.options, name)})
    return trial(game, games=12, seed=1).trades().value < 3


EXERCISES = {
    1: Exercise(
        answer=lambda: Fraction(sum(roll >= 3 for roll in DIE), 6),
        hint="A roll of 2 to 6 removes that many goods. Which rolls leave no pink?",
        why="Four rolls of the six reset it. So a player can be reset twice within a few turns.",
    ),
    2: Exercise(
        answer=_home_rate,
        hint="A 1 scores nothing and uses nothing. Count the turns that replace the goods used.",
        why="A consumption gives 2.5 points and uses 10/3 goods, which take 10/9 turns to make. "
        "Any plan must beat 45/38 points a turn.",
        within=0.02,
    ),
    3: Exercise(
        answer=lambda: 1 - Fraction(19, 20) ** 20,
        hint="Find the chance that all 20 intervals hold the truth, and take it from 1.",
        why="1 - 0.95²⁰ is about 64%. A search will find something even where there is nothing, "
        "so test its winner again on fresh games.",
        within=0.01,
    ),
    4: Exercise(
        answer=_raid_wins,
        hint="Count the pairs of dice, of 36, in which the raider's plus the surprise is higher.",
        why="Without the surprise it would be 15 in 36, too seldom to be worth a turn.",
    ),
    5: Exercise(
        answer=lambda: "both_stances",
        accept=_trade_needs,
        hint="Trade survives without that one. What lets a player sail again, or want to?",
        why="Repeated trade needs both the means and a reason. Several repairs pass this test.",
    ),
}
