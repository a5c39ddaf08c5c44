"""What a network reads, source by source: the work of each, and the numbers that come from it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import and_
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from explorer.bots.learned.effects import fields_of
from explorer.bots.learned.layout import COMPARISONS, OTHERS, RANKINGS, SURROUNDINGS, ZONES, Layout
from explorer.bots.learned.policy import Policy, Readers
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Array, Row, arrays, joined
from explorer.engine import Game, Move, View
from explorer.engine.play.play_out import finish, play_out, seeded, until
from explorer.engine.play.position import Position
from explorer.learning.work import work_of

GAMES, MOST_GAMES, VIEWS = 4, 100, 400
WARMED, COUNTED = 0.5, 5  # after this share of the views, the work of one in so many is counted
MOST_SOURCES, COLD = 30, 3  # a new reader is this many times as slow
# The parts of a layout that are sources of their own.
SWITCHES = (
    "remembers",
    "groups",
    "goals",
    "tallies",
    "splits",
    "contest",
    "recalls",
    "keeps_track",
)


class Heard(NamedTuple):
    """By name, whether a network gets each number of a position, and each of a move."""

    positions: Array
    moves: Array
    terms: bool = True  # whether it takes any products of those

    def both(self, other: "Heard") -> "Heard":
        return Heard(*map(and_, self, other))


class Loss(NamedTuple):
    """What is left of a reading without some source, and the work that this saves."""

    heard: Heard
    saving: float


def without(layout: Layout, source: str) -> Layout:
    if (switch := source.strip("()")) != source and switch in SWITCHES:
        return replace(layout, **{switch: getattr(Layout(), switch)})
    return replace(layout, unread=layout.unread | {source})


def views_of(policy: Policy, game: Game[Any], seed: int, longest: int) -> list[View[Any]]:
    """Some real choices, spread over a few of its games."""
    rng, kept = Random(seed), list[View[Any]]()

    def choose(position: Position) -> Move:
        view = View[Any](position.copy(), position.actor or 0)
        kept.extend([view] * (len(view.legal()) > 1))
        return policy(view, rng)

    for number in range(MOST_GAMES):
        if number < GAMES or len(kept) < VIEWS:
            with suppress(Exception):  # a fault is for real games to report
                finish(play_out(game.opening(), until(longest, choose), seeded(seed + number)))
    return [kept[n] for n in sorted(rng.sample(range(len(kept)), min(VIEWS, len(kept))))]


class Sources:
    """Found by reading the same views with each source left out. Work is that of one choice.

    There are no `names` if that would take more than the `most` work in all.
    """

    def __init__(self, policy: Policy, views: Sequence[View[Any]], most: float) -> None:
        self._policy, self._views, self._game = policy, views, views[0].game
        self._tables = Readers(policy.network).tables
        self._sums, self.work = self._read(policy.layout)
        names = [*dict.fromkeys(self._all())][:MOST_SOURCES]
        self.names = names if COLD * self.work * len(views) * len(names) <= most else []
        self.heard = Heard(*(sums != 0 for sums in self._sums))

    def _readers(self, layout: Layout) -> list[Reader]:
        seats = range(self._game.players)
        return [Reader(self._game, seat, layout, self._tables) for seat in seats]

    def _read(self, layout: Layout) -> tuple[list[Array], float]:
        """By name, the sum of the squares of its numbers."""
        readers, works = self._readers(layout), list[float]()
        positions, moves = list[Row](), list[Row]()

        def read(view: View[Any], legal: Sequence[Move]) -> None:
            reading = readers[view.seat].read(view, legal)
            positions.append(reading.position)
            moves.extend(reading.moves)

        for number, view in enumerate(self._views):
            task = partial(read, view, view.legal())
            is_counted = number >= WARMED * len(self._views) and not number % COUNTED
            if is_counted or view is self._views[-1]:
                works.append(work_of(task))
            else:
                task()
        sums = []
        for rows, names in zip((positions, moves), self._tables, strict=False):
            ids, values = arrays(joined(rows))
            sums.append(np.bincount(ids, values.astype(float) ** 2, len(names)))
        return sums, round(fmean(works))  # so that a stray line changes nothing

    def _all(self) -> Iterator[str]:
        layout, readers = self._policy.layout, self._readers(self._policy.layout)
        yield from (f"({switch})" for switch in SWITCHES if getattr(layout, switch))
        yield from (ZONES, RANKINGS, COMPARISONS, *[SURROUNDINGS] * layout.has_cells)
        fields, players = fields_of(self._views[0], layout), self._game.players
        for view in self._views:
            groups = readers[view.seat].sights.groups
            yield from (groups[zone] for zone, *_ in view._zones_as_remembered())
            yield from fields_of(view, layout)
        lists = (name for name in fields if name in layout.by_seat and fields[name] is not None)
        yield from (name + OTHERS for name in lists if len(fields[name]) == players)

    def losses(self, between: Callable[[], None]) -> dict[str, Loss]:
        """For each source that costs or says something. `between` them, it may be stopped."""
        found = {}
        for source in self.names:
            between()
            sums, work = self._read(without(self._policy.layout, source))
            pairs = zip(sums, self._sums, strict=True)
            positions, moves = (np.isclose(now, was, rtol=1e-9, atol=0) for now, was in pairs)
            if work < self.work or not (positions.all() and moves.all()):
                heard = Heard(positions, moves).both(self.heard)
                found[source] = Loss(heard, max(0.5, self.work - work))
        return found

    def work_under(self, layout: Layout) -> float:
        return self._read(layout)[1]

    def can_glance(self, layout: Layout) -> bool:
        readers = self._readers(layout)
        return all(readers[view.seat].glance(view) for view in self._views)
