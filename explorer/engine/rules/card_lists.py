"""A card list: the values of a designer's sheet, which never change once they are read."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, Protocol, Self

from explorer.engine.rules.card_rows import (
    CardRow,
    Header,
    Value,
    cell_text,
    cell_value,
    column_key,
    kind_of,
    place_of,
    tidy,
)
from explorer.engine.table.cards import Card, SeenCard, Sight
from explorer.text.tables import aligned
from explorer.text.wording import counted, listed, nearest, plain, quoted

Cells = Mapping[str, Mapping[str, Any]]  # by card, then by column
COUNTS = ("count", "copies", "quantity", "qty", "number_of_copies", "枚数")
BACKS = ("back", "card_back", "裏", "裏面")
TEXTS = (
    *("text", "rules_text", "card_text", "rules", "effect", "ability", "description"),
    *("flavour", "flavor", "flavour_text", "flavor_text", "テキスト", "効果", "説明"),
)
NOTES = ("note", "notes", "comment", "comments", "memo", "備考", "メモ")  # for the designer alone
MAX_DECK = 100_000
RECORDED = "the record's card list"


class Source(Protocol):
    """Where a list came from. Reading files is a higher layer's job."""

    @property
    def path(self) -> Path | None: ...

    def read(self) -> "CardList":
        """The sheet as it now is."""

    def other(self, given: Any) -> "CardList":
        """Another sheet, read in the same way."""

    def save(self, cards: "CardList") -> "CardList":
        """Write a list's changes into the sheet."""

    def detached(self) -> "Source":
        """The same way of reading, with no file."""


class UnknownCard(ValueError, KeyError):
    __str__ = ValueError.__str__


class CardList(Mapping[str, CardRow]):
    """Each card's row by its name, in the sheet's order. Lists with equal values are equal.

    `sheet` is the list as it was read, before any cell was changed.
    """

    def __init__(
        self,
        header: Header,
        rows: Iterable[CardRow],
        source: Source | None = None,
        sheet: "CardList | None" = None,
    ) -> None:
        self.header, self.source, self._sheet = header, source, sheet
        self._rows = {str(row): row for row in rows}

    @classmethod
    def of(
        cls,
        title: str,
        headings: Sequence[str],
        rows: Iterable[tuple[int, Sequence[Value]]],
        source: Source | None = None,
    ) -> Self:
        """From rows that have been checked, each with its line."""
        header = Header(title, {column_key(heading): heading for heading in headings})
        made = (CardRow(header, line, tuple(map(tidy, values))) for line, values in rows)
        return cls(header, made, source)

    # What rules read

    def __getitem__(self, card: Any) -> CardRow:
        name = card if type(card) is str else _name_of(card)
        try:
            return self._rows[name]
        except KeyError:
            like = f" Did you mean {listed(map(repr, nearest(name, self)), 'or')}?" * bool(self)
            raise UnknownCard(f"{self.title} has no card {quoted(name)}.{like}") from None

    def __contains__(self, card: object) -> bool:
        return _name_of(card) in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def where(self, **cells: Any) -> "CardList":
        """The cards that have these values, such as `where(kind="action")`."""
        rows = list(self._rows.values())
        for column, value in cells.items():
            key = self.name_column if column == "name" else self.header.key(column)
            rows = [row for row in rows if row[key] == value]
        return CardList(self.header, rows)

    def deck(self, count: str | int | None = None, back: str | None = None) -> list[Card]:
        """Each card, as often as a column or a number says: by default `count`, or else once.

        The backs are `back`, or else those in the column `back`, if there is one.
        """
        backs = self.first_column(BACKS) if back is None else None
        cards: list[Card] = []
        for name, copies in self.counts(count).items():
            cards += [Card(name, self._rows[name][backs] if backs else back or "")] * copies
        return cards

    def counts(self, count: str | int | None = None) -> dict[str, int]:
        """How many copies `deck` makes of each card."""
        if count is None:
            count = self.first_column(COUNTS) or 1
        found, total = {}, 0
        for name, row in self._rows.items():
            copies = found[name] = row[count] if isinstance(count, str) else count
            if not isinstance(copies, int) or copies < 0 or (total := total + copies) > MAX_DECK:
                where = f", column {count}" if isinstance(count, str) else ""
                raise ValueError(
                    f"{place_of(row)}{where}: {quoted(copies)} can't be a number of copies. "
                    f"It is a whole number from 0, and a deck has at most {MAX_DECK:,} cards."
                )
        return found

    # Its columns

    @property
    def title(self) -> str:
        return self.header.title

    @property
    def path(self) -> Path | None:
        return self.source.path if self.source else None

    @property
    def name_column(self) -> str:
        return next(iter(self.header.headings))

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns after the names, as rules spell them."""
        return tuple(self.header.headings)[1:]

    @cached_property
    def numbers(self) -> tuple[str, ...]:
        """The columns that hold numbers."""
        first: Any = next(iter(self._rows.values()), {})
        return tuple(c for c in self.columns if first and kind_of(first[c]) == "a number")

    def first_column(self, among: Iterable[str]) -> str | None:
        return next((column for column in among if column in self.columns), None)

    # Changes

    @property
    def sheet(self) -> "CardList":
        return self if self._sheet is None else self._sheet

    def current(self) -> "CardList":
        """The sheet as it now is."""
        return self.source.read() if self.source and self.path else self.sheet

    def cell(self, card: object, column: object) -> tuple[str, str]:
        """A cell's card and column as the list spells them, whatever their case."""
        alike = [] if card in self else [n for n in self if plain(n) == plain(str(card))]
        row = self[alike[0] if len(alike) == 1 else card]
        if (key := self.header.key(column, f"{place_of(row)},")) == self.name_column:
            raise ValueError(f"To rename {row}, edit {self.title} itself.")
        return str(row), key

    def with_cells(self, cells: Cells) -> "CardList":
        """The same list with some cells changed: `{"Crown": {"cost": 1}}`."""
        rows = dict(self._rows)
        for card, changes in cells.items():
            if not isinstance(changes, Mapping):
                example = {str(card): {next(iter(self.columns), "cost"): changes}}
                raise ValueError(f"Name the column to change, as in {quoted(example)}.")
            for column in changes:
                name, key = self.cell(card, column)
                row = rows[name]
                try:
                    values = vars(row) | {key: cell_value(row[key], changes[column])}
                except ValueError as error:
                    raise ValueError(f"{place_of(row)}, column {key} {error}.") from None
                rows[name] = CardRow(self.header, row._line, tuple(values.values()))
        return CardList(self.header, rows.values(), self.source, self.sheet)

    def cells_unlike(self, other: "CardList") -> dict[str, dict[str, Value]]:
        """This list's values, in the cells that `other` has too and fills otherwise."""
        found = {}
        for name, row in self._rows.items():
            if (theirs := other._rows.get(name, row)) is not row:
                was = vars(theirs)
                if unlike := {c: row[c] for c in self.columns if was.get(c, row[c]) != row[c]}:
                    found[name] = unlike
        return found

    @property
    def changes(self) -> dict[str, dict[str, Value]]:
        """The cells that differ from the sheet as it was read."""
        return self.cells_unlike(self.sheet)

    def moved_to(self, sheet: "CardList") -> "CardList":
        """A newer sheet with this list's changes, but for cells that were edited there too."""
        kept: dict[str, dict[str, Value]] = {}
        for name, cells in self.changes.items():
            was, now = self.sheet[name], vars(sheet[name]) if name in sheet else {}
            kept[name] = {c: value for c, value in cells.items() if now.get(c) == was[c]}
        return sheet.with_cells(kept)

    def save(self) -> "CardList":
        """Write the changed cells, and nothing else, into the sheet. Returns it as it now is."""
        if self.source is None:
            raise ValueError("Save the whole card list, and not a part of it.")
        return self.source.save(self)

    def same_shape(self, other: "CardList") -> bool:
        return list(self._rows) == list(other._rows) and self.columns == other.columns

    # As a value

    def to_dict(self) -> dict[str, Any]:
        """As a record stores it: the headings, the rows, and what changed cells held before."""
        before = self.sheet.cells_unlike(self)
        data = {"columns": list(self.header.headings.values()), "rows": self._values()}
        return data | ({"before": before} if before else {})

    def _values(self) -> list[list[Value]]:
        return [list(vars(row).values()) for row in self._rows.values()]

    @cached_property
    def digest(self) -> str:
        """The same for equal values, wherever they were read."""
        text = json.dumps([list(self.header.headings), self._values()])
        return sha256(text.encode()).hexdigest()[:32]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardList) and self.digest == other.digest

    def __hash__(self) -> int:
        return int(self.digest[:15], 16)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __str__(self) -> str:
        cells = [f"{n}.{c}={v!r}" for n, row in self.changes.items() for c, v in row.items()]
        changes = listed(cells) if len(cells) <= 3 else f"{len(cells)} cells changed"
        return f"{self.title} with {changes}" if cells else self.title

    def __repr__(self) -> str:
        # Caches tell games apart by the text of their options, so this follows the values.
        return f"<{counted(len(self), 'card')}: {self} #{self.digest[:12]}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        data = self.to_dict()
        rows = [[" ".join(cell_text(value).split()) for value in row] for row in data["rows"]]
        more = [f"and {len(rows) - 60:,} more"] * (len(rows) > 60)
        printer.text("\n".join([*aligned([data["columns"], *rows[:60]]), *more]))


def _name_of(card: object) -> str:
    if isinstance(card, Sight):
        card = card.card
    return str(card.face if isinstance(card, Card | SeenCard) else card)
