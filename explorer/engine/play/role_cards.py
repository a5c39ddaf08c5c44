"""Finding the cards that deal the seats into sides."""

import re
from collections import defaultdict
from collections.abc import Sequence

from explorer.engine.play.position import Position
from explorer.engine.table.seats import MAX_PLAYERS, REFEREE, seat_name

SEAT = re.compile("|".join([r"\d+", *map(seat_name, range(MAX_PLAYERS))]), re.IGNORECASE)
MOST_SIDES = 3
Dealt = tuple[Sequence[str], frozenset[int]]  # each seat's face, and the winners


def cards_by_seat(position: Position) -> dict[str, tuple[str, ...]]:
    """The true faces wherever there is one card a seat: in "role 0", "role 1"..., or in one row."""
    players = position.game.players
    if players < 3 or not position.native:
        return {}
    groups, known = defaultdict(list), position.known_to(REFEREE)
    for zone in position.zones():
        groups[SEAT.sub("#", zone)].append(zone)
    found = {}
    for name, zones in groups.items():
        if len(zones) in (1, players):
            held = [known.cards(zone) for zone in zones]
            if all(len(cards) * len(zones) == players for cards in held):
                found[name] = tuple(card.face or "" for cards in held for card in cards)
    return found


def _sides_shown(games: Sequence[Dealt]) -> dict[str, str] | None:
    """A side's name for each face that has won. None unless one whole side won each game."""
    sides: list[set[str]] = []
    for faces, winners in games:
        won = {faces[seat] for seat in winners}
        joined = won.union(*(side for side in sides if side & won))
        sides = [*(side for side in sides if not side & won), joined]
    named = {face: min(side) for side in sides for face in side}
    for faces, winners in games:
        holders = sum(named.get(face) == named[faces[min(winners)]] for face in faces)
        if not len(winners) == holders < len(faces):
            return None
    return named


def may_be_roles(games: Sequence[Dealt]) -> bool:
    """False once these games show that more of them can't make the faces roles."""
    named = _sides_shown(games)
    return named is not None and len(set(named.values())) <= MOST_SIDES


def are_roles(games: Sequence[Dealt]) -> bool:
    """Whether these faces deal the seats into sides, of which some side has several.

    Equal cards that tie at a showdown do not, because there the cards alone say who wins.
    """
    if not (named := _sides_shown(games)):
        return False
    victors = defaultdict(set)  # the sides that have won, for each set of faces dealt
    for faces, winners in games:
        if len({named.get(face, face) for face in faces}) == len(faces):
            return False
        victors[tuple(sorted(faces))].add(named[faces[min(winners)]])
    return len(set(named.values())) == 1 or any(len(won) > 1 for won in victors.values())
