"""Lesson 1: interesting choices, wasted choices, dominance and duplicates."""

from collections.abc import Mapping
from fractions import Fraction

from explorer.api.payoffs import payoffs
from explorer.lessons.exercises import Exercise
from explorer.lessons.fields import choice, each, several, slider, yes_or_no
from explorer.lessons.predictions import Prediction
from explorer.text.wording import listed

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


def _one_more_roll(total: float) -> str:
    after = sum(total + die for die in range(2, 7)) / 6
    return f"Holding keeps {total:g}, and one more roll leaves {after:.2f} on average."


def _dominated() -> set[str]:
    return {step.option for step in payoffs(SPELLS).dominated() if step.side == "row"}


def _about_spells(named: set[str]) -> str:
    table, dominated = payoffs(SPELLS).to_frame(), _dominated()
    said = [
        f"No spell or mix beats {spell} against {table.loc[spell].idxmax()}."
        for spell in sorted(named - dominated)
    ]
    said += ["A duplicate is equal, and not worse."] * bool(named & {"Fire", "Blaze"})
    if (found := named & dominated) and found != dominated:
        said.append(f"{listed(found)} is dominated, and so is one that you have not named.")
    return " ".join(said)


def _with_mist(against_golems: float) -> Mapping[str, tuple[float, float]]:
    """The least and the most that each spell has of a best mix."""
    return payoffs(SPELLS, cells={("Mist", "Golems"): against_golems}).share_ranges()


def _mist_repaired(against_golems: float) -> bool:
    return _with_mist(against_golems)["Mist"][0] > 0


def _about_mist(against_golems: float) -> str:
    shares, opening = _with_mist(against_golems), f"At {against_golems:g},"
    if not (mist := shares["Mist"][0]):
        if against_golems < 2:
            return f"{opening} a coin toss between Fire and Frost still beats Mist everywhere."
        return f"{opening} Mist is still left out: a mix of Fire, Frost and Quake is safer."
    out = [spell for spell in ("Fire", "Frost", "Quake") if not shares[spell][1]]
    if len(out) == 3:
        return f"{opening} Mist takes the whole mix, so the choice is gone. Try another figure."
    rest = f"It pushes out {listed(out)}." if out else "The specialists keep a share too."
    return f"{opening} Mist gets {mist:.1%} of the best mix. {rest}"


def _survivor() -> str:
    mix = payoffs(PRICE_WAR).mix
    return max(mix, key=mix.__getitem__)


PREDICTIONS = {
    1: Prediction(
        "You have a turn total of 5, of 15 or of 30. Is one more roll worth it in each case?",
        each(["With 5", "With 15", "With 30"], "Roll", "Hold"),
        "Rolling is better at 5 and at 15, and worse at 30. The best move changes with the "
        "position, so the choice is interesting. Pig has no other choice, and that one is enough "
        "to carry it.",
    ),
    2: Prediction(
        "You pay an artist for six spells. How many different ones will a good player use?",
        [choice("2", "3", "4", "5", "6")],
        "Blaze is Fire with another name, and Spark is a weaker Fire. That leaves four, and one "
        "of those has a fault that is harder to see: the next exercise finds it. Looks are a fair "
        "reason to keep a duplicate, as long as you know that looks are all it adds.",
    ),
    3: Prediction(
        "Both would rather have 3 points than 1. Can it ever pay you to cooperate?",
        [yes_or_no("If they meet once"), yes_or_no("If they meet 200 times")],
        "Played once, Defect is a **dominant strategy**: it makes the other option useless, so "
        "both get 1. Over 200 turns, Always defect no longer dominates. Against Tit for tat, "
        "which copies your last move, it gets 204 where cooperating gets 600. The payoffs of one "
        "turn have not changed. Repeating it made the choice depend on the other player.",
    ),
    4: Prediction(
        "What kind of move is each of the six?",
        each(
            ["Stripes", "Stars", "Walk", "Scramble", "Ride", "Rest"],
            "Chrome",
            "Dominant",
            "Never best",
        ),
        "The flags are chrome, riding is dominant, and resting is wasted. The report below gives "
        "each change in the win rate with its interval.\n\nWalking and scrambling are harder to "
        "see. These bots pick at random, and beside a random move those two are about average, so "
        "banning or forcing them changes little. The report calls them dominated because riding "
        "is always on offer too, and does far better. A report knows only what its bots can show "
        "it, so check its findings against your own reasoning.",
    ),
}
EXERCISES = {
    1: Exercise(
        _even_total,
        hint="A 1 loses the total. The other five faces add 2 + 3 + 4 + 5 + 6 between them.",
        why="One face in six loses the total, and the other five add 20 between them. "
        "So the best move flips at 20, and a player has to watch the position.",
        question="At what turn total are holding and rolling once more worth the same?",
        fields=[slider(0, 40)],
        outcome=_one_more_roll,
    ),
    2: Exercise(
        _dominated,
        hint="There are two. For the second, compare each row with half Fire and half Frost.",
        why="Fire beats Spark everywhere. No one spell beats Mist, but a coin toss between Fire "
        "and Frost deals 5, 5 and 2, which does. The dullest option is often the all-rounder.",
        question="An option can also be dominated by a *mix*: tossing a coin between two others "
        "may do better against every monster. Which spells are dominated, by one spell or by a "
        "mix? Work it out by hand, then check it in the panel below.",
        fields=[several("Fire", "Frost", "Quake", "Spark", "Blaze", "Mist")],
        outcome=_about_spells,
    ),
    3: Exercise(
        lambda: next(n for n in range(10) if 0 < _with_mist(n)["Mist"][0] < 0.99),
        hint="Click Mist's cell under Golems in the panel, and slide until it gets a share.",
        why="A repair moves the other options too, so look at the whole mix after each one.",
        accept=_mist_repaired,
        question="Repair Mist by changing only its damage against Golems. It must get a share of "
        "the best mix. Many answers are right, and they make different games.",
        fields=[slider(0, 12, 0.5, label="Against Golems")],
        outcome=_about_mist,
    ),
    4: Exercise(
        _survivor,
        hint="First strike out the row that another always beats. Your rival will do the same, "
        "so strike out that column too, and look again.",
        why="Middle beats High everywhere. With High gone on both sides, Low beats Middle. "
        "Both shops earn 2 where they could have earned 6: dominance can spoil a game for all.",
        question="Removing one dominated option can expose another. Which price is left at the "
        "end?",
        fields=[choice("High", "Middle", "Low")],
        slips={
            "High": "Both would like High, but Middle earns you more than High whatever the other "
            "shop does.",
            "Middle": "Middle does beat High. Now strike High out for both shops, and compare the "
            "two rows that are left.",
        },
    ),
    5: Exercise(
        lambda: bool(payoffs("repeated-dilemma", mistakes=0.05).duplicates()),
        hint="After one slip, which of the two can ever cooperate again?",
        why="Tit for tat can be won back after a slip, and Grudger can't. Two features are "
        "duplicates only until the game has a situation that tells them apart.",
        question="Grudger cooperates until anyone defects, and then never again. With no slips, "
        "it is a duplicate of Tit for tat, which copies your last move. Is it still one if 5% of "
        "all moves come out wrong by mistake? To see, choose the repeated dilemma in the panel "
        "and slide **Mistakes**.",
        fields=[yes_or_no()],
        slips={
            True: "They play alike only as long as nobody defects and then makes amends. A "
            "mistake is just such a case.",
        },
    ),
}
