"""Lesson 3: flexibility, rarity and wear."""

from explorer.api.payoffs import payoffs
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import choice, each, per_cent, slider, yes_or_no
from explorer.lessons.predictions import Prediction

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


def _replies(rarity: float) -> set[str]:
    """The loadouts that are the best reply to some dungeon."""
    table = payoffs("weapons", rarity=rarity)
    return {table.best_response([n, 100 - n]).options[0] for n in range(101)}


def _all_three(rarity: float) -> bool:
    return {LANCE, "Battle axe", "Crossbow"} <= _replies(rarity)


def _about_rarity(rarity: float) -> str:
    if _all_three(rarity):
        return ""
    if LANCE in _replies(rarity):
        return f"At {rarity:.0%} the lance is still so common that it crowds out the heavy weapons."
    return f"At {rarity:.0%} the lance is so rare that it is never the best pick."


def _about_speed(speed: float) -> str:
    dealt = payoffs("weapons", speed=speed).best_response([1, 1]).payoffs
    pair, heavy = dealt[PAIR], dealt["Battle axe"]
    said = f"At {speed:g} the pair deals {pair:.1f}, and the coin toss {heavy:.0f}."
    return said + " A lower speed would do." * (speed > _slowest() + 0.012)


def _about_ground(share: float) -> str:
    dealt = payoffs("weapons").best_response([share, 1 - share]).payoffs
    return f"At {share:.0%} the axe deals {dealt['Battle axe']:.1f}, the pair {dealt[PAIR]:.1f}."


def _about_wear(fights: float) -> str:
    if fights == _fights():
        return ""
    state = "out already, so it dropped out sooner" if fights > _fights() else "still the best pick"
    dealt = payoffs("weapons", rarity=0, wear=1 - 0.9**fights).best_response([1, 1]).payoffs
    return f"After {fights:g} the lance deals {dealt[LANCE]:.1f}, and is {state}."


PREDICTIONS = {
    1: Prediction(
        "The sword and bow have no bad fight. For what share of fliers are they the best pick?",
        [choice("Few fliers", "About half", "Many fliers", "None")],
        "For none. If you know which enemy is likelier, you take its specialist. If you don't, a "
        "coin toss between the two averages 36 against either enemy, and the pair deals 35. An "
        "exact average would only tie with the coin. Only a player who fears one bad fight more "
        "than a low average would take the pair.",
    ),
    2: Prediction(
        "Now swapping takes two seconds, but light weapons strike a quarter faster. Is that "
        "enough to make the pair worth taking?",
        [yes_or_no()],
        "It is now the best pick against an unknown enemy. **Flexibility comes from speed.** A "
        "quick weapon leaves time to see what has come, and to answer it.",
    ),
    3: Prediction(
        "A scout reports that four enemies in five are on the ground. What do you take?",
        [choice("Battle axe", "Crossbow", "Sword and bow")],
        "The axe now deals 50.4. The flexible pick suits a first visit or a beginner, and the "
        "specialist rewards a player who knows the dungeon. Each is best somewhere, so the choice "
        "is interesting.",
    ),
    4: Prediction(
        "If charges are everywhere, how many of the four loadouts are worth a thought? And if you "
        "have one for only one fight in five?",
        each(["Charges everywhere", "One fight in five"], "1", "2", "3", "4"),
        "A common lance is dominant, and wipes out the choice that we have just built. A very "
        "rare one is no use as your only weapon. In any one fight there is nothing to decide: "
        "with a charge it is the best, and without one you can't use it. So rarity removes "
        "*tactical* choices. What it adds is *strategy*: over the whole trip, when do you spend "
        "the few charges that you have?",
    ),
    5: Prediction(
        "Charges are everywhere, but each fight takes a tenth of the edge that the lance has "
        "left. When is the lance the best pick?",
        each(["New", "After 4 fights", "After 10 fights"], "Always", "For some dungeons", "Never"),
        "New, the lance answers everything. After four fights the specialists are back, for a "
        "player who knows what is coming. After ten it stays at home. One item has given three "
        "different games, and a new question: is this fight worth the wear?",
    ),
}
EXERCISES = {
    1: Exercise(
        _slowest,
        hint="The pair must beat a coin toss between the heavy weapons. Slide the speed until "
        "the yellow line clears the point where the red and the blue cross.",
        why="The pair deals 31.5 at speed 1, and needs 36. It is speed that buys flexibility.",
        within=0.012,
        question="With a swap of two seconds, what is the lowest speed at which the sword and bow "
        "are in the best mix?",
        fields=[slider(1, 2, 0.01, label="Speed")],
        outcome=_about_speed,
    ),
    2: Exercise(
        _sure_enough,
        hint="Press Reset, then drag the ball towards Ground until the best reply changes. "
        "Give the share of ground enemies.",
        why="The axe deals 12, and up to 48 more as ground enemies grow likelier. It passes the "
        "pair at 57%. Flexibility is insurance, and a scout's report makes it worth less.",
        within=0.012,
        question="At speed 1.25 and a swap of two seconds, above what share of ground enemies "
        "does the axe beat the sword and bow?",
        fields=[per_cent()],
        slips={
            0.43: "That is the share of fliers at that point. Give the share on the ground.",
        },
        outcome=_about_ground,
    ),
    3: Exercise(
        _best_use,
        hint="The lance deals the same to both. What would you deal without it?",
        why="It adds 68 against a flier, and only 20 on the ground. "
        "Saving a rare thing for the right moment is the strategy that rarity adds.",
        question="You carry the axe, and find a lance with one charge. You will meet both kinds "
        "of enemy. On which should you spend it?",
        fields=[choice("Ground", "Air")],
        slips={
            "Ground": "The axe is already good on the ground, so the charge would add little "
            "there.",
        },
    ),
    4: Exercise(
        lambda: next(n / 100 for n in range(0, 101, 5) if _all_three(n / 100)),
        hint="Slide the rarity until the strip under the lines shows the axe, the lance and the "
        "crossbow.",
        why="The lance is now the pick for an unknown dungeon, and each heavy weapon for a known "
        "one. But see what became of the sword and bow: two options can't share one job.",
        accept=_all_three,
        question="Press **Reset** in the panel. Find a rarity at which the lance, the axe and the "
        "crossbow are each the best reply to some dungeon. Many answers are right.",
        fields=[per_cent("Rarity")],
        outcome=_about_rarity,
    ),
    5: Exercise(
        _fights,
        hint="It deals 80, then 72, then 64.8, and so on. Compare that with the sword and bow.",
        why="After 7 fights it deals 38.3, less than the pair's 39.4. "
        "Wear gives the player back the choice that the lance took away.",
        question="After how many fights does the lance first drop out of the best mix against an "
        "unknown enemy?",
        fields=[slider(0, 20, unit="fights")],
        outcome=_about_wear,
    ),
}
