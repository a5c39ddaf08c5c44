"""A board of named places and the links between them."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from explorer.components.boards import Board, Shape
from explorer.drawing.maps import Plan
from explorer.drawing.networks import spaced, spread_out
from explorer.text.wording import quoted

Links = Mapping[Any, Iterable[Any]] | Iterable[Sequence[Any] | str]
Costed = tuple[Hashable, Hashable, float]
MOST_PLACES = 2_000


class Link(NamedTuple):
    """A pair of places, which reads "Mill-Ford"."""

    start: Any
    end: Any

    def __str__(self) -> str:
        return f"{self.start}-{self.end}"


class TwoWayLink(Link):
    __slots__ = ()

    @property
    def other_name(self) -> str:
        return f"{self.end}-{self.start}"


class Network(Shape[Any]):
    def __init__(
        self,
        places: Iterable[Hashable],
        links: Iterable[Costed],
        one_way: bool,
        spots: dict[Any, Any],
    ) -> None:
        near: dict[Any, dict[Any, float]] = {place: {} for place in places}
        for start, end, cost in links:
            near.setdefault(start, {})[end] = cost
            near.setdefault(end, {})
            if not one_way:
                near[end][start] = cost
        if not 0 < len(near) <= MOST_PLACES:
            raise ValueError(f"A board has 1 to {MOST_PLACES:,} places, not {len(near):,}.")
        for place in near.keys() - spots.keys() if spots else ():
            raise ValueError(f"The place {quoted(place)} has a link, but no (x, y) in places=.")
        super().__init__(near)
        self.one_way, self.spots = one_way, spots

    @cached_property
    def plan(self) -> Plan:
        order = {place: number for number, place in enumerate(self.links)}
        links = [
            (start, end, cost)
            for start, near in self.links.items()
            for end, cost in near.items()
            if self.one_way or order[start] < order[end]
        ]
        spots = spaced(self.spots or spread_out(self.neighbours))
        return Plan("graph", spots, links=links, arrows=self.one_way)


@lru_cache(maxsize=64)
def _network(
    places: tuple[Hashable, ...], links: tuple[Costed, ...], one_way: bool, spots: tuple[Any, ...]
) -> Network:
    return Network(places, links, one_way, dict(spots))


def _link(link: Any) -> Costed:
    parts = [part.strip() for part in link.split("-")] if isinstance(link, str) else link
    shaped = isinstance(parts, Sequence) and len(parts) in ((2,) if parts is not link else (2, 3))
    if not shaped or parts[0] == parts[1]:
        raise ValueError(
            f'A link joins two places, as ("Mill", "Ford") or "Mill-Ford", not {quoted(link)}.'
        )
    cost: Any = parts[2] if len(parts) == 3 else 1
    if not (isinstance(cost, Real) and 0 <= float(cost) < inf):
        raise ValueError(f"A link's cost is a number from 0 up, which {quoted(link)} lacks.")
    return parts[0], parts[1], int(exact) if (exact := float(cost)).is_integer() else exact


class GraphBoard(Board[Any]):
    """Places joined by `links`: pairs, "A-B" texts, (a, b, cost), or {place: neighbours}.

    `places` gives each an (x, y) to be drawn at. Without it they are spread out by their links.
    """

    __slots__ = ()

    def __init__(
        self,
        links: Links,
        places: Mapping[Any, Sequence[float]] | None = None,
        *,
        one_way: bool = False,
        empty: Any = None,
        pieces: Mapping[Any, Any] | None = None,
    ) -> None:
        names = tuple(places or ())
        if isinstance(links, Mapping):
            names += tuple(links)
            pairs: Iterable[Any] = [
                (start, end, near[end] if isinstance(near, Mapping) else 1)
                for start, near in links.items()
                for end in ([near] if isinstance(near, str) else _in_order(near))
            ]
        else:
            pairs = (
                links.replace("\n", ",").split(",") if isinstance(links, str) else _in_order(links)
            )
        joined = tuple(_link(pair) for pair in pairs if not isinstance(pair, str) or pair.strip())
        spots = tuple((place, (x, y)) for place, (x, y) in (places or {}).items())
        super().__init__(_network(names, joined, one_way, spots), empty, pieces)

    def links(self) -> list[Link]:
        """Each link once, as a pair. The board colours those that a field gives to a seat."""
        order = {place: number for number, place in enumerate(self)}
        pairs = ((start, end) for start in self for end in self.neighbours(start))
        if self.shape.one_way:
            return [Link(a, b) for a, b in pairs]
        return [TwoWayLink(a, b) for a, b in pairs if order[a] < order[b]]

    def cost(self, start: Any, end: Any) -> float:
        """The cost of the link between two places."""
        if end not in self.neighbours(start):
            raise ValueError(f"No link leads from {quoted(start)} to {quoted(end)}.")
        cost: float = self.shape.links[start][end]
        return cost


def _in_order(items: Iterable[Any]) -> Iterable[Any]:
    """A set's order differs from one process to the next."""
    return sorted(items, key=str) if isinstance(items, set | frozenset) else items
