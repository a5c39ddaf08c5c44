"""A tour's stops in their order, which a teacher may change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from explorer.coach.touring.plan import plan
from explorer.coach.touring.search import search
from explorer.coach.touring.stops import AIM, Stop
from explorer.engine import Game, Timeline
from explorer.text.arguments import whole_number
from explorer.text.wording import counted, quoted, unknown

MAX_TEXT = 2_000
Named = Stop | int | str


def checked_text(text: object) -> str:
    if not isinstance(text, str) or not text.strip() or len(text) > MAX_TEXT:
        raise ValueError(f"A stop's text has 1 to {MAX_TEXT:,} characters.")
    return text.strip().encode(errors="replace").decode()  # UTF-8 can't hold a lone surrogate


class Itinerary:
    """`timeline` has the main line, with its cursor at the end, and side trips as branches.

    A stop is named by itself, by its place in `stops`, by its rule's id, or as "aim".
    """

    def __init__(
        self, timeline: Timeline, seed: int, stops: Sequence[Stop], dropped: Sequence[Stop] = ()
    ) -> None:
        self.timeline, self.game, self.seed = timeline, timeline.game, seed
        self.stops = sorted(stops, key=lambda stop: stop.side_trip)
        self.dropped = list(dropped)
        self.watchers: list[Callable[[], None]] = []  # called after every change

    @property
    def main_line(self) -> list[Stop]:
        return [stop for stop in self.stops if not stop.side_trip]

    @property
    def side_trips(self) -> list[Stop]:
        return [stop for stop in self.stops if stop.side_trip]

    @property
    def unmet(self) -> list[str]:
        """The ids of the rules that no stop shows."""
        shown = {stop.rule for stop in self.stops}
        return [rule.id for rule in self.game.rules if rule.id not in shown]

    def __repr__(self) -> str:
        trips = counted(len(self.side_trips), "side trip")
        return f"<Tour of {self.game.title}: {counted(len(self.main_line), 'stop')} and {trips}>"

    def __str__(self) -> str:
        return "\n".join(
            f"{place:>2}  {'Side trip: ' if stop.side_trip else ''}{self._abridged(place)}"
            for place, stop in enumerate(self.stops)
        )

    def _abridged(self, place: int) -> Stop:
        """A stop that repeats all of an earlier one's words refers to it instead."""
        stop = self.stops[place]
        earlier = {
            n: each.text
            for n, each in enumerate(self.stops[:place])
            if each.rule == stop.rule and f" {each.text} " in f" {stop.text} "
        }
        if not earlier:
            return stop
        first = max(earlier, key=lambda n: len(earlier[n]))
        return replace(stop, text=stop.text.replace(earlier[first], f"As at stop {first}.", 1))

    def reword(self, stop: Named, text: str) -> None:
        place = _place(stop, self.stops)
        self.stops[place] = replace(self.stops[place], text=checked_text(text))
        self._changed()

    def drop(self, stop: Named) -> None:
        """Leave a stop out. It waits in `dropped`."""
        place = _place(stop, self.stops)
        if len(self.stops) == 1:
            raise ValueError("A tour needs at least one stop.")
        self.dropped.append(self.stops.pop(place))
        self._changed()

    def restore(self, stop: Named) -> None:
        """Put back one of `dropped`, before the first stop that comes later in the game."""
        back = self.dropped.pop(_place(stop, self.dropped))
        later = (i for i, each in enumerate(self.stops) if _when(each) > _when(back))
        self.stops.insert(next(later, len(self.stops)), back)
        self._changed()

    def move(self, stop: Named, to: int) -> None:
        """Give a stop another place. Among the side trips it becomes one, and the reverse."""
        place = _place(stop, self.stops)
        to = whole_number("The place", to, 0, len(self.stops) - 1)
        moved = self.stops.pop(place)
        main = len(self.main_line)
        self.stops.insert(to, moved if to == main else replace(moved, side_trip=to > main))
        self._changed()

    def set_aside(self, stop: Named, side_trip: bool = True) -> None:
        """Make a stop a side trip or, with False, part of the main line."""
        self.dropped.append(replace(self.stops.pop(_place(stop, self.stops)), side_trip=side_trip))
        self.restore(len(self.dropped) - 1)

    def _changed(self) -> None:
        self.stops.sort(key=lambda stop: stop.side_trip)
        for watcher in tuple(self.watchers):
            watcher()


def _when(stop: Stop) -> tuple[bool, bool, int, float]:
    return stop.side_trip, stop.kind != AIM, *stop.order


def _place(stop: Named, among: Sequence[Stop]) -> int:
    if isinstance(stop, Stop):  # it may have been reworded or moved since it was read
        for place, each in enumerate(among):
            same = (each.node, each.kind, each.rule) == (stop.node, stop.kind, stop.rule)
            if same and each.event == stop.event:
                return place
        raise ValueError(f"The stop {quoted(str(stop))} is not among those.")
    if isinstance(stop, str):
        names = [AIM if each.kind == AIM else each.rule for each in among]
        if stop not in names:
            raise unknown("stop", stop, dict.fromkeys(names))
        return names.index(stop)
    if not among:
        raise ValueError("No stop has been dropped.")
    return whole_number("A stop's place", stop, -len(among), len(among) - 1) % len(among)


def find_tour(
    game: Game[Any], seed: int = 0, seat: int = 0, report: Callable[[float], None] = lambda _: None
) -> Itinerary:
    timeline, stops = plan(game, search(game, seed, seat, report))
    return Itinerary(timeline, seed, stops)
