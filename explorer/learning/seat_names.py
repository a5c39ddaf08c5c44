"""Finding the words by which a game calls its seats, as in `coins["Red"]` or `attack green`."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any

from explorer.engine import SPECTATOR, Game
from explorer.engine.play.position import Position
from explorer.engine.rules.situations import frozen
from explorer.learning.probes import aimless_game

GAMES, DECISIONS, DEEPEST = 12, 120, 3
FEWEST, NEARLY_ALL = 5, 0.9  # times that a word must come up, and the share that must be one seat's
Names = dict[str, int]
Uses = Mapping[str, Counter[int]]  # by word, the seats at whose turns it came up


def _entries(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[str, Hashable]]:
    """Each word that is a key, with where it stands and what it holds."""
    if isinstance(value, dict | list) and len(path) < DEEPEST:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            for word in key if type(key) is tuple else (key,):
                if isinstance(word, str | Enum):
                    yield str(word), (path, key, repr(frozen(item, {})))
            yield from _entries(item, (*path, key))


def _one_each(names: Names, players: int) -> Names:
    return names if sorted(names.values()) == [*range(players)] else {}


def _by_changes(uses: Uses) -> Names:
    """A seat's entry changes when it moves."""
    tops = {word: (*seats.most_common(1)[0], seats.total()) for word, seats in uses.items()}
    return {w: seat for w, (seat, n, every) in tops.items() if n >= max(FEWEST, NEARLY_ALL * every)}


def _by_offers(uses: Uses, players: int) -> Names:
    """A seat may name every seat but itself."""
    spared = {word: {*range(players)} - seats.keys() for word, seats in uses.items()}
    sure = (w for w, seats in spared.items() if len(seats) == 1 and uses[w].total() >= FEWEST)
    return {word: min(spared[word]) for word in sure} if len(uses) == players else {}


def _by_zones(game: Game[Any]) -> Names:
    """A word of the zones that one seat alone sees, and of no other seat's."""
    seats = defaultdict[str, set[int]](set)
    for name, zone in game.opening().zones().items():
        if zone.audience > 0 and zone.audience.bit_count() == 1:
            for word in name.split(" ") if " " in name else ():
                seats[word].add(zone.audience.bit_length() - 1)
    return {word: min(own) for word, own in seats.items() if len(own) == 1 and word.isalpha()}


def seat_names(game: Game[Any]) -> Names:
    """Each word's seat. There are none unless every seat has exactly one."""
    changes, offers = (defaultdict[object, Any](lambda: defaultdict(Counter)) for _ in range(2))
    last: tuple[int, set[tuple[str, str, Hashable]]] | None = None

    def look(position: Position) -> None:
        nonlocal last
        seat, fields = position.actor or 0, position.known_to(SPECTATOR).fields()
        now = {(name, *entry) for name, value in fields.items() for entry in _entries(value)}
        if last and position.decisions:
            for name, word in {entry[:2] for entry in now - last[1]}:
                changes[name][word][last[0]] += 1
        last = seat, now
        parts = {(m.kind, *each) for m in position.legal() for each in enumerate(m.parts)}
        for kind, place, part in parts:
            if isinstance(part, str | Enum):
                offers[kind, place][str(part)][seat] += 1

    if game.players < 2:
        return {}
    left = DECISIONS
    with suppress(Exception):  # a fault is for real games to report
        for seed in range(GAMES):
            if not (left := left - aimless_game(game, look, seed=seed, most=left).decisions):
                break
    found = [
        _by_zones(game),
        *(_by_changes(changes[name]) for name in sorted(changes, key=str)),
        *(_by_offers(offers[role], game.players) for role in sorted(offers, key=str)),
    ]
    return next(filter(None, (_one_each(names, game.players) for names in found)), {})
