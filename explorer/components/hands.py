"""A hand for each seat: who sees it, whether its order is known, and passing hands on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from explorer.components.component import Component, zone_of
from explorer.engine import EVERYONE, Card, Game, Move, Sight, State
from explorer.text.wording import listed, unknown

SEEN_BY = {
    "owner": "which only they see",
    "others": "which only the others see",
    "everyone": "which lies face up",
    "nobody": "which lies face down",
}


@dataclass
class Clues:
    """What each seat has been told of each place in its hand. Later places have had no clue."""

    told: list[list[str]]

    def drawn(self, name: str) -> dict[str, object]:
        lines = [
            " · ".join(f"card {at + 1} is {words}" for at, words in enumerate(hand) if words)
            for hand in self.told
        ]
        return {"told": lines} if any(lines) else {}


class Hands(Component):
    """`hand = Hands()` gives the zones "hand 0", "hand 1" and so on.

    An `ordered` hand keeps its cards in the order in which they came, so everyone can follow
    each one, and moves name places and not cards.
    """

    def __init__(self, seen_by: str = "owner", *, ordered: bool = False, text: str = "") -> None:
        super().__init__(text)
        if seen_by not in SEEN_BY:
            raise unknown("seen_by of hands", seen_by, SEEN_BY)
        self.seen_by, self.ordered = seen_by, ordered or seen_by in ("others", "nobody")

    def rule_text(self) -> str:
        order = " Its cards stay in the order in which they came." * self.ordered
        return f"Each player has a hand, {SEEN_BY[self.seen_by]}.{order}"

    def add(self, s: State) -> None:
        """Make the hands, in `setup`. A component that deals to them does this itself."""
        if f"{self.name} 0" not in s.table.zones:
            _add(s, self.name, self.game.players, self.seen_by, self.ordered)
            s.say(self.rule, "Each player has a hand, {how}.", how=SEEN_BY[self.seen_by])

    def zone(self, seat: int) -> str:
        return f"{self.name} {self._seat(seat)}"

    def cards(self, s: State, seat: int) -> Sequence[Card]:
        return s.table[self._made(s, self.zone(seat))]

    def moves(self, s: State, seat: int, kind: str, *more: Any, secret: bool = False) -> list[Move]:
        """A move for each card or, in an ordered hand, for each place from 0: "play card 1"."""
        cards = self.cards(s, seat)
        if not self.ordered:
            return [Move(kind, card, *more, secret=secret) for card in cards]
        rest = "".join(f" {part}" for part in more)
        return [
            Move(kind, at, *more, text=f"{kind} card {at + 1}{rest}", secret=secret)
            for at in range(len(cards))
        ]

    def play(self, s: State, seat: int, which: Card | int, to: str, verb: str = "plays") -> Sight:
        """Move a card, or the one at a place, to the zone `to`, and say so."""
        sight = take(s, self._made(s, self.zone(seat)), which, zone_of(s, to, seat))
        s.say(self.rule, "{seat} {verb} {card}.", seat=seat, verb=verb, card=sight)
        return sight

    def tell(self, s: State, seat: int, clue: object, fits: Callable[[Card], object]) -> list[int]:
        """Tell everyone which places of an ordered hand hold a card that `fits` the clue."""
        if not self.ordered:
            raise ValueError(f"Clues are about places, so declare {self.name} with ordered=True.")
        cards = self.cards(s, seat)
        places = [at for at, card in enumerate(cards) if fits(card)]
        if not isinstance(getattr(s, self.name, None), Clues):
            self._keep(s, Clues([[] for _ in range(self.game.players)]), Clues)
        told = getattr(s, self.name).told[seat]
        told += [""] * (len(cards) - len(told))
        for at in places:
            told[at] = ", ".join(dict.fromkeys(filter(None, [*told[at].split(", "), str(clue)])))
        which = f"card{'s' * (len(places) > 1)} {listed(at + 1 for at in places)}"
        found = which if places else "no card"
        s.say(
            self.rule,
            "{seat} gets the clue “{clue}”. It fits {found}.",
            seat=seat,
            clue=clue,
            found=found,
        )
        return places

    def pass_on(self, s: State, direction: int = 1, seats: Sequence[int] | None = None) -> None:
        """Everyone hands all their cards to the next seat or, with -1, to the one before."""
        pass_on(s, self.rule, self.name, self._seats(seats), direction)


def _add(s: State, name: str, players: int, seen_by: str, ordered: bool) -> None:
    for seat in range(players):
        others = [other for other in range(players) if other != seat]
        who: Any = {"owner": seat, "others": others, "everyone": EVERYONE, "nobody": ()}[seen_by]
        drawn = "places" if ordered else "row"
        s.table.add(f"{name} {seat}", seen_by=who, held=not ordered, drawn=drawn)
    s.table.add(f"{name} in passing", held=not ordered, drawn="if any")


def add_hands(game: Game[Any], s: State, name: str) -> None:
    """Make the hands of this name if they are missing: the game's `Hands`, or private ones."""
    if isinstance(hands := getattr(game, name, None), Hands):
        hands.add(s)
    elif f"{name} 0" not in s.table.zones and name not in s.table.zones:
        _add(s, name, game.players, "owner", ordered=False)
    elif f"{name} 0" in s.table.zones and f"{name} in passing" not in s.table.zones:
        s.table.add(f"{name} in passing", held=s.table.zones[f"{name} 0"].held, drawn="if any")


def take(s: State, zone: str, which: Card | str | int, target: str) -> Sight:
    """Move a card out of a zone by itself, its face or its place. Its clues go with it."""
    if isinstance(which, str):
        which = next((card for card in s.table[zone] if card.face == which), Card(which))
    name, _, seat = zone.rpartition(" ")
    if isinstance(clues := getattr(s, name, None), Clues):
        at = which if isinstance(which, int) else list(s.table[zone]).index(which)
        at += len(s.table[zone]) * (at < 0)
        del clues.told[int(seat)][at : at + 1]
    if isinstance(which, int):
        return s.table.move(zone, target, at=which)
    return s.table.move(zone, target, which)


def take_all(s: State, zone: str, target: str) -> Sight:
    name, _, seat = zone.rpartition(" ")
    if isinstance(clues := getattr(s, name, None), Clues):
        clues.told[int(seat)] = []
    return s.table.move_all(zone, target)


def pass_on(s: State, rule: str, name: str, seats: Sequence[int], direction: int) -> None:
    if direction not in (1, -1):
        raise ValueError(f"Hands pass in the direction 1 or -1, not {direction!r}.")
    ring, spare = seats[::direction], f"{name} in passing"
    if len(ring) < 2:
        return
    take_all(s, f"{name} {ring[-1]}", spare)
    for giver, taker in zip(ring[-2::-1], ring[:0:-1], strict=True):
        got = take_all(s, f"{name} {giver}", f"{name} {taker}")
        s.say(rule, "{seat} passes {cards} to {to:seat}.", seat=giver, cards=got, to=taker)
    got = s.table.move_all(spare, f"{name} {ring[0]}")
    s.say(rule, "{seat} passes {cards} to {to:seat}.", seat=ring[-1], cards=got, to=ring[0])
