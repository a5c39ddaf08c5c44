"""A move's parts, one at a time: what each is called, and how its values read."""

import inspect
from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.drawing.values import brief
from explorer.engine.rules.moves import Move, notation, written
from explorer.engine.table.seats import seat_name

if TYPE_CHECKING:
    from explorer.engine.play.game import Game

MANY = 20  # values of one part, past which it is chosen in two goes
SEAT_NAMES = (
    "seat",
    "player",
    "opponent",
    "rival",
    "victim",
    "partner",
    "target",
    "asker",
    "who",
    "whom",
)
SHORT_NAMES = {"r": "row", "c": "column", "x": "x", "y": "y", "to": "to"}


class Part(NamedTuple):
    """One place in the moves of a kind: a part, or a `field` of a part that is a tuple."""

    place: int
    field: int | None = None
    name: str = ""
    names_seats: bool = False
    has_legend: bool = False

    def of(self, move: Move) -> Any:
        """Its value in a move, or None if that move is too short to have one."""
        value = move.parts[self.place] if self.place < len(move.parts) else None
        if self.field is None:
            return value
        return value[self.field] if isinstance(value, tuple) and self.field < len(value) else None

    def shows_in(self, moves: Sequence[Move]) -> bool:
        """Whether these moves' words show it. An author's notation may leave it out."""
        if self.has_legend or self.names_seats:
            return True
        return all(written(self.of(move)) in move for move in moves)

    def label(self, value: object) -> str:
        if self.names_seats and isinstance(value, int):
            return seat_name(value)
        return "none" if value is None else brief(value)

    def phrase(self, value: object) -> str:
        """A number with its name, as in "2 coins" or "row 2". Any other value speaks for itself."""
        if not is_number(value) or self.names_seats or not self.name:
            return self.label(value)
        if not self.is_plural:
            return f"{self.name} {value}"
        return f"{value} {singular(self.name) if value == 1 else self.name}"

    @property
    def is_plural(self) -> bool:
        return is_plural(self.name)


def is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith(("ss", "us", "is", "pos"))


def singular(name: str) -> str:
    return f"{name[:-3]}y" if name.endswith("ies") else name[:-1]


def is_number(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def part_names(game: "Game[Any] | None", move: Move) -> list[str]:
    """What the move's method calls its parts. One or two letters tell a player nothing."""
    method = getattr(game, move.method, None)
    if not inspect.ismethod(method):
        return []
    given = list(inspect.signature(method).parameters.values())[2:]
    names = [p.name.replace("_", " ").strip() for p in given if p.kind is p.POSITIONAL_OR_KEYWORD]
    rest = next((p.name for p in given if p.kind is p.VAR_POSITIONAL), "")
    if rest.removesuffix("s") in SEAT_NAMES:
        names += [rest[:-1]] * MANY if rest.endswith("s") else [rest]
    short = SHORT_NAMES if {"r", "c"} <= {*names} else SHORT_NAMES | {"r": "", "c": ""}
    return [name if len(name) > 2 else short.get(name, "") for name in names]


def parts_of(moves: Sequence[Move], game: "Game[Any] | None" = None) -> list[Part]:
    """The places in some moves of one kind.

    A tuple is taken apart if it has many values, or a `legend` with a name for each field, or
    named fields and no `__str__`.
    """
    names, parts = part_names(game, moves[0]), []
    for place in range(max(len(move.parts) for move in moves)):
        whole = Part(place, name=names[place] if place < len(names) else "")
        values = {whole.of(move) for move in moves}
        first = whole.of(moves[0])
        legend = getattr(first, "legend", "")
        sizes = {len(value) if isinstance(value, tuple) else 0 for value in values}
        unreadable = hasattr(first, "_fields") and str(first) == repr(first)
        split = isinstance(legend, tuple) or len(values) > MANY or unreadable
        if split and len(sizes) == 1 and 0 not in sizes:
            fields = legend if isinstance(legend, tuple) else getattr(first, "_fields", ())
            called = [str(field).replace("_", " ") for field in fields] + [""] * len(first)
            parts += [Part(place, i, called[i], False, bool(legend)) for i in range(len(first))]
        elif game and whole.name.rpartition(" ")[2] in SEAT_NAMES:
            seats = all(v is None or (is_number(v) and 0 <= v < game.players) for v in values)
            parts.append(whole._replace(names_seats=seats))
        else:
            parts.append(whole._replace(name=str(legend or whole.name)))
    return parts


def with_colours(move: Move, game: "Game[Any] | None") -> str:
    """A move with its seats by name. An author's own notation stays."""
    if move != notation(move.kind, move.parts):
        return str(move)
    names = {p.place: p.label(p.of(move)) for p in parts_of([move], game) if p.names_seats}
    return notation(move.kind, (names.get(n, part) for n, part in enumerate(move.parts)))


def in_a_sentence(move: Move, game: "Game[Any] | None") -> str:
    return f"`{with_colours(move, game)}`"


def spelled(move: Move, game: "Game[Any] | None") -> str:
    """A move with its seats by name, and its `legend` in words. An author's own notation stays."""
    if not move.parts or move != notation(move.kind, move.parts):
        return str(move)
    parts, words = parts_of([move], game), [move.kind]
    for place in range(len(move.parts)):
        here = [part for part in parts if part.place == place]
        told = (p for p in here if p.field is not None and (p.of(move) or not p.is_plural))
        fields = [part.phrase(part.of(move)) for part in told]
        whole = here[0].label(move.parts[place])
        words.append(" and ".join(fields) or whole)
    return " ".join(words)


def common_words(moves: Sequence[Move]) -> str:
    """What some moves of a kind begin with, such as "Ann and", or else their span: "a1 to g1"."""
    texts = [move.removeprefix(f"{move.kind} ") for move in moves]
    columns = zip(*map(str.split, texts), strict=False)
    shared = [words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns)]
    return " ".join(shared) or f"{texts[0]} to {texts[-1]}"
