"""Lesson 3: flexibility, rarity and wear."""

from explorer.api.payoffs import payoffs
from explorer.lessons.checking import Exercise

PAIR, LANCE = "Sword and bow", "Storm lance"


def _slowest() -> float:
    """The lowest speed, in hundredths, at which the light pair is in use."""
    return next(n / 100 for n in range(100, 201) if payoffs("weapons", speed=n / 100).mix[PAIR])


def _sure_enough() -> float:
    """The share of ground enemies at which the axe draws level with the light pair."""
    table = payoffs("weapons").to_frame()
    ground, air = table.loc["Battle axe"] - table.loc[PAIR]
    return float(air / (air - ground))


def _best_use() -> str:
    table = payoffs("weapons", rarity=0).to_frame()
    return str((table.loc[LANCE] - table.loc["Battle axe"]).idxmax())


def _fights() -> int:
    return next(
        fights
        for fights in range(50)
        if not payoffs("weapons", rarity=0, wear=1 - 0.9**fights).mix[LANCE]
    )


def _all_three(rarity: float) -> bool:
    """Whether the lance and another loadout are both the best reply to some dungeon."""
    table = payoffs("weapons", rarity=rarity)
    best = {table.best_response([n, 100 - n]).options[0] for n in range(101)}
    return {LANCE, "Battle axe", "Crossbow"} <= best


EXERCISES = {
    1: Exercise(
        _slowest,
        hint="The pair must beat a coin toss between the heavy weapons. Slide the speed until "
        "the yellow line clears the point where the red and the blue cross.",
        why="The pair deals 31.5 at speed 1, and needs 36. It is speed that buys flexibility.",
        within=0.012,
    ),
    2: Exercise(
        _sure_enough,
        hint="Press Reset, then drag the ball towards Ground until the best reply changes. "
        "Give the share of ground enemies.",
        why="The axe deals 12, and up to 48 more as ground enemies grow likelier. It passes the "
        "pair at 57%. Flexibility is insurance, and a scout's report makes it worth less.",
        within=0.012,
    ),
    3: Exercise(
        _best_use,
        hint="The lance deals the same to both. What would you deal without it?",
        why="It adds 68 against a flier, and only 20 on the ground. "
        "Saving a rare thing for the right moment is the strategy that rarity adds.",
    ),
    4: Exercise(
        lambda: next(n / 100 for n in range(0, 101, 5) if _all_three(n / 100)),
        hint="Slide the rarity until the strip under the lines shows the axe, the lance and the "
        "crossbow. Give it as 0.1 or as '10%'.",
        why="The lance is now the pick for an unknown dungeon, and each heavy weapon for a known "
        "one. But see what became of the sword and bow: two options can't share one job.",
        accept=_all_three,
    ),
    5: Exercise(
        _fights,
        hint="After n fights it deals 80 × 0.9 ** n. Compare that with the sword and bow.",
        why="After 7 fights it deals 38.3, less than the pair's 39.4. "
        "Wear gives the player back the choice that the lance took away.",
    ),
}
