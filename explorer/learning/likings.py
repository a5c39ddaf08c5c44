"""The measures by which a bot chooses among the moves of one kind."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from explorer.engine import Move
from explorer.learning.phrases import is_measure, place_in
from explorer.learning.watching import Choice, Watch

FEWEST_CASES = 5  # in each half of the games
CLEAR = 0.12  # how much more often than by chance it must take one end of a measure
ALIKE = 0.9  # the share of choices in which two measures must agree, to say the same
NEARLY = 0.75  # of the best one's leaning, which is enough for a plainer one that says the same
Key = tuple[str, int]  # a measure's name, with 1 for its highest and -1 for its lowest


class Extreme(NamedTuple):
    """The moves at one end of a measure, `among` those compared, and the one that was `made`."""

    moves: frozenset[Move]
    among: frozenset[Move]
    made: Move

    @property
    def taken(self) -> bool:
        return self.made in self.moves

    @property
    def chance(self) -> float:
        return len(self.moves) / len(self.among)

    def beside(self, other: "Extreme | None") -> "Extreme":
        """Among just the moves that another measure does not tell from the one made."""
        if other is None:
            return self
        among = self.among & other.moves if other.taken else self.among - other.moves
        return Extreme(self.moves & among, among, self.made)


def extremes(watch: Watch, choice: Choice) -> dict[Key, Extreme]:
    """For each measure that varies, high and low."""
    amounts = (*watch.bot.layout.amounts,)

    def wanted(name: str) -> bool:
        """An amount is no card, though a card may bear its number."""
        return is_measure(name) and not (name.startswith(amounts) and " holds " in name)

    facts = watch.move_facts(choice, wanted)
    rivals = {move: each for move, each in facts.items() if move.kind == choice.move.kind}
    found = {}
    for name in {name for each in rivals.values() for name in each}:
        place = place_in(name)  # only moves that have that part are compared by it
        able = [move for move in rivals if place is None or place < len(move.parts)]
        values = {move: rivals[move].get(name, 0) for move in able * (choice.move in able)}
        if len(met := set(values.values())) > 1:
            for sign, end in ((1, max(met)), (-1, min(met))):
                moves = frozenset(move for move in values if values[move] == end)
                found[name, sign] = Extreme(moves, frozenset(values), choice.move)
    return found


def leanings(seen: Sequence[dict[Key, Extreme]], most: int) -> list[Key]:
    """The clearest first: one for each field or zone, and no two that say the same."""
    leaning, met = dict[Key, float](), Counter[Key]()
    for found in seen:
        for key, extreme in found.items():
            leaning[key] = leaning.get(key, 0) + extreme.taken - extreme.chance
            met[key] += 1
    keys = [key for key in met if met[key] >= FEWEST_CASES and leaning[key] >= CLEAR * met[key]]
    keys.sort(key=lambda key: (-round(leaning[key], 6), len(key[0]), key))
    told: list[Key] = []
    while keys and len(told) < most:
        best = keys[0]
        alike = [key for key in keys if _agree(seen, best, key)]
        plain = (
            k for k in alike if k[0].endswith(": size") and leaning[k] >= NEARLY * leaning[best]
        )
        told.append(next(plain, best))
        others = (key for key in keys if key not in alike and _subject(key) != _subject(told[-1]))
        keys = [key for key in others if _adds_to(seen, key, told[-1])]
    return told


def _subject(key: Key) -> str:
    return key[0].partition(": ")[2].lstrip("* ").split(" ")[0]


def _adds_to(seen: Sequence[dict[Key, Extreme]], key: Key, told: Key) -> bool:
    """Whether a liking is more than a side effect of one that is told."""
    left = [each[key].beside(each.get(told)) for each in seen if key in each]
    return fmean(extreme.taken - extreme.chance for extreme in left) >= CLEAR / 3


def _agree(seen: Sequence[dict[Key, Extreme]], one: Key, other: Key) -> bool:
    """Whether the moves that one of them picks are nearly always among the other's."""
    pairs = [(each[one].moves, each[other].moves) for each in seen if one in each and other in each]
    within = max(sum(a <= b for a, b in pairs), sum(b <= a for a, b in pairs))
    return len(pairs) >= FEWEST_CASES and within >= ALIKE * len(pairs)
