"""Whole histories: chance outcomes and secret moves that would have shown a viewer the same.

The present world comes from the belief, and the past from walking the cards' tracks backward.
Copies of a face count apart, as they do in a belief.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from random import Random
from typing import NamedTuple

from explorer.engine.belief.belief import Belief
from explorer.engine.belief.tracks import SHUFFLING, Tracks
from explorer.engine.narration.redaction import concealed
from explorer.engine.narration.trail import Trail
from explorer.engine.rules.chance import CardStep, Roll
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.moves import Move, flattened
from explorer.engine.table.cards import Card
from explorer.engine.table.seats import CHANCE, REFEREE

World = Mapping[str, Sequence[Card]]
WALKS = 24  # pasts drawn for one present world, of which one is kept by its weight
MAX_DEAD_ENDS = 400
MAX_WORLDS = 50


class Past(NamedTuple):
    """One way to a present world, from the first stride that was walked back to."""

    now: World
    then: World
    faces: dict[int, tuple[Card, ...]]  # by track
    weight: Fraction  # beside the other walks from the same world
    choices: Fraction  # the part of its chance that stands in for the seats' choices of cards
    moves: tuple[Move, ...] = ()  # the whole line, where it is known in place of `faces`


class Histories:
    """The histories that fit a view. It reads nothing but what the viewer saw."""

    def __init__(self, opening: Machine, viewer: int, trail: Trail, belief: Belief) -> None:
        self.opening, self.viewer, self.trail, self.belief = opening, viewer, trail, belief
        self.tracks = Tracks(trail, viewer)

    def walk(self, now: World, choose: Callable[[list[Card]], Card], first: int = 0) -> Past | None:
        """Undo every stride from `first` on. None if the choices lead to a dead end."""
        tracks, faces = self.tracks, dict[int, tuple[Card, ...]]()
        zones = {zone: list(now.get(zone, ())) for zone in (*tracks.rows, *tracks.bags)}
        ways = copies = allowed = 1
        for number in range(len(tracks) - 1, tracks.starts[first] - 1, -1):
            source, at, target, to, back, _, hidden, _, may, before, chosen, among = tracks[number]
            if target is None:
                there = zones[source] if at is None else [zones[source][at]]
                faces[number] = seen = tuple(card for card in there if card.back == back)
                if not before.allows(seen):
                    return None
                continue
            if to is not None:
                card = zones[target].pop(to)
                if card not in may:
                    return None
            else:
                options = [card for card in zones[target] if card in may]
                if len(may) > 1:
                    options = self._leaving(options, zones[target], number)
                if not options:
                    return None
                card = choose(options) if len(may) > 1 else options[0]
                ways *= len(options)
                zones[target].remove(card)
            faces[number], origin = (card,), zones[source]
            origin.insert(at or 0, card)
            if chosen:
                copies *= origin.count(card)
                if hidden and among is not None:
                    allowed *= sum(other.back == back and other in among for other in origin)
        then = {zone: zones[zone] for zone in now}
        return Past(now, then, faces, Fraction(ways, allowed), Fraction(copies, allowed))

    def _leaving(self, options: list[Card], zone: list[Card], number: int) -> list[Card]:
        """Those of a held zone's cards without which it is as it was known to be."""
        track = self.tracks[number]
        hint, bag = track.before, [card for card in zone if card.back == track.back]
        if strangers := [card for card in bag if card not in hint.may]:
            options = [card for card in options if [card] == strangers]
        if hint.least:
            options = [card for card in options if bag.count(card) > hint.least.get(card, 0)]
        for group, most in hint.most.items():
            if (excess := sum(card in group for card in bag) - most) > 0:
                options = [card for card in options if excess == 1 and card in group]
        return options

    def walks(self, now: World, rng: Random, count: int, first: int = 0) -> list[Past]:
        """Up to `count` random ways back from one world."""
        found: list[Past] = []
        for _ in range(count + MAX_DEAD_ENDS):
            if past := self.walk(now, rng.choice, first):
                found.append(past)
                if len(found) == count:
                    break
        return found

    def sample(self, rng: Random, first: int = 0, walks: int = WALKS) -> Past:
        for _ in range(MAX_WORLDS):
            if found := self.walks(self.belief.sample(rng), rng, walks, first):
                top = max(past.weight for past in found)
                return rng.choices(found, [float(past.weight / top) for past in found])[0]
        raise ValueError("No history was found that fits what has been seen.")

    def every(self, limit: int) -> list[tuple[Past, Fraction]] | None:
        """Every past with its chance, unless that takes more than `limit` walks."""
        worlds, found = self.belief.worlds(limit), list[tuple[Past, Fraction]]()
        for now, chance in worlds or ():
            pasts = []
            for past, share, at_least in self._every_walk(now):
                limit -= 1
                if at_least > limit + 1 or limit < 0:
                    return None
                if past:
                    pasts.append((past, past.weight * share))
            total = sum(weight for _, weight in pasts)
            found += [(past, chance * weight / total) for past, weight in pasts]
        return found or None

    def _every_walk(self, now: World) -> Iterator[tuple[Past | None, Fraction, int]]:
        """Each walk, its chance under random choices, and how many more are sure to follow."""
        waiting: list[list[Card]] = [[]]
        made: list[Card] = []
        shares: list[Fraction] = []

        def choose(options: list[Card]) -> Card:
            if len(shares) == len(made):
                card, *others = dict.fromkeys(options)
                waiting.extend([*made, other] for other in others)
                made.append(card)
            card = made[len(shares)]
            shares.append(Fraction(options.count(card), len(options)))
            return card

        while waiting:
            made[:], shares[:] = waiting.pop(), []
            past = self.walk(now, choose)
            yield past, prod(shares, start=Fraction(1)), len(waiting)

    def move(self, past: Past, number: int, position: Machine) -> Move:
        """Stride `number`'s move in that past, given the position before it."""
        actor, move, unseen, _ = self.trail[number]
        assert move is not None
        if not unseen:
            return move
        tracks, span = self.tracks, range(*self.tracks.starts[number : number + 2])
        if actor is CHANCE and isinstance(position.chance_step, Roll):  # in a game that tells
            return position.legal()[0]
        if actor is CHANCE:
            own = [n for n in span if tracks[n].act == tracks[span[0]].act]
            dealt = [n for n in own if tracks[n].source == SHUFFLING] or own
            step = position.chance_step
            assert isinstance(step, CardStep)
            return step.giving(position.state.table, [past.faces[n][0] for n in dealt])
        alike = [m for m in position.legal() if m.secret and concealed(m) == move]
        handled = [past.faces[n][0] for n in span if tracks[n].chosen]
        handled = handled or [card for n in span for card in past.faces[n]]
        if not alike:
            raise ValueError(
                f"{move!r} is not legal in a deal that fits what was seen. Does a rule read "
                "hidden cards without a Must, a claim or among=?"
            )
        return max(alike, key=lambda m: _likeness(m, handled))

    def replay(self, past: Past, stop: int | None = None) -> tuple[list[Move], Machine]:
        """The moves of a whole past before stride `stop`, and the position that they lead to."""
        position, moves = self.opening.copy(), []
        for number in range(1, len(self.trail) if stop is None else stop):
            moves.append(self.move(past, number, position))
            position.apply(moves[-1])
        return moves, position

    def any_line(self, rng: Random) -> list[Move]:
        """Outcomes and moves from the opening that look the same, drawn by their chance."""
        return self.replay(self.sample(rng, walks=1 if self.viewer is REFEREE else WALKS))[0]

    def every_line(self, limit: int) -> list[tuple[list[Move], Fraction]] | None:
        """Every such line, with its chance. None if there may be more than `limit`."""
        found: dict[tuple[Move, ...], Fraction] = {}
        for past, chance in self.every(limit) or ():
            moves = tuple(self.replay(past)[0])
            found[moves] = found.get(moves, 0) + chance
        return [(list(moves), chance) for moves, chance in found.items()] or None


def _likeness(move: Move, handled: list[Card]) -> tuple[int, int]:
    """How well the cards that a secret move names match those that it handled, and their order."""
    parts = [*flattened(move.parts)]
    named, left = [part for part in parts if isinstance(part, Card)], handled[:]
    named = named or [card for part in parts for card in handled if card.face == str(part)]
    for card in named:
        if card in left:
            left.remove(card)
    return -len(left), sum(a is b for a, b in zip(named, handled, strict=False))
