"""Stacking the first deal: finding the chance outcomes that put named cards in named zones.

A trial deal shows where each place of each shuffle ends up. Each wanted card is then traced
back through those shuffles to a real card, and pinned along the way.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from explorer.engine.cards import Card
from explorer.engine.chance import Pick, Roll, stream
from explorer.engine.machine import Machine
from explorer.engine.moves import Move, chance_move
from explorer.engine.seats import CHANCE, REFEREE
from explorer.engine.table import Table
from explorer.engine.wording import quoted, unknown

MAX_TRIES = 50_000


class Token(NamedTuple):
    """A card of the trial deal, and the place in a shuffle that it last came from, if any."""

    card: Card
    shuffle: int | None
    place: int


Pins = dict[tuple[int, int], Card]


def _play_deal(position: Machine, seed: int, pins: Pins) -> list[Move]:
    moves: list[Move] = []
    shuffles = 0
    while position.actor is CHANCE:
        rng, step = stream(seed, *position.chance_stream()), position.stack[-1]
        if isinstance(step, Roll):
            moves.append(position.draw(rng))
        else:
            table = position.state.table
            pinned = {place: card for (n, place), card in pins.items() if n == shuffles}
            order, labels = _arrange(step.cards(table), pinned, rng), table.labels()
            order = order[:1] if isinstance(step, Pick) else order
            moves.append(chance_move([labels[card] for card in order], True))
            shuffles += 1
        position.apply(moves[-1])
    return moves


def _arrange(cards: list[Card], pinned: Mapping[int, Card], rng: Random) -> list[Card]:
    loose = list((Counter(cards) - Counter(pinned.values())).elements())
    rng.shuffle(loose)
    return [pinned.get(place) or loose.pop() for place in range(len(cards))]


def _trace(trial: Machine) -> tuple[dict[str, list[Token]], list[list[Token]]]:
    """Each zone's tokens after the table's history, and the tokens that went into each shuffle."""
    zones: dict[str, list[Token]] = {}
    inputs: list[list[Token]] = []
    for verb, cards, _, zone, *rest in reversed([*trial.acts(REFEREE)]):
        if verb == "add":
            zones[zone] = [Token(card, None, place) for place, card in enumerate(cards)]
        elif verb == "shuffle":
            inputs.append([token for name in (zone, *rest[0]) for token in zones[name]])
            zones.update((name, []) for name in rest[0])
            zones[zone] = [Token(card, len(inputs) - 1, i) for i, card in enumerate(cards)]
        elif verb == "pick":
            inputs.append([token for token in zones[zone] if rest[3] in (None, token.card.back)])
            left = [token.card for token in inputs[-1]]
            left.remove(cards[0])
            mixed = [Token(card, len(inputs) - 1, i) for i, card in enumerate((*cards, *left))]
            zones[zone] = [token for token in zones[zone] if token not in inputs[-1]] + mixed[1:]
            zones[rest[1]].append(mixed[0])
        elif verb == "move":
            at, target, to, _ = rest
            at = [token.card for token in zones[zone]].index(cards[0]) if at is None else at
            token = zones[zone].pop(at)
            zones[target].insert(len(zones[target]) if to is None else to, token)
        elif verb in ("deal", "merge"):
            zones[rest[0]] += zones[zone][: len(cards)]
            del zones[zone][: len(cards)]
    return zones, inputs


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
    by_label = {label: card for card, label in table.labels().items()}
    wanted = {}
    for zone, faces in deal.items():
        size = len(table[zone])
        if not isinstance(faces, str | list | tuple):
            raise ValueError(f"The deal for {zone!r} must be a list of faces.")
        names = [faces] if isinstance(faces, str) else faces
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


def stacked(opening: Any, seed: int, deal: Mapping[str, Sequence[str]]) -> list[Move]:
    """The chance outcomes, up to the first decision, that give this deal."""
    if not isinstance(opening, Machine):
        raise ValueError("This game's deal can't be stacked.")
    trial = opening.copy()
    _play_deal(trial, seed, {})
    table = trial.state.table
    wanted = _wanted(deal, table)
    zones, inputs = _trace(trial)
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
