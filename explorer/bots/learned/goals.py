"""How far each side is from a number that it named, as the tricks taken are from a bid."""

from collections.abc import Iterator, Mapping
from typing import Any

from explorer.bots.learned.facts import Draft, Fact
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.topics import Onlooker
from explorer.bots.learned.values import amount, columns

LESS = " less "  # stands between the two paths of a goal
PAST, FAR = -1, 3  # the gaps from which all are alike
Counts = tuple[int | None, ...]


def seat_counts(
    path: str, value: Any, players: int, depth: int = 0
) -> Iterator[tuple[str, Counts]]:
    """Each whole number that a field has for every seat, such as `bids` or `players tricks`."""
    seats = range(players)
    if isinstance(value, dict) and all(key in seats for key in value):
        value = [*map(value.get, seats)]
    if not (isinstance(value, list | tuple) and len(value) == players):
        for key, part in () if depth else columns(value).items():
            yield from seat_counts(f"{path} {key}", part, players, 1)
    elif all(item is None or type(item) is int for item in value):
        yield path, tuple(value)
    elif not depth:
        tables = [*map(columns, value)]
        for key in tables[0]:
            yield from seat_counts(f"{path} {key}", [each.get(key) for each in tables], players, 1)


def counts_at(path: str, fields: Mapping[str, Any], players: int) -> Counts:
    name = path.partition(" ")[0]
    return dict(seat_counts(name, fields.get(name), players)).get(path, ())


class Goals:
    def __init__(self, onlooker: Onlooker) -> None:
        self._seating, self._tables = onlooker.seating, onlooker.tables
        self._goals = [goal.partition(LESS)[::2] for goal in sorted(self._seating.layout.goals)]
        self._names = sorted({path.split(" ")[0] for goal in self._goals for path in goal})
        self._gaps = Memo(self._gap)

    def of(self, fields: Mapping[str, Any]) -> Iterator[Fact]:
        players, counts = self._seating.players, dict[str, Counts]()
        for name in self._names:
            counts.update(seat_counts(name, fields.get(name), players))
        for goal, tally in self._goals:
            named, made = counts.get(goal), counts.get(tally)
            if named and made and None not in named:
                gaps = [amount(a) - amount(b) for a, b in zip(named, made, strict=True)]
                yield from (self._gaps[goal, tally, *each] for each in self._by_side(gaps))

    def _by_side(self, gaps: list[float]) -> Iterator[tuple[str, float]]:
        seating = self._seating
        yield from ((seating.whose(seat, len(gaps)), gap) for seat, gap in enumerate(gaps))
        if 1 < len(seating.partners) < len(gaps):
            ours = sum(gaps[seat] for seat in seating.partners)
            yield from (("(own side)", ours), ("(other sides)", sum(gaps) - ours))

    def _gap(self, key: tuple[str, str, str, float]) -> Fact:
        goal, tally, whose, gap = key
        draft, name = Draft(self._tables), f"{goal}{LESS}{tally} {whose}"
        draft.count(name, gap)
        draft.count(f"{name} = {max(PAST, min(FAR, gap))}", 1)
        return draft.fact()
