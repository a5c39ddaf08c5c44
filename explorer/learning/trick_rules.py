"""Working out which card wins a trick, from who leads the next one."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from itertools import product
from typing import Any, NamedTuple

from explorer.bots.learned.contests import FAMILY, ZONE, Standing, Zones, words_in
from explorer.bots.learned.layout import Contest, Layout, split
from explorer.engine import Card, Move

FEWEST, MOST, NEARLY_ALL = 20, 200, 0.85  # tricks, and the share that a rule must explain


class Play(NamedTuple):
    seat: int
    card: str
    choices: int
    zones: dict[str, tuple[str, ...]]  # before it
    trumps: dict[str, str]  # what each place that could name the trump had


class Trick(NamedTuple):
    cards: list[str]
    trumps: dict[str, str]
    winner: int  # the place of the next leader's card


class TrickRules:
    def __init__(self, players: int) -> None:
        self._players = players
        self._plays = deque[Play](maxlen=players)
        self._tricks = defaultdict[str, list[Trick]](list)  # by zone

    def note(
        self, seat: int, move: Move, choices: int, fields: Mapping[str, Any], zones: Zones
    ) -> None:
        """A move, out of so many, with what its seat saw before it."""
        if move.card is None or move.secret:
            return
        seen = {zone: tuple(map(str, cards)) for zone, cards, _ in zones if cards}
        trumps = {
            n: str(v) for n, v in words_in(fields).items() if isinstance(v, str | Enum | Card)
        }
        trumps |= {ZONE + zone: cards[0] for zone, cards in seen.items() if len(cards) == 1}
        last = [*self._plays]
        self._plays.append(Play(seat, move.card.face, choices, seen, trumps))
        seats, cards = [play.seat for play in last], [play.card for play in last]
        # After a hand's last trick, the lead need not go to the winner.
        if len({*seats}) == self._players > 1 and last[0].choices > 1:
            for zone, held in last[-1].zones.items():
                if [*held] == cards[:-1] and zone not in seen and zone not in last[0].zones:
                    self._tricks[zone].append(Trick(cards, last[-1].trumps, seats.index(seat)))

    def contest(self, layout: Layout) -> Contest | None:
        """The rule that explains most tricks, and of two such the simpler."""
        shares = {
            contest: _explained(contest, tricks[:MOST], layout)
            for zone, tricks in self._tricks.items()
            if len(tricks) >= FEWEST
            for contest in _contests(zone, tricks, layout)
        }
        best = max(shares, key=shares.__getitem__, default=None)
        return best if best and shares[best] >= NEARLY_ALL else None


def _contests(zone: str, tricks: Sequence[Trick], layout: Layout) -> Iterator[Contest]:
    families = {FAMILY + split(card, layout).family for trick in tricks for card in trick.cards}
    places = {place for trick in tricks for place in trick.trumps}
    for trump in ("", *sorted(families), *sorted(places)):
        yield from (Contest(zone, trump, *rest) for rest in product((True, False), (1, -1)))


def _explained(contest: Contest, tricks: Sequence[Trick], layout: Layout) -> float:
    right = 0
    for trick in tricks:
        trump = trick.trumps.get(contest.trump, contest.trump.removeprefix(FAMILY))
        standing = Standing(contest, split(trump, layout).family)
        right += standing.after([split(card, layout) for card in trick.cards])[1] == trick.winner
    return right / len(tricks)
