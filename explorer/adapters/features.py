"""A view as named numbers, and a survey of the names and moves that a game uses."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum
from itertools import islice, product
from math import isfinite
from numbers import Real
from typing import Any, NamedTuple

from explorer.bots.aimless import wandering
from explorer.engine import SPECTATOR, Game, Move, View
from explorer.engine.narration.redaction import move_as_seen
from explorer.engine.play.play_out import play_out, until
from explorer.engine.play.position import Position
from explorer.engine.rules.streams import stream
from explorer.text.spelling import spelled

DECISIONS, LONGEST = 2_000, 400  # in a survey, and in one of its games
DEEPEST = 8
FEW_CARDS = 8  # the order of a larger pile is left out
MOST_WHISPERS = 64  # older ones are left out


def _flatten(name: str, value: Any, found: dict[str, float], depth: int = 0) -> None:
    """A number stands for itself. Any other value is a feature of its own, worth 1."""
    if isinstance(value, int | float | Real) and not isinstance(value, Enum) and isfinite(value):
        found[name] = float(value)
    elif isinstance(value, str | Enum) or value is None or depth > DEEPEST:
        found[f"{name}={spelled(value)}"] = 1
    elif isinstance(value, list | tuple):
        for place, item in zip(getattr(value, "_fields", range(len(value))), value, strict=True):
            _flatten(f"{name}.{place}", item, found, depth + 1)
    elif isinstance(value, set | frozenset):
        found.update({f"{name} has {spelled(item)}": 1 for item in value})
    elif isinstance(value, Mapping) or hasattr(value, "__dict__"):
        for key, item in (value if isinstance(value, Mapping) else vars(value)).items():
            _flatten(f"{name}.{spelled(key)}", item, found, depth + 1)
    else:
        found[f"{name}={spelled(value)}"] = 1


def features(position: Position, seat: int, latest: Mapping[int, Move]) -> dict[str, float]:
    """A seat's view and whispers, and each seat's `latest` move as this one was shown it."""
    view: View[Any] = View(position, seat)
    held = {name for name, zone in position.zones().items() if zone.held}
    shown = {who: move_as_seen(m, who, seat) for who, m in latest.items()}
    found = {f"seat={view.seat}": 1.0, f"actor={view.actor}": 1.0, f"prompt={view.prompt}": 1.0}
    _flatten("score", view.scores, found)
    _flatten("latest", shown, found)
    _flatten("state", view.state, found)
    told = [*islice(position.known_to(seat).whispers(), MOST_WHISPERS)]
    found.update(Counter(f"told {event}" for event in told))
    last = {event.rule: event for event in reversed(told)}
    found.update({f"last told {event}": 1 for event in last.values()})
    for zone, cards in view.zones.items():
        names = Counter(f"{zone} holds {card}" for card in cards)
        names.update(f"{zone} shows {card}" for card in cards if card.public)
        found.update(names)
        if zone not in held and len(cards) <= FEW_CARDS:
            found.update({f"{zone}.{i}={card}": 1 for i, card in enumerate(cards) if card.face})
    return found


class Survey(NamedTuple):
    moves: tuple[str, ...]
    widest: int  # the most candidates at one decision
    features: tuple[str, ...]


def survey(game: Game[Any]) -> Survey:
    """Play seeded random games. A game declares no list of its moves, so this makes one."""
    rng, moves, names, widest = stream(0, "survey"), set[str](), set[str](), 1
    left, start = DECISIONS, game.opening()
    for zone, face in product(start.zones(), start.known_to(SPECTATOR).faces()):
        names.update((f"{zone} holds {face}", f"{zone} shows {face}"))
    while left > 0:
        position, latest = game.opening(), dict[int, Move]()
        for _, move in play_out(position, until(LONGEST, wandering(rng))):
            moves.update(map(str, candidates := position.candidates()))
            widest, mover = max(widest, len(candidates)), position.actor or 0
            names.update(features(position, mover, latest))
            latest[mover] = move
        for seat in range(game.players):
            names.update(features(position, seat, latest))
        left -= position.decisions + 1
    return Survey(tuple(sorted(moves)), widest, tuple(sorted(names)))
