"""Stacking the first deal: finding the chance outcomes that put named cards in named zones.

A trial deal shows where each place of each shuffle ends up. Each wanted card is then traced
back through those shuffles to a real card, and pinned along the way.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from numbers import Integral
from random import Random
from typing import Any, NamedTuple

from explorer.engine.play.play_out import finish, play_out, scripted
from explorer.engine.play.table_position import TablePosition
from explorer.engine.rules.chance import Roll
from explorer.engine.rules.moves import Move
from explorer.engine.rules.streams import stream
from explorer.engine.table.acts import Follower, Route, Seen
from explorer.engine.table.cards import Card
from explorer.engine.table.seats import REFEREE
from explorer.engine.table.table import Table
from explorer.text.wording import quoted, unknown

MAX_TRIES = 50_000


class Token(NamedTuple):
    """A card of the trial deal, and the place in a shuffle that it last came from, if any."""

    card: Card
    shuffle: int | None
    place: int


Pins = dict[tuple[int, int], Card]


def _play_deal(position: TablePosition, seed: int, pins: Pins) -> list[Move]:
    moves: list[Move] = []
    shuffles = count()

    def draw(_: object) -> Move:
        rng, step = stream(seed, *position.chance_stream()), position.chance_step
        if isinstance(step, Roll):
            moves.append(position.draw(rng))
        else:
            table, number = position.state.table, next(shuffles)
            pinned = {place: card for (n, place), card in pins.items() if n == number}
            moves.append(step.giving(table, _arrange(step.cards(table), pinned, rng)))
        return moves[-1]

    finish(play_out(position, scripted([]), draw))
    return moves


def _arrange(cards: list[Card], pinned: Mapping[int, Card], rng: Random) -> list[Card]:
    loose = list((Counter(cards) - Counter(pinned.values())).elements())
    rng.shuffle(loose)
    return [pinned.get(place) or loose.pop() for place in range(len(cards))]


class _Trace(Follower):
    """Each zone's tokens after a trial deal, and the tokens that went into each shuffle or pick."""

    def __init__(self, trial: TablePosition) -> None:
        self.zones: dict[str, list[Token]] = {}
        self.inputs: list[list[Token]] = []
        for act in reversed([*trial.known_to(REFEREE).acts()]):
            self.apply(act)

    def _mixed(self, tokens: list[Token], order: Sequence[Any]) -> list[Token]:
        self.inputs.append(tokens)
        return [Token(card, len(self.inputs) - 1, place) for place, card in enumerate(order)]

    def _add(self, cards: Sequence[Card], mask: int, zone: str, held: bool) -> None:
        self.zones[zone] = [Token(card, None, place) for place, card in enumerate(cards)]

    def _carry(self, seen: Seen, mask: int, route: Route) -> None:
        source, target = self.zones[route.source], self.zones[route.target]
        at = route.at
        if at is None:
            at = next(place for place, token in enumerate(source) if token.card is seen)
        token = source.pop(at)
        target.insert(len(target) if route.to is None else route.to, token)

    def _merge(self, cards: Sequence[Seen], mask: int, source: str, target: str) -> None:
        self._deal(cards, mask, source, target)  # the tokens keep their order

    def _shuffle(self, cards: Sequence[Seen], mask: int, zone: str, sources: Sequence[str]) -> None:
        tokens = [token for name in (zone, *sources) for token in self.zones[name]]
        self.zones |= {name: [] for name in sources}
        self.zones[zone] = self._mixed(tokens, cards)

    def _picked(self, seen: Seen, mask: int, route: Route, back: str | None) -> None:
        held = self.zones[route.source]
        tokens = [token for token in held if back in (None, token.card.back)]
        left: list[Seen] = [token.card for token in tokens]
        left.remove(seen)
        taken, *rest = self._mixed(tokens, [seen, *left])
        self.zones[route.source] = [token for token in held if token not in tokens] + rest
        self.zones[route.target].append(taken)

    def _see(self, cards: Sequence[Seen], mask: int, zone: str, start: int | None) -> None:
        """A look moves no card."""

    def _claim(self, cards: object, mask: int, zone: str, absent: frozenset[Card]) -> None:
        """Nor does a claim."""


class _Search:
    def __init__(self, inputs: list[list[Token]]) -> None:
        self.inputs, self.tries = inputs, MAX_TRIES
        self.pins: Pins = {}
        self.taken: set[tuple[int, int]] = set()

    def supply(self, token: Token, card: Card) -> Iterator[None]:
        """Each way to make a token this card. The pins hold while the generator is paused."""
        self.tries -= 1
        if token.shuffle is None:
            if token.card is card:
                yield
            return
        spot, tried = (token.shuffle, token.place), set()
        self.pins[spot] = card
        for i, source in enumerate(self.inputs[token.shuffle]):
            kind = source.card if source.shuffle is None else source.shuffle
            if (token.shuffle, i) not in self.taken and kind not in tried and self.tries > 0:
                tried.add(kind)
                self.taken.add((token.shuffle, i))
                yield from self.supply(source, card)
                self.taken.remove((token.shuffle, i))
        del self.pins[spot]

    def solve(self, wishes: Sequence[tuple[Sequence[Token], Card]]) -> Pins | None:
        """Pins that give each wish its card, in one of the tokens that it allows."""
        if not wishes:
            return dict(self.pins)
        tokens, card = wishes[0]
        tried = set()
        for token in tokens:
            kind = token.card if token.shuffle is None else token.shuffle
            if kind in tried:
                continue
            tried.add(kind)
            rest = [([t for t in allowed if t is not token], c) for allowed, c in wishes[1:]]
            for _ in self.supply(token, card):
                if (pins := self.solve(rest)) is not None:
                    return pins
        return None


def _wanted(deal: Any, table: Table) -> dict[str, list[Card]]:
    if not isinstance(deal, Mapping):
        raise ValueError(f"A deal maps zones to lists of faces, not {quoted(deal)}.")
    by_label = table.labelled()
    wanted = {}
    for zone, faces in deal.items():
        size = len(table[zone])
        if not isinstance(faces, str | int | list | tuple | range):
            raise ValueError(f"The deal for {zone!r} must be a list of faces.")
        given = [faces] if isinstance(faces, str | int) else faces
        names: list[Any] = [str(name) if isinstance(name, Integral) else name for name in given]
        if len(names) > size:
            raise ValueError(f"The deal names {len(names)} cards for {zone!r}, which gets {size}.")
        for name in names:
            if not isinstance(name, str) or name not in by_label:
                raise unknown("card", name, by_label)
        wanted[zone] = [by_label[name] for name in names]
    stock = Counter(card for zone in table.zones for card in table[zone])
    for card, n in Counter(card for cards in wanted.values() for card in cards).items():
        if n > stock[card]:
            raise ValueError(f"The deal names {card} {n} times, and the game has {stock[card]}.")
    return wanted


def stacked(opening: TablePosition, seed: int, deal: Mapping[str, Sequence[str]]) -> list[Move]:
    """The chance outcomes, up to the first decision, that give this deal."""
    trial = opening.copy()
    _play_deal(trial, seed, {})
    table = trial.state.table
    wanted = _wanted(deal, table)
    trace = _Trace(trial)
    zones, inputs = trace.zones, trace.inputs
    wishes = [
        (zones[zone] if table.zones[zone].held else [zones[zone][i]], card)
        for zone, cards in wanted.items()
        for i, card in enumerate(cards)
    ]
    names = [zone for zone, cards in wanted.items() for _ in cards]
    for zone, (tokens, card) in zip(names, wishes, strict=True):
        if _Search(inputs).solve([(tokens, card)]) is None:
            able = [c for c in table.pack if _Search(inputs).solve([(tokens, c)]) is not None]
            raise ValueError(
                f"No deal puts {card} there in {zone!r}. It can be: {', '.join(map(str, able))}."
            )
    pins = _Search(inputs).solve(wishes)
    if pins is not None:
        position = opening.copy()
        moves, dealt = _play_deal(position, seed, pins), position.state.table
        if all(
            not Counter(cards) - Counter(dealt[zone])
            if dealt.zones[zone].held
            else list(dealt[zone][: len(cards)]) == cards
            for zone, cards in wanted.items()
        ):
            return moves
    raise ValueError(
        f"No deal gives all of {quoted(dict(deal))} at once: it leaves another zone short of cards."
    )
