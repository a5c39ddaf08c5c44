"""What a game's pack shows of how its cards' names are to be read."""

from collections import Counter
from itertools import chain
from typing import Any

from explorer.bots.learned.layout import Layout, split
from explorer.engine import SPECTATOR, Game
from explorer.engine.rules.settings import card_lists


def ranks_of(game: Game[Any], layout: Layout) -> dict[str, int]:
    """A card with no number ranks above the one before it in its family, as a jack does."""
    ranks, last = dict[str, int](), Counter[str]()
    for face in game.opening().known_to(SPECTATOR).faces():
        family, rest, size = split(face, layout)
        if rest:
            ranks[face] = last[family] = max(last[family] + 1, int(size or 0))
    return ranks


def whole_names(game: Game[Any]) -> frozenset[str]:
    """Names such as "Old boot", whose words say nothing apart, as those of "Gold mine" may."""
    names = {
        *game.opening().known_to(SPECTATOR).faces(),
        *chain(*card_lists(game.options).values()),
    }
    uses = Counter(word for name in names for word in name.split(" "))
    return frozenset(n for n in names if " " in n and all(uses[word] == 1 for word in n.split(" ")))
