"""Rules of thumb for judging a hand of Spades before the bidding."""

from collections.abc import Sequence

from explorer.games.spades.pieces import SPADES, SUITS, rank_of, suit_of

ACE = 12
# The tricks to expect from an ace, a king and a queen that have enough cards beside them.
SIDE_HONOURS = (0.95, 0.65, 0.25)
SPADE_HONOURS = (1.0, 0.9, 0.6, 0.3)
RUFFS = (0.9, 0.7, 0.3)  # from a spare spade, on the first three rounds of a side suit
# The chance that an ace takes a trick, as the lowest card of a side suit, the second lowest...
SIDE_RISKS = (0.7, 0.4, 0.15, 0.03)
LENGTH_RISKS = (0.0, 0.0, 0.08, 0.4)  # that the first, second... spade outlasts the others'


def _suits(hand: Sequence[str]) -> dict[str, list[int]]:
    """The ranks held in each suit, lowest first."""
    return {suit: sorted(rank_of(f) for f in hand if suit_of(f) == suit) for suit in SUITS}


def _honours(ranks: list[int], worths: Sequence[float]) -> list[float]:
    return [worths[ACE - rank] for rank in ranks if ACE - rank < min(len(ranks), len(worths))]


def expected_tricks(hand: Sequence[str]) -> float:
    """About how many tricks a hand takes, from its honours, long spades and ruffs."""
    sides = _suits(hand)
    spades = sides.pop(SPADES)
    high, long = _honours(spades, SPADE_HONOURS), max(0, len(spades) - 3)
    tricks = sum(high) + 0.85 * min(long, len(spades) - len(high))
    for ranks in sides.values():
        tricks += sum(_honours(ranks, SIDE_HONOURS)) * (1 if len(ranks) < 5 else 0.75)
    ruffs = sorted((r for ranks in sides.values() for r in RUFFS[len(ranks) :]), reverse=True)
    return tricks + sum(ruffs[: max(0, len(spades) - len(high) - long)])


def nil_chance(hand: Sequence[str], partners_bid: int | None = None) -> float:
    """The rough chance that a hand takes no trick, with a partner who tries to cover it."""
    sides = _suits(hand)
    spades = sides.pop(SPADES)
    chance = 1.0
    for i, rank in enumerate(spades):
        higher_unseen = ACE - rank - (len(spades) - 1 - i)
        chance *= (1 - 0.55**higher_unseen) * (1 - LENGTH_RISKS[min(i, 3)])
    # A short suit lets dangerous cards be thrown away, and a strong partner overtakes more.
    ease = 0.6 + 0.13 * min(3, *map(len, sides.values()))
    ease *= 1 if partners_bid is None else max(0.5, 1.25 - 0.08 * partners_bid)
    for ranks in sides.values():
        for i, rank in enumerate(ranks):
            lower_unseen = (rank - i) / max(1, ACE - i)
            chance *= max(0.0, 1 - ease * SIDE_RISKS[min(i, 3)] * lower_unseen**3)
    return chance
