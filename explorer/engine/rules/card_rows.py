"""One row of a card list, and the values that its cells may hold."""

import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from numbers import Real
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn, Self

from explorer.engine.rules.copying import IMMUTABLE
from explorer.text.wording import listed, plain, quoted

Value = int | float | str | bool
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
MAX_CELL = 10_000
MAX_NUMBER = 10**15  # a spreadsheet keeps fifteen digits


class No(str):
    """The text "no", which is false in an `if`."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return False


class MissingColumn(ValueError, AttributeError, KeyError):
    __str__ = ValueError.__str__


def column_key(heading: object) -> str:
    """The name by which rules read a column: `Victory points` is `victory_points`."""
    text = unicodedata.normalize("NFKC", str(heading)).casefold().strip()
    return re.sub(r"[\W_]+", "_", text).strip("_") or text


def tidy(value: Value) -> Value:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return No(value) if isinstance(value, str) and value in ("no", "No", "NO") else value


def kind_of(value: Value) -> str:
    if isinstance(value, bool):
        return "TRUE or FALSE"
    return "text" if isinstance(value, str) else "a number"


def cell_value(like: Value, given: Any) -> Value:
    """What was given or typed, as a value of the same kind as `like`."""
    value = given.item() if hasattr(given, "item") else given  # one of NumPy's
    if isinstance(like, str):
        if isinstance(value, str | Real) and len(text := str(value).strip()) > MAX_CELL:
            raise ValueError(f"must be text of at most {MAX_CELL:,} characters")
        if isinstance(value, str | Real):
            return tidy(text.replace("\r\n", "\n").replace("\r", "\n"))
    elif isinstance(like, bool):
        if isinstance(value := TRUTHS.get(plain(str(value))), bool):
            return value
    else:
        if isinstance(value, str):
            with suppress(ValueError):
                value = float(plain(value).replace("−", "-") or 0)
        if isinstance(value, Real) and not isinstance(value, bool):
            size: Any = value
            if abs(size) < MAX_NUMBER:
                return tidy(float(value))
            if abs(size) < math.inf:
                raise ValueError("must be a number of at most 15 digits")
    raise ValueError(f"must be {kind_of(like)}, not {quoted(given)}")


def cell_text(value: Value) -> str:
    """A value as a spreadsheet shows it."""
    return str(value).upper() if isinstance(value, bool) else str(value)


class Header(NamedTuple):
    """What the rows of one sheet share: its name, and its headings by their keys."""

    title: str
    headings: dict[str, str]

    def key(self, column: object, where: str = "") -> str:
        if column in self.headings:
            return str(column)
        if (key := column_key(column)) in self.headings:
            return key
        raise MissingColumn(
            f"{where or f'{self.title}, in its row of headings,'} has no column {quoted(column)}. "
            f"Its columns are {listed(self.headings)}."
        )


class CardRow:
    """A card's cells: `row.victory_points` or `row["Victory points"]`. As text it is its name.

    It reads like a dictionary, but a column such as `items` comes before the method of that name.
    So it is no Mapping, and code for any sheet reads `vars(row)`.
    """

    __slots__ = ("__dict__", "_header", "_line")
    _header: Header
    _line: int

    def __init__(self, header: Header, line: int, values: tuple[Value, ...]) -> None:
        object.__setattr__(self, "_header", header)
        object.__setattr__(self, "_line", line)
        self.__dict__.update(zip(header.headings, values, strict=True))

    def __getattr__(self, column: str) -> Any:
        if column.startswith("_"):
            raise AttributeError(column)
        if column in ("get", "items", "keys", "values"):
            return getattr(MappingProxyType(self.__dict__), column)
        return str(self) if column == "name" else self[column]

    def __getitem__(self, column: str) -> Any:
        try:
            return self.__dict__[column]
        except KeyError:
            pass
        return self.__dict__[self._header.key(column, f"{place_of(self)},")]

    def __setattr__(self, column: str, value: object) -> NoReturn:
        raise AttributeError(
            f"A rule can't change the {column} of {self}, since every game shares the card list. "
            "Keep what changes in the state."
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self.__dict__)

    def __len__(self) -> int:
        return len(self.__dict__)

    def __eq__(self, other: object) -> bool:
        return self.__dict__ == (other.__dict__ if isinstance(other, CardRow) else other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __lt__(self, other: "CardRow") -> bool:
        return self._line < other._line

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return CardRow, (self._header, self._line, tuple(self.__dict__.values()))

    def __str__(self) -> str:
        return str(next(iter(self.__dict__.values())))

    def __repr__(self) -> str:
        _, *cells = (f"{column}={value!r}" for column, value in self.__dict__.items())
        return f"<{self}: {', '.join(cells)}>"


def place_of(row: CardRow) -> str:
    return f"{row._header.title}, row {row._line} ({row})"


IMMUTABLE.update((CardRow, No))
