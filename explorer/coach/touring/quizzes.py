"""Making "What happens now?" of an event that the learner could foresee."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from explorer.coach.touring.sightings import TOLD, Play, Sighting
from explorer.drawing import SEATS
from explorer.engine import CHANCE, Card, Move, seat_name
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position, events_since
from explorer.engine.rules.streams import stream

NAMES = [seat_name(seat) for seat in range(len(SEATS))]
BLANK = re.compile(rf"\b(?:{'|'.join(NAMES)})\b|(?<![\w.,])\d+(?![\w%♣♦♥♠]|[.,]\d)")
Place = tuple[str, int]
MOST_CHOICES, LARGEST, WORLDS = 4, 200, 8


class Cause(NamedTuple):
    """The move or outcome in which an event was told, and the events of it that came first."""

    before: Position
    move: Move
    earlier: tuple[str, ...]


def cause_of(node: Node, seat: int, event: int) -> Cause | None:
    """For an event on the way from the last decision to `node`. None for the setting up."""
    way = [node]
    while (parent := way[0].parent) and parent.position.actor is CHANCE:
        way.insert(0, parent)
    for each in way if way[0].parent else ():
        assert each.parent and each.move
        events = events_since(each.position, seat, each.parent.position)
        if event < len(events):
            return Cause(each.parent.position, each.move, tuple(map(str, events[:event])))
        event -= len(events)
    return None


def choices_for(play: Play, told: Sighting, node: Node) -> tuple[str, ...]:
    """The event among others like it, which differ in a seat or a number. Empty for no question."""
    cause = cause_of(node, play.seat, told.event or 0)
    if cause is None or (cause.move.secret and cause.before.actor != play.seat):
        return ()
    choices = _variants(play, told, cause)
    return choices if len(choices) > 1 and _foreseeable(cause, play.seat, told.words) else ()


def _variants(play: Play, told: Sighting, cause: Cause) -> tuple[str, ...]:
    """What varies is found from the times that the game said the same of other seats or numbers."""
    blanks, shape = list(BLANK.finditer(told.words)), BLANK.sub("_", told.words)
    alike = [
        (BLANK.findall(each.words), play.movers[each.step - 1])
        for each in play.sightings
        if (each.how, each.rule) == (TOLD, told.rule)
        and each.step
        and BLANK.sub("_", each.words) == shape
    ]
    given = BLANK.findall(" ".join((cause.move, *cause.earlier[-1:])))
    players, names = cause.before.game.players, [b for b in blanks if b[0] in NAMES]

    def filled(blank: re.Match[str], values: Sequence[object]) -> tuple[str, ...]:
        start, end = told.words[: blank.start()], told.words[blank.end() :]
        return tuple(f"{start}{value}{end}" for value in values)

    # It is no question whose roll this is, or whose line in a list with one for each seat.
    lines = sum((s.rule, s.step, s.how) == (told.rule, told.step, TOLD) for s in play.sightings)
    routine = lines == players or (cause.before.actor is CHANCE and not cause.earlier)
    if len(names) == 1 and not routine and names[0][0] in {*NAMES[:players]} - {*given}:
        place, named = blanks.index(names[0]), NAMES.index(names[0][0])
        seated = [(NAMES.index(b[place]), mover) for b, mover in alike if b[place] in NAMES]
        last = play.outcome and (told.rule, told.step) == (play.outcome.rule, len(play.movers))
        # It must not always be the mover, or always the next in turn.
        if last or len({(seat - mover) % players for seat, mover in seated}) > 1:
            seats = sorted(range(players), key=lambda seat: seat != named)[:MOST_CHOICES]
            return filled(names[0], [NAMES[seat] for seat in sorted(seats)])
    for place, blank in reversed(list(enumerate(blanks))):
        if blank[0].isdecimal() and blank[0] not in given and int(blank[0]) <= LARGEST:
            met = [int(b[place]) for b, _ in alike if b[place].isdecimal()]
            nearest = sorted(set(met), key=lambda number: (abs(number - int(blank[0])), number))
            counts = sum(new - old == 1 for old, new in pairwise(met)) > len(met) / 2
            if len(nearest) > 1 and not counts and "=" not in told.words:  # a sum tells its parts
                return filled(blank, sorted(nearest[: MOST_CHOICES - 1]))
    return ()


def _foreseeable(cause: Cause, seat: int, words: str) -> bool:
    """Whether what the seat has been told settles the event, however the unseen cards lie."""
    before, count = cause.before, len(cause.earlier)
    if not before.native:
        return False
    if getattr(before, "secretive", False) and not cause.earlier:
        return False
    known, rng, ran = before.known_to(seat), stream(0, "foreseeable"), False
    real: dict[str, list[Card]] = {
        zone: list(before.state.table[zone])  # type: ignore[attr-defined]
        for zone in before.zones()
    }
    for _ in range(WORLDS):
        world, backs = {zone: cards[:] for zone, cards in real.items()}, dict[str, list[Place]]()
        for zone, cards in real.items():
            seen = known.cards(zone)
            for place, card in enumerate(cards):
                if seen[place].face is None and card is not cause.move.card:
                    backs.setdefault(card.back, []).append((zone, place))
        for places in backs.values():
            for (zone, place), (old, at) in zip(
                places, rng.sample(places, len(places)), strict=True
            ):
                world[zone][place] = real[old][at]
        with suppress(Exception):  # the rules need not accept a world that was made so roughly
            other = before.copy()
            other.state.table.imagine(seat, world)  # type: ignore[attr-defined]
            other.apply(cause.move)
            events, ran = tuple(map(str, events_since(other, seat, before))), True
            if events[:count] == cause.earlier and events[count : count + 1] != (words,):
                return False
    return ran
