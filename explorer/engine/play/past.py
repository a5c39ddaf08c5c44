"""The steps behind a view, as its viewer knew them, for explaining its odds."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, TypeGuard

from explorer.engine.belief import Belief
from explorer.engine.belief.moments import Moment
from explorer.engine.belief.whereabouts import Met, Whereabouts
from explorer.engine.narration.events import Event
from explorer.engine.play.position import Position
from explorer.engine.play.table_position import TablePosition
from explorer.engine.table.cards import Card, SeenCard
from explorer.engine.table.seats import CHANCE
from explorer.engine.table.table import Act

Steps = Callable[[], Sequence[Position]]  # a position for each step, and last the present
Assuming = Callable[[Position], Belief] | None


def has_a_past(position: Position) -> TypeGuard[TablePosition]:
    """An imagined world has none of its own."""
    return isinstance(position, TablePosition) and not position.state.table.imagined


def steps_to(position: Position) -> Steps:
    """For a view that has no timeline. A position may change in place, so its line is replayed."""
    if not has_a_past(position):
        return lambda: [position]
    return partial(_replayed, position.game, position.line, position if position.midway else None)


def _replayed(game: Any, line: Any, frame: Position | None) -> list[Position]:
    links = []
    while line is not None:
        links.append(line)
        line = line[0]
    position, steps = TablePosition(game), list[Position]()
    for link in reversed(links):
        if position.actor is not CHANCE:
            steps.append(position.copy())
        position.apply(link[2])
        position.line = link  # which has the work already done on its odds
    return [*steps, frame or position]


def moments_of(steps: Steps, viewer: int, assuming: Assuming) -> list[Moment]:
    positions = steps()
    pairs = zip([None, *positions], positions, strict=False)
    return [_Moment(before, position, viewer, assuming) for before, position in pairs]


class _Moment:
    """See `Moment`. It reads a position only through what is known to the viewer."""

    def __init__(
        self, before: Position | None, position: Position, viewer: int, assuming: Assuming
    ) -> None:
        self._before, self._position, self._assuming = before, position, assuming
        self._known = position.known_to(viewer)
        self.viewer, self.players = viewer, position.game.players
        self.told = position.native and position.game._odds == "told"

    @cached_property
    def zones(self) -> Mapping[str, Sequence[SeenCard]]:
        return {zone: self._known.cards(zone) for zone in self._position.zones()}

    @cached_property
    def _past(self) -> list[Any]:
        return list(self._known.past(self._before))[::-1]

    @property
    def events(self) -> Sequence[str]:
        return [entry.text for entry in self._past if isinstance(entry, Event)]

    @property
    def move(self) -> tuple[int, str] | None:
        return next((entry for entry in self._past if isinstance(entry, tuple)), None)

    @cached_property
    def acts(self) -> Sequence[Act]:
        return list(self._known.acts(self._before))[::-1] if self._position.native else []

    @cached_property
    def stock(self) -> Mapping[str, Mapping[str, int]]:
        stock: dict[str, Counter[str]] = {}
        acts = list(self._known.acts())[::-1] if self._position.native else []
        for card in (card for act in acts if act[0] == "add" for card in act[1]):
            stock.setdefault(card.back, Counter())[card.face] += 1
        return stock

    @cached_property
    def _whereabouts(self) -> Whereabouts:
        follower = Whereabouts()
        acts = list(self._known.acts())[::-1] if self._position.native else []
        for act in acts[: len(acts) - len(self.acts)]:
            follower.apply(act)
        follower.news.clear()
        for act in self.acts:
            follower.apply(act)
        return follower

    @property
    def shown(self) -> Sequence[Card]:
        return self._whereabouts.news

    @property
    def recalled(self) -> Sequence[Met]:
        return self._whereabouts.out_of_sight(self.zones)

    def rules_alone(self) -> Belief:
        return self._known.belief()

    def assumed(self) -> Belief:
        return self._assuming(self._position) if self._assuming else self.rules_alone()
