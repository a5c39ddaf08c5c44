"""The cards at a place that moves name: how they fit each other, and how one more would."""

from collections.abc import Sequence

from explorer.bots.learned.layout import Name, Numbers

Pile = tuple[Name, ...]
Fit = tuple[tuple[str, float], ...]


def likeness(pile: Pile) -> Numbers:
    """What makes a flush, a set or a run of some cards with ranks."""
    if len(sizes := _sizes(pile)) < 2:
        return {}
    return {
        " families": len({card.family for card in pile}),
        " most alike": max(map(sizes.count, sizes)),
        " gaps": max(sizes) - min(sizes) + 1 - len({*sizes}),
    }


def fit(card: Name, pile: Pile) -> Fit:
    """How a card, or a word, stands to a pile."""
    kindred = sum(other.family == card.family for other in pile)
    found: Numbers = {
        "holds of that kind": kindred,
        "holds of other kinds": len(pile) - kindred,
        "= all of that kind": kindred == len(pile),
    }
    if card.size is not None and (gaps := [card.size - size for size in _sizes(pile)]):
        run = {0, *gaps}
        found |= {
            "holds of that rank": gaps.count(0),
            "holds next in rank": gaps.count(1) + gaps.count(-1),
            "holds higher": sum(gap < 0 for gap in gaps),
            "= all of that rank": len(run) == 1,
            "= a run": len(run) == len(gaps) + 1 == max(run) - min(run) + 1,
            "= above the last": max(0, gaps[-1]),
            "= below the last": max(0, -gaps[-1]),
        }
    return tuple(each for each in found.items() if each[1])


def _sizes(pile: Pile) -> Sequence[float]:
    return [card.size for card in pile if card.size is not None]
