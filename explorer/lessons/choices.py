"""Lesson 1: interesting choices, wasted choices, dominance and duplicates."""

from fractions import Fraction

from explorer.api.payoffs import payoffs
from explorer.lessons.checking import Exercise

SPELLS = """\
Spell;  Trolls; Ghosts; Golems
Fire;        8;      2;      2
Frost;       2;      8;      2
Quake;       1;      0;      9
Spark;       6;      1;      1
Blaze;       8;      2;      2
Mist;        4;      4;      1
"""
PRICE_WAR = """\
symmetric; High; Middle; Low
High;         6;      1;   0
Middle;       8;      4;   1
Low;          7;      5;   2
"""


def _even_total() -> int:
    """The turn total at which one more roll of Pig gains nothing on average."""
    return next(t for t in range(100) if Fraction(sum(t + die for die in range(2, 7)), 6) <= t)


def _mist_repaired(against_golems: float) -> bool:
    table = payoffs(SPELLS, cells={("Mist", "Golems"): against_golems})
    return table.share_ranges()["Mist"][0] > 0


def _survivor() -> str:
    mix = payoffs(PRICE_WAR).mix
    return max(mix, key=mix.__getitem__)


EXERCISES = {
    1: Exercise(
        _even_total,
        hint="A 1 loses the total. The other five faces add 2 + 3 + 4 + 5 + 6 between them.",
        why="One face in six loses the total, and the other five add 20 between them. "
        "So the best move flips at 20, and a player has to watch the position.",
    ),
    2: Exercise(
        lambda: {s.option for s in payoffs(SPELLS).dominated() if s.side == "row"},
        hint="There are two. For the second, compare each row with half Fire and half Frost.",
        why="Fire beats Spark everywhere. No one spell beats Mist, but a coin toss between Fire "
        "and Frost deals 5, 5 and 2, which does. The dullest option is often the all-rounder.",
    ),
    3: Exercise(
        lambda: next(n for n in range(10) if _mist_repaired(n)),
        hint="Click Mist's cell under Golems in the panel, and slide until it gets a share.",
        why="Mist now has a job, as the safe pick, and the specialists still have theirs.",
        accept=_mist_repaired,
    ),
    4: Exercise(
        _survivor,
        hint="First strike out the row that another always beats. Your rival will do the same, "
        "so strike out that column too, and look again.",
        why="Middle beats High everywhere. With High gone on both sides, Low beats Middle. "
        "Both shops earn 2 where they could have earned 6: dominance can spoil a game for all.",
    ),
    5: Exercise(
        lambda: bool(payoffs("repeated-dilemma", mistakes=0.05).duplicates()),
        hint="After one slip, which of the two can ever cooperate again?",
        why="Tit for tat can be won back after a slip, and Grudger can't. Two features are "
        "duplicates only until the game has a situation that tells them apart.",
    ),
}
