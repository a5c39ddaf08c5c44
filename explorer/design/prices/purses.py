"""The number in the state that a seat pays from, and prices read off it by trying other sums."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from explorer.engine import Move
from explorer.engine.play.play_out import play_out, seeded
from explorer.engine.play.position import Position
from explorer.engine.rules.streams import stream
from explorer.text.members import members
from explorer.text.spelling import spelled

Path = tuple[Any, ...]  # a field's name, and then keys, places and members
Things = Callable[[Position], dict[str, Move]]  # those that a legal move takes, each with one
DEEPEST, MOST_PATHS = 3, 150
PROBES, SPOTS = 6, 60  # decisions: of each seat, at which every number is tried; and in all
FEWEST_THINGS, LONGEST_WAIT = 3, 40  # the latter in decisions


def _numbers(value: Any, path: Path = ()) -> Iterator[tuple[Path, int]]:
    if type(value) is int:
        yield path, value
    elif len(path) <= DEEPEST:
        parts = dict(enumerate(value)) if type(value) is list else value
        for key, item in (parts if isinstance(parts, dict) else members(value) or {}).items():
            yield from _numbers(item, (*path, key))


def _held(position: Any) -> dict[Path, int]:
    return dict(islice(_numbers(vars(position.state)), MOST_PATHS))


def _add(position: Any, path: Path, extra: int) -> None:
    holder = position.state
    for key in path:
        parts = holder if isinstance(holder, list | dict) else None
        owner, holder = holder, getattr(holder, key) if parts is None else parts[key]
    if parts is None:
        setattr(owner, path[-1], holder + extra)
    else:
        parts[path[-1]] += extra


def _richer(position: Position, path: Path, extra: int) -> Position:
    _add(copy := position.copy(), path, extra)
    return copy


class Purse(NamedTuple):
    paths: dict[int, Path]  # by seat
    prices: dict[str, int]

    @property
    def name(self) -> str:
        """Such as "coins", for `s.players[0].coins`."""
        first, *others = self.paths.values()
        words = [key for key in first if type(key) is not int and all(key in p for p in others)]
        return spelled(words[-1] if words else first[0]).lstrip("_")

    def full(self, position: Position) -> Position:
        """A copy in which the seat to move can pay for anything."""
        path = self.paths.get(position.actor or 0)
        return _richer(position, path, max(self.prices.values())) if path else position

    def pay_in(self, position: Position, name: str) -> None:
        """Give the seat to move the price of a thing."""
        if path := self.paths.get(position.actor or 0):
            _add(position, path, self.prices[name])


class _Search:
    def __init__(self, spots: Sequence[Position], things: Things) -> None:
        self._spots, self._things, self._rich = spots, things, dict[Path, int]()
        for spot in spots:
            for path, number in _held(spot).items():
                self._rich[path] = max(self._rich.get(path, 0), 4 * number + 20)

    def _with(self, spot: Position, path: Path, number: int) -> Position:
        return _richer(spot, path, number - _held(spot)[path])

    def prices(self, spot: Position, path: Path) -> dict[str, int]:
        """The least number at which each thing is allowed. Nothing, if no number refuses any."""
        allowed = cache(lambda number: self._things(self._with(spot, path, number)))
        with suppress(Exception):  # the rules need not bear such a number
            if allowed(0).keys() < (every := allowed(rich := self._rich[path])).keys():
                sums = range(rich + 1)
                return {n: bisect_left(sums, True, key=lambda k: n in allowed(k)) for n in every}
        return {}

    def currencies(self, seat: int) -> set[Path]:
        """A stock bars only one thing, and a count of actions bars all alike."""
        own = [spot for spot in self._spots if spot.actor == seat][:PROBES]
        needs = ((path, [*self.prices(at, path).values()]) for at in own for path in _held(at))
        return {path for path, each in needs if len(set(each)) > 1 < sum(map(bool, each))}

    def is_spent(self, spot: Position, path: Path, prices: dict[str, int]) -> bool:
        """Whether it falls before the seat's next decision, as a level or a round would not."""
        rng = stream(0, "purse")
        position = self._with(spot, path, rich := self._rich[path])
        with suppress(Exception):
            position.apply(self._things(position)[max(prices, key=prices.__getitem__)])
            if _held(position)[path] < rich:
                return True
            steps = play_out(position, lambda at: at.random_move(rng), seeded(0))
            for at, _ in islice(steps, LONGEST_WAIT):
                if (is_less := _held(at)[path] < rich) or at.actor == spot.actor:
                    return is_less
        return False


def purse_of(spots: Sequence[Position], things: Things) -> Purse | None:
    """From some decisions at which things are sold. None unless each has one price, in one kind
    of money."""
    every, spots = spots, stream(0, "purse").sample(spots, min(SPOTS, len(spots)))
    search, paths = _Search(spots, things), dict[int, Path]()
    for seat in sorted({spot.actor or 0 for spot in spots}):
        if len(found := search.currencies(seat)) != 1:
            return None
        paths[seat] = found.pop()
    prices, spent = dict[str, int](), list[bool]()
    with_rare_things = (spot for spot in every if things(spot).keys() - prices.keys())
    for spot in chain(spots, with_rare_things):
        if not (path := paths.get(spot.actor or 0)):
            return None
        here = search.prices(spot, path) or dict.fromkeys(things(spot), 0)
        if any(prices.setdefault(name, price) != price for name, price in here.items()):
            return None
        spent += [search.is_spent(spot, path, here)] if any(here.values()) else []
    is_money = len(prices) >= FEWEST_THINGS and 2 * sum(spent) > len(spent)
    return Purse(paths, prices) if is_money else None
