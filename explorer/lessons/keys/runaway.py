"""The answers to lesson 4, on runaway leaders."""

from collections.abc import Mapping
from functools import cache

from explorer.games.mill_town.closeness import Races, races
from explorer.games.mill_town.rules import MillTown
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import box, each, per_cent, slider, yes_or_no
from explorer.lessons.predictions import Prediction

GAMES = 200


def _least_scope() -> int:
    games = (MillTown(scale=20, scope=scope) for scope in range(7))
    return next(g.options.scope for g in games if g.takings([10, 10, 10]) > g.takings([30, 0, 0]))


def _lead_left() -> float:
    """Red's takings against Blue's, with twice the mills."""
    game = MillTown(scale=-40)
    return game.takings([20, 0, 0]) / game.takings([10, 0, 0])


def _luck_tightens() -> bool:
    calm, wild = (races(scale=40, luck=luck, games=GAMES // 2).gap for luck in (0, 20))
    return wild.value < calm.value


def _about_scope(scope: float) -> str:
    if scope != int(scope):
        return "A scope is a whole number."
    game = MillTown(scale=20, scope=int(scope))
    three, one = game.takings([10, 10, 10]), game.takings([30, 0, 0])
    said = f"At {scope:g}, three trades take {three:.1f} and one takes {one:.1f}."
    return said + " A smaller scope would do." * (scope > _least_scope())


@cache
def _races(scale: float, luck: float) -> Races:
    if not (scale.is_integer() and luck.is_integer()):
        raise ValueError("Both settings are whole numbers.")
    return races(scale=int(scale), luck=int(luck), games=GAMES)


def _faults(given: Mapping[str, float]) -> list[str]:
    found = _races(**given)
    faults = {
        "Your players want a luck of at least 10.": given["luck"] < 10,
        "The race is not surely open enough.": found.leader_wins.high >= 0.8,
        "The finish is not surely close enough.": found.gap.high >= 0.15,
    }
    return [fault for fault, present in faults.items() if present]


def _about_race(given: Mapping[str, float]) -> str:
    found = _races(**given)
    figures = f"the half-time leader wins {found.leader_wins:.0%}, and the gap is {found.gap:.1%}."
    return " ".join(
        [f"In {GAMES} games from seed 0 between sensible bots, {figures}", *_faults(given)]
    )


PREDICTIONS = {
    1: Prediction(
        "Leave out the die. Red starts with 20 coins more, and so has 14 mills after round 1 "
        "where Blue has 12. That is 17% more. How far ahead will Red be after round 10?",
        [slider(0, 400, 5, "%")],
        "With constant returns, both fortunes grow at much the same rate, and Red stays about as "
        "far ahead in proportion. With increasing returns the richer player also grows *faster*. "
        "That is a runaway leader. With decreasing returns the lead melts.",
    ),
    2: Prediction(
        "Three equal bots play. If half-time told nothing, its leader would win one game in "
        "three. How often will that leader win?",
        [per_cent("At a scale of 40"), per_cent("At a scale of −40")],
        "The brackets are 95% intervals, and those of the half-time leader are far apart. Under "
        "the economy of scale, the second half hardly ever changes the result: two players sit "
        "through five rounds of a game that they have lost. Under the diseconomy, a few per cent "
        "separate first from last, so every small decision counts. Choose that when you want a "
        "contest of strategy.",
    ),
    3: Prediction(
        "Who wins when scale pays? When scope pays? When both do?",
        each(["Scale 20", "Scope 4", "Both"], "The specialist", "The generalist", "Either can"),
        "Each line is 50 games from seed 0. Either economy alone makes one way of playing "
        "dominant, and the choice of where to build is wasted. With both, either plan can win. "
        "Synergies that pull against each other make an interesting choice, but only while their "
        "sizes are close, because any edge compounds.",
    ),
    4: Prediction(
        "Start from the runaway, and raise the luck to 60. What happens to the half-time leader's "
        "chances? What happens to the gap at the end?",
        each(["The half-time leader's wins", "The gap at the end"], "Up", "About the same", "Down"),
        "Luck that grows with the stakes does give the others a way back. It has a price: the "
        "more that the last rolls decide, the less that anyone's play does.",
    ),
}
EXERCISES = {
    1: Exercise(
        lambda: MillTown(scale=40).takings([40, 0, 0]),
        "40 mills are two doublings from 10. Each doubling multiplies what one mill takes by 1.4.",
        "Each mill takes 3 × 1.4 × 1.4 = 5.88, so four times the mills take nearly eight times "
        "the coins. Those coins buy more mills, and the lead feeds itself.",
        within=0.5,
        question="At a scale of 40, how many coins does one trade of 40 mills take in a round? In "
        "a trade of 10, each mill takes 3.",
        fields=[box("coins")],
        slips={
            120: "That is 40 mills at 3 each. But each takes more as the trade grows.",
            168: "That is one doubling. From 10 mills to 40 there are two.",
            216: "You added 40% twice. The second doubling adds 40% to the new figure, so they "
            "multiply.",
            5.88: "That is what one mill takes, and there are 40.",
        },
    ),
    2: Exercise(
        _lead_left,
        "Red has twice as many mills, and each of them takes 40% less than one of Blue's.",
        "2 × 0.6 = 1.2. Red still earns more, so building was no mistake. But Red now grows more "
        "slowly for its size than Blue does, and that is what keeps a race tight.",
        question="At a scale of −40, Red has one trade of 20 mills and Blue one of 10. Red's "
        "takings are how many times Blue's?",
        fields=[box("times")],
        slips={
            0.6: "That compares one mill with one mill. Red has twice as many.",
            2: "Twice the mills would take twice the coins only at a scale of 0.",
            0.8: "A mill loses 40%, so it keeps 60%.",
            1.6: "The 40% comes off every one of Red's mills, and not just off the new ones.",
            2.8: "That is at a scale of +40. Here each mill takes less.",
        },
    ),
    3: Exercise(
        _least_scope,
        "Three trades of 10 make 10 sets, so each point of scope adds 10 coins.",
        "One trade of 30 takes 120.1. Three trades of 10 take 90, and 10 sets add 10 a point of "
        "scope, so 3 falls just short. Near that value, both ways of playing are worth a thought.",
        question="At a scale of 20, what is the smallest scope at which three trades of 10 mills "
        "take more than one trade of 30?",
        fields=[slider(0, 6, label="Scope")],
        outcome=_about_scope,
    ),
    4: Exercise(
        _luck_tightens,
        "In the panel, press Runaway and note the gap at the end. Then slide the luck to 20.",
        "Luck makes it less sure who will win, and then scale magnifies the luck, so the final "
        "gap grows. An open race and a close race are different things.",
        question="Perhaps a little luck would be kinder than a lot. At a scale of 40, does "
        "raising the luck from 0 to 20 make the finish closer?",
        fields=[yes_or_no()],
        slips={
            True: "Luck makes the race more open: the leader changes more often. Closeness is the "
            "gap at the end.",
        },
    ),
    5: Exercise(
        lambda: {"scale": -30, "luck": 10},
        "Luck must be 10 or more, and it widens the gap. Which slider narrows it? Watch the upper "
        "ends of the intervals.",
        "A diseconomy keeps the players within reach of each other, and then a little luck is "
        "enough to change their order.",
        accept=lambda given: not _faults(given),
        question="You are the designer. Your players like dice, so the luck must be at least 10. "
        "Find a scale and a luck at which the half-time leader wins under 80% of games, and the "
        "last player ends under 15% behind. Both whole intervals must clear those marks, with no "
        "scope and no head start.",
        fields=[slider(-40, 40, 5, label="Scale"), slider(0, 100, 5, label="Luck")],
        outcome=_about_race,
    ),
}
