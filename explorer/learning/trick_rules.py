"""Working out which card wins a trick, from who leads the next one."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from itertools import permutations, product
from typing import Any, NamedTuple

from explorer.bots.learned.contests import FAMILY, ZONE, Standing, Zones, words_in
from explorer.bots.learned.layout import Contest, Layout, Name, split
from explorer.engine import Card, Move

FEWEST, MOST, NEARLY_ALL = 20, 200, 0.85  # tricks, and the share that a rule must explain
CLEARLY_MORE, MOST_RANKS = 0.03, 20  # of the tricks, for another order of so many ranks


class Play(NamedTuple):
    seat: int
    card: str
    choices: int
    zones: dict[str, tuple[str, ...]]  # before it
    trumps: dict[str, str]  # what each place that could name the trump had


class Trick(NamedTuple):
    cards: list[str]
    trumps: dict[str, str]
    foretold: dict[str, str]  # likewise, at the last move that was no card, such as a bid
    winner: int  # the place of the next leader's card


class TrickRules:
    def __init__(self, players: int) -> None:
        self._players = players
        self._plays = deque[Play](maxlen=players)
        self._tricks = defaultdict[str, list[Trick]](list)  # by zone
        self._foretold: dict[str, str] = {}

    def note(
        self, seat: int, move: Move, choices: int, fields: Mapping[str, Any], zones: Zones
    ) -> None:
        """A move, out of so many, with what its seat saw before it."""
        seen = {zone: tuple(map(str, cards)) for zone, cards, _ in zones if cards}
        trumps = {
            n: str(v) for n, v in words_in(fields).items() if isinstance(v, str | Enum | Card)
        }
        trumps |= {ZONE + zone: cards[0] for zone, cards in seen.items() if len(cards) == 1}
        if move.card is None or move.secret:
            self._foretold = trumps
            return
        last = [*self._plays]
        self._plays.append(Play(seat, move.card.face, choices, seen, trumps))
        seats, cards = [play.seat for play in last], [play.card for play in last]
        # After a hand's last trick, the lead need not go to the winner.
        if len({*seats}) == self._players > 1 and last[0].choices > 1:
            for zone, held in last[-1].zones.items():
                if [*held] == cards[:-1] and zone not in seen and zone not in last[0].zones:
                    trick = Trick(cards, last[-1].trumps, self._foretold, seats.index(seat))
                    self._tricks[zone].append(trick)

    def contest(self, layout: Layout) -> Contest | None:
        """The rule that explains most tricks, and of two such that which is known sooner."""
        shares = {
            contest: _explained(contest, tricks[:MOST], layout)
            for zone, tricks in self._tricks.items()
            if len(tricks) >= FEWEST
            for contest in _contests(zone, tricks, layout)
        }
        if not shares:
            return None
        most = max(shares.values())
        best = max((c for c in shares if shares[c] == most), key=self._known_sooner)
        tricks = self._tricks[best.zone][:MOST]
        reordered = best._replace(order=_order(best, tricks, layout))
        if (share := _explained(reordered, tricks, layout)) >= most + CLEARLY_MORE:
            best, most = reordered, share
        return best if most >= NEARLY_ALL else None

    def _known_sooner(self, contest: Contest) -> int:
        source, tricks = contest.trump, self._tricks[contest.zone]
        return sum(trick.foretold.get(source) == trick.trumps.get(source) for trick in tricks)


def _contests(zone: str, tricks: Sequence[Trick], layout: Layout) -> Iterator[Contest]:
    families = {FAMILY + split(card, layout).family for trick in tricks for card in trick.cards}
    places = {place for trick in tricks for place in trick.trumps}
    for trump in ("", *sorted(families), *sorted(places)):
        yield from (Contest(zone, trump, *rest) for rest in product((True, False), (1, -1)))


def _judged(contest: Contest, trick: Trick, layout: Layout) -> tuple[list[Name], Standing, int]:
    trump = trick.trumps.get(contest.trump, contest.trump.removeprefix(FAMILY))
    cards = [split(card, layout) for card in trick.cards]
    return cards, *Standing(contest, split(trump, layout).family).after(cards)


def _explained(contest: Contest, tricks: Sequence[Trick], layout: Layout) -> float:
    return sum(_judged(contest, each, layout)[2] == each.winner for each in tricks) / len(tricks)


def _order(contest: Contest, tricks: Sequence[Trick], layout: Layout) -> tuple[str, ...]:
    """From the order of the sizes, a rank moves while that explains more, as a high ten may."""
    beat, sizes = Counter[tuple[str, str]](), dict[str, float]()
    for trick in tricks:
        cards, standing, _ = _judged(contest, trick, layout)
        winner = cards[trick.winner]
        sizes |= {card.rest: card.size or 0 for card in cards}
        rivals = (c for c in cards if standing.strength(c)[0] == standing.strength(winner)[0])
        beat.update((winner.rest, card.rest) for card in rivals)

    def wrong(order: list[str]) -> int:
        places = {rest: place for place, rest in enumerate(order)}
        return sum(n for (a, b), n in beat.items() if contest.sign * (places[a] - places[b]) < 0)

    order = sorted(sizes, key=lambda rest: (sizes[rest], rest))
    while len(order) <= MOST_RANKS:
        moved = [order]
        for old, new in permutations(range(len(order)), 2):
            moved.append(order[:old] + order[old + 1 :])
            moved[-1].insert(new, order[old])
        if (best := min(moved, key=wrong)) is order:
            break
        order = best
    return tuple(order)
