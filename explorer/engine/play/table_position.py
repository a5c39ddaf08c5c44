"""The engine's own `Position` and `Knowledge`. See those protocols for what each method means."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any, ClassVar

from explorer.engine.belief import Belief
from explorer.engine.belief.evidence.flow import NoWorld
from explorer.engine.belief.evidence.lines import Lines, folded_trail
from explorer.engine.belief.evidence.odds import belief_in, follows_evidence, step_of
from explorer.engine.belief.histories import Histories
from explorer.engine.belief.likelihood import Assumed
from explorer.engine.belief.reading_play import read_play
from explorer.engine.belief.sightings import Sightings
from explorer.engine.belief.weighted_worlds import AssumedBelief
from explorer.engine.narration.events import Event, newest_first, whispered
from explorer.engine.narration.remembered import remembered
from explorer.engine.narration.tally import Tally, open_moves, own_secrets
from explorer.engine.narration.trail import Trail, acts_seen, trail_of
from explorer.engine.play.move_parts import spelled, with_colours
from explorer.engine.rules.chance import Roll
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.moves import Move
from explorer.engine.rules.state import IMAGINED, State, copied_fields, public_copy, public_fields
from explorer.engine.table.cards import Card, SeenCard
from explorer.engine.table.seats import REFEREE, sees
from explorer.engine.table.table import Act


class TablePosition(Machine):
    __slots__ = ()
    native: ClassVar[bool] = True
    game: Any

    def wordings(self, move: Move) -> Iterator[str]:
        yield with_colours(move, self.game)
        yield spelled(move, self.game)

    def known_to(self, viewer: int) -> "TableKnowledge":
        return TableKnowledge(self, viewer)


class TableKnowledge:
    __slots__ = ("_position", "_table", "_viewer")

    def __init__(self, position: TablePosition, viewer: int) -> None:
        self._position, self._table, self._viewer = position, position.state.table, viewer

    def state(self) -> State:
        return (copied_fields if self._viewer is REFEREE else public_copy)(self._position.state)

    def faces(self) -> Sequence[str]:
        return list(dict.fromkeys(card.face for card in self._table.pack))

    def cards(self, zone: str) -> tuple[SeenCard, ...]:
        return self._table.seen(zone, self._viewer)

    def fields(self) -> dict[str, Any]:
        return public_fields(self._position.state)

    def zones_in_sight(self) -> list[tuple[str, tuple[Card, ...], int]]:
        return self._table.in_sight(self._viewer)

    def remembered(self) -> Mapping[str, tuple[Card, ...]]:
        return remembered(self._table, self._viewer)

    def past(
        self, since: Machine | None = None, events: bool = True
    ) -> Iterator[Event | tuple[int, Move]]:
        return newest_first(
            self._position.state._log, self._viewer, since.state._log if since else None, events
        )

    def open_moves(self) -> Tally:
        return open_moves(self._position.state._log)

    def whispers(self) -> Iterator[Event]:
        return whispered(self._position.state._log, self._viewer)

    def own_secrets(self) -> Mapping[str, Any]:
        return own_secrets(self._position.state._log, self._viewer)

    def acts(self, since: Machine | None = None) -> Iterator[Act]:
        return acts_seen(self._table.acts, self._viewer, since.state.table.acts if since else None)

    def trail(self) -> Trail:
        return trail_of(self._position, self._viewer)

    def shows_more_than(self, fork: TablePosition, cursor: TablePosition) -> bool:
        shown = _sightings(self._position, self._viewer) - _sightings(cursor, self._viewer)
        return bool(shown and shown - _sightings(fork, self._viewer))

    def sees_odds(self) -> bool:
        if self._told or self._viewer is REFEREE or not isinstance(self._position.stack[-1], Roll):
            return True
        stacks = getattr(self.belief(), "waiting", ())
        return len({frozenset(each.chances().items()) for each in stacks}) <= 1

    def belief(self) -> Belief:
        return belief_in(self._position, self._viewer, self._told)

    def belief_assuming(self, assumed: Assumed, name: str) -> Belief:
        histories = self.histories()
        return AssumedBelief(histories.belief, name, read_play(histories, assumed))

    def imagined(self, world: Mapping[str, Sequence[Card]]) -> TablePosition:
        new = self._position.copy()
        other = getattr(world, "waiting", None)
        if not hasattr(world, "waiting") and new.secretive:  # the real choices must not stay
            other = getattr(self.belief().sample(Random(0)), "waiting", None)
        if other and new.actor == other.actor:
            new.wait_as(other)
        new.state.table.imagine(self._viewer, world)
        if self._viewer is not REFEREE:
            new.state._log = (new.state._log, IMAGINED, self._viewer)
        return new

    def any_line(self, rng: Random) -> list[Move]:
        return self.histories().any_line(rng)

    def histories(self) -> Histories | Lines:
        position, viewer = self._position, self._viewer
        trail, belief = self.trail(), self.belief()
        if follows_evidence(position, viewer, self._told) and not position.midway:
            last = step_of(position, viewer, position.line)
            with suppress(NoWorld):
                if (folded := folded_trail(last, trail)) is None:
                    return Lines(last, trail, belief)
                trail = folded
        return Histories(TablePosition(position.game), viewer, trail, belief)

    @property
    def _told(self) -> bool:
        return bool(self._position.game._odds == "told")


@lru_cache(maxsize=32)
def _sightings(position: TablePosition, viewer: int) -> set[Hashable]:
    zones = position.zones().items()
    own = {name for name, zone in zones if zone.held and sees(viewer, zone.audience)}
    return Sightings([*position.known_to(viewer).acts()][::-1], own).facts
