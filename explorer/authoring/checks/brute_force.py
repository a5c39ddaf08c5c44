"""Beliefs the slow way: replay every deal and secret move that gives a seat the same log."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from explorer.authoring.checks.announcements import UNTOLD
from explorer.authoring.checks.faults import Fault, at
from explorer.authoring.checks.playouts import nodes_of, viewers
from explorer.authoring.checks.shortest import each
from explorer.engine import CHANCE, REFEREE, Game, Move, Timeline, seat_name
from explorer.engine.belief import Odds
from explorer.engine.narration.redaction import concealed, hidden_from
from explorer.engine.play.position import Position, after, observed
from explorer.engine.rules.dice import holds_faces

MAX_WORLDS = 20_000
Worlds = list[tuple[Position, Fraction]]


def _outcomes(position: Position) -> Iterator[tuple[Position, Fraction]]:
    """Every way in which one chance step can go, a whole shuffle included."""
    step, odds = position.chance_stream(), position.chances()
    for move in position.legal():
        later = after(position, move)
        if later.actor is CHANCE and later.chance_stream() == step:
            yield from ((done, odds[move] * p) for done, p in _outcomes(later))
        else:
            yield later, odds[move]


def _copies(before: Position, later: Position) -> int:
    """How many real cards could have made a step: copies of a face count apart."""
    ways, gone = 1, Counter[Hashable]()
    for verb, cards, _, zone, *details in list(later.known_to(REFEREE).acts(before))[::-1]:
        if verb == "move" and details[0] is None:
            held = sum(
                c[:2] == (cards[0].face, cards[0].back)
                for c in before.known_to(REFEREE).cards(zone)
            )
            ways *= max(1, held - gone[zone, cards[0]])
            gone[zone, cards[0]] += 1
    return ways


def _moves(position: Position, made: Move, viewer: int) -> Iterator[tuple[Position, Fraction]]:
    """A shown move proves only that it was legal; a concealed one is any of those legal."""
    hidden = hidden_from(made, position.actor, viewer)
    results = []
    for move in position.legal():
        if (move.secret and concealed(move) == concealed(made)) if hidden else move == made:
            later = after(position, move)
            results.append((later, _copies(position, later)))
    unseen = hidden and not all(_shows_card(later, position, viewer) for later, _ in results)
    total = sum(ways for _, ways in results) if unseen else 1
    return ((later, Fraction(ways, total)) for later, ways in results)


def _shows_card(later: Position, before: Position, viewer: int) -> bool:
    taken = [
        act for act in later.known_to(viewer).acts(before) if act[0] == "move" and act[4] is None
    ]
    return bool(taken) and not isinstance(taken[-1][1][0], str)


def possible_worlds(timeline: Timeline, viewer: int) -> Iterator[Worlds]:
    """At each node of a line, every position that would have shown the viewer the same."""
    nodes = nodes_of(timeline)
    worlds: Worlds = [(nodes[0].position, Fraction(1))]
    yield worlds
    for before, node in pairwise(nodes):
        seen = observed(node.position, viewer, before.position)
        merged: dict[Hashable, tuple[Position, Fraction]] = {}
        for position, weight in worlds:
            if position.actor != before.position.actor or node.move is None:
                continue
            chance = position.actor is CHANCE
            for later, p in _outcomes(position) if chance else _moves(position, node.move, viewer):
                if observed(later, viewer, position) == seen:
                    key = tuple(later.known_to(REFEREE).cards(zone) for zone in later.zones())
                    merged[key] = later, weight * p + (merged[key][1] if key in merged else 0)
            if len(merged) > MAX_WORLDS:
                raise Fault(f"The tiny preset has more than {MAX_WORLDS:,} worlds. Shrink it.")
        worlds = list(merged.values())
        yield worlds


def true_odds(worlds: Worlds, zone: str, at: int | None = None) -> dict[str, Fraction]:
    total = sum(weight for _, weight in worlds)
    odds: dict[str, Fraction] = {}
    for position, weight in worlds:
        cards = position.known_to(REFEREE).cards(zone)
        for face in {card.face or "" for card in (cards if at is None else [cards[at]])}:
            odds[face] = odds.get(face, Fraction(0)) + weight / total
    return odds


def compare_beliefs(timeline: Timeline, viewer: int) -> int:
    count = 0
    for node, worlds in zip(nodes_of(timeline), possible_worlds(timeline, viewer), strict=True):
        position = node.position
        if position.actor is CHANCE:
            continue
        belief = position.known_to(viewer).belief()
        for zone, spec in position.zones().items():
            places = range(
                0 if spec.held or holds_faces(zone) else len(position.known_to(viewer).cards(zone))
            )
            for place in (None, *places):
                odds, truth = belief.odds(zone, place), true_odds(worlds, zone, place)
                if belief.exact and odds != truth:
                    raise Fault(
                        f"{seat_name(viewer)}'s belief about {zone} is {odds}, but replaying "
                        f"every deal gives {Odds(truth)}. {UNTOLD}",
                        at(timeline, node),
                    )
                count += belief.exact
    return count


def exact_beliefs(game: Game[Any], played: Sequence[Timeline]) -> str:
    """On the tiny preset, beliefs equal brute-force replay."""
    seats, first = viewers(game), played[0].seed
    count = sum(
        each(lambda t: compare_beliefs(t, seats[(t.seed - first) % len(seats)]), played, 20)
    )
    return f"{count} sets of odds equal brute force."
