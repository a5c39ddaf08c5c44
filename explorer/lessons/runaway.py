"""The answers to lesson 4, on runaway leaders."""

from collections.abc import Mapping

from explorer.games.mill_town.closeness import races
from explorer.games.mill_town.rules import MillTown
from explorer.lessons.checking import Exercise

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


def _open_and_close(given: Mapping[str, float]) -> bool:
    if not all(float(value).is_integer() for value in given.values()):
        raise ValueError("Both settings are whole numbers.")
    found = races(scale=int(given["scale"]), luck=int(given["luck"]), games=GAMES)
    return given["luck"] >= 10 and found.leader_wins.high < 0.8 and found.gap.high < 0.15


EXERCISES = {
    1: Exercise(
        lambda: MillTown(scale=40).takings([40, 0, 0]),
        "40 mills are two doublings from 10. Each doubling multiplies what one mill takes by 1.4.",
        "Each mill takes 3 × 1.4 × 1.4 = 5.88, so four times the mills take nearly eight times "
        "the coins. Those coins buy more mills, and the lead feeds itself.",
        within=0.5,
    ),
    2: Exercise(
        _lead_left,
        "Red has twice as many mills, and each of them takes 40% less than one of Blue's.",
        "2 × 0.6 = 1.2. Red still earns more, so building was no mistake. But Red now grows more "
        "slowly for its size than Blue does, and that is what keeps a race tight.",
    ),
    3: Exercise(
        _least_scope,
        "Compare MillTown(scale=20, scope=n).takings([30, 0, 0]) with takings([10, 10, 10]).",
        "One trade of 30 takes 120.1. Three trades of 10 take 90, and 10 sets add 10 a point of "
        "scope, so 3 falls just short. Near that value, both ways of playing are worth a thought.",
    ),
    4: Exercise(
        _luck_tightens,
        "Compare races(scale=40).gap with races(scale=40, luck=20).gap.",
        "Luck makes it less sure who will win, and then scale magnifies the luck, so the final "
        "gap grows. An open race and a close race are different things.",
    ),
    5: Exercise(
        lambda: {"scale": -30, "luck": 10},
        "Luck must be 10 or more, and it widens the gap. Which slider narrows it? Watch the upper "
        "ends of the intervals.",
        "A diseconomy keeps the players within reach of each other, and then a little luck is "
        "enough to change their order.",
        accept=_open_and_close,
    ),
}
