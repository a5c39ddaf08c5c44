"""Whether a rival keeps to one thing in its secret choices, by Bayes' rule."""

from collections.abc import Sequence

import numpy as np

from explorer.bots.learned.layout import NUMBER
from explorer.bots.learned.rows import Array
from explorer.engine import Move

STUBBORN = 0.5  # the chance, before any choice, that it keeps to some word of the moves
LAPSE = 0.05  # the share of its choices in which it then forgets to


class Offer:
    """Moves, with the chance of each in good play. The most and the least count as words."""

    def __init__(self, moves: Sequence[Move], chances: Array) -> None:
        self.moves, self.chances = moves, chances
        self.words = [set(str(move).split()) for move in moves]
        sizes = [sum(map(float, NUMBER.findall(str(move)))) for move in moves]
        if min(sizes) < max(sizes):
            ends = {max(sizes): {"the most"}, min(sizes): {"the least"}}
            self.words = [
                own.union(ends.get(n, ())) for own, n in zip(self.words, sizes, strict=True)
            ]

    def keeping_to(self, word: str) -> Array:
        has = np.array([word in own for own in self.words])
        kept = self.chances * has if has.any() else self.chances
        chances: Array = (1 - LAPSE) * kept / kept.sum() + LAPSE * self.chances
        return chances


def foreseen(past: Sequence[tuple[Offer, Move]], now: Offer) -> Array:
    """Each move's chance of being made now out of stubbornness. The rest is that of good play.

    A word that the rival has never chosen is too unlikely to count.
    """
    telling = set.union(*now.words) - set.intersection(*now.words)
    chosen = [(offer, offer.moves.index(move)) for offer, move in past]
    words = sorted(telling.intersection(w for offer, place in chosen for w in offer.words[place]))
    if not words:
        return np.zeros(len(now.moves))
    odds = np.full(len(words), STUBBORN / (1 - STUBBORN) / len(telling))
    for offer, place in chosen:
        odds *= [offer.keeping_to(word)[place] / offer.chances[place] for word in words]
    found: Array = odds @ [now.keeping_to(word) for word in words] / (1 + odds.sum())
    return found
