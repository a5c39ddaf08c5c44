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
from explorer.engine import CHANCE, REFEREE, Card, Game, Move, Timeline, seat_name
from explorer.engine.belief import Odds
from explorer.engine.belief.evidence.likeness import contents
from explorer.engine.belief.evidence.step import named
from explorer.engine.narration.redaction import concealed, hidden_from
from explorer.engine.play.position import Position, after
from explorer.engine.rules.dice import holds_faces
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.moves import flattened

MAX_WORLDS, MAX_ORDERS = 20_000, 50_000  # the latter, of one shuffle
FEW_FACES = 7
TOO_LARGE = (
    f"It has more than {MAX_WORLDS:,} worlds, or a shuffle with more than {MAX_ORDERS:,} orders. "
    "Shrink it: six cards are plenty."
)
COPIES = ' To keep odds="told", list a move once for each copy of a card that could make it.'
Worlds = list[tuple[Position, Fraction]]


def shown(position: Position, viewer: int, since: Position | None) -> Hashable:
    """All that a viewer is given of a step. Who else saw a card is no part of it."""
    known = position.known_to(viewer)
    acts = tuple((act[:2], act[3:]) for act in known.acts(since))
    asked = position.actor, "" if position.actor is CHANCE else position.prompt()
    fields = contents(vars(known.state()), position.game)
    return tuple(known.past(since)), acts, fields, asked, position.scores(), position.outcome


def _outcomes(position: Position) -> Iterator[tuple[Position, Fraction]]:
    """Every way in which one chance step can go, a whole shuffle included."""
    step, odds = position.chance_stream(), position.chances()
    for move in position.legal():
        later = after(position, move)
        if later.actor is CHANCE and later.chance_stream() == step:
            yield from ((done, odds[move] * p) for done, p in _outcomes(later))
        else:
            yield later, odds[move]


def _from_hands(before: Position, later: Position, viewer: int) -> list[Any]:
    acts = [*later.known_to(viewer).acts(before)][::-1]
    return [act for act in acts if act[0] == "move" and act[4] is None]


def _copies(before: Position, later: Position, move: Move) -> int:
    """How many real cards could have made a move: copies of a face count apart."""
    ways, parts, gone = 1, [*flattened(move.parts)], list[Card]()
    for _, (card,), _, zone, *_ in _from_hands(before, later, REFEREE):
        if named(move, parts, [card]):
            held = [Card(c.face or "", c.back) for c in before.known_to(REFEREE).cards(zone)]
            ways *= max(1, held.count(card) - gone.count(card))
            gone.append(card)
    return ways


def _moves(position: Position, made: Move, viewer: int) -> Iterator[tuple[Position, Fraction]]:
    """A shown move proves only that it was legal; a concealed one is any of those legal.

    A move that is listed for each copy of a card counts for each.
    """
    assert isinstance(position, Machine)
    hidden, listed = hidden_from(made, position.actor, viewer), Counter(position.offers())
    results = []
    for move in position.legal():
        if (move.secret and concealed(move) == concealed(made)) if hidden else move == made:
            later = after(position, move)
            results.append((later, min(listed[move], _copies(position, later, move))))
    for later, ways in results:
        taken = _from_hands(position, later, viewer)
        unseen = hidden and not (taken and isinstance(taken[0][1][0], Card))
        yield later, Fraction(ways, sum(n for _, n in results) if unseen else 1)


def possible_worlds(timeline: Timeline, viewer: int) -> Iterator[Worlds]:
    """At each node of a line, every position that would have shown the viewer the same."""
    nodes = nodes_of(timeline)
    worlds: Worlds = [(nodes[0].position, Fraction(1))]
    yield worlds
    for before, node in pairwise(nodes):
        seen = shown(node.position, viewer, before.position)
        merged: dict[Hashable, tuple[Position, Fraction]] = {}
        for position, weight in worlds:
            assert node.move
            if position.actor is not CHANCE:
                ways = _moves(position, node.move, viewer)
            elif node.move.secret:
                ways = _outcomes(position)
            else:
                odds = position.chances().get(node.move)
                ways = iter([(after(position, node.move), odds)] if odds else [])
            for tried, (later, p) in enumerate(ways):
                if shown(later, viewer, position) == seen:
                    key = contents(later.situation(), later.game)
                    merged[key] = later, weight * p + (merged[key][1] if key in merged else 0)
                if len(merged) > MAX_WORLDS or tried > MAX_ORDERS:
                    raise Fault(TOO_LARGE)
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


def _advice(position: Position) -> str:
    known = position.known_to(REFEREE)
    cards = [card[:2] for zone in position.zones() for card in known.cards(zone)]
    return UNTOLD + COPIES * (position.game._odds == "told" and len({*cards}) < len(cards))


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
                        f"every deal gives {Odds(truth)}. {_advice(position)}",
                        at(timeline, node),
                    )
                count += belief.exact
    return count


def exact_beliefs(game: Game[Any], played: Sequence[Timeline]) -> str:
    """On the tiny preset, beliefs equal brute-force replay."""
    seats, first = viewers(game), played[0].seed
    if len(game.opening().known_to(REFEREE).faces()) > FEW_FACES:
        played = played[:1]  # each game tries every order of the pack
    count = sum(
        each(lambda t: compare_beliefs(t, seats[(t.seed - first) % len(seats)]), played, 20)
    )
    return f"{count} sets of odds equal brute force."
