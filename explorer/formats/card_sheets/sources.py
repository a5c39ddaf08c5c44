"""Where a card list comes from: a file, a text or a DataFrame."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn

from explorer.engine.rules.card_lists import CardList
from explorer.engine.rules.card_rows import Header
from explorer.formats.card_sheets.reading import NAMES, list_from_table
from explorer.formats.tables import MAX_BYTES, Table, decode_table, frame_table, parse_table
from explorer.formats.text import read_bytes
from explorer.system.saving import protect_sheet
from explorer.text.wording import plain, quoted

TYPED = "the card list"
_noted = ContextVar[dict[Path, bytes | None] | None]("sheets", default=None)


@contextmanager
def noting_sheets(read: dict[Path, bytes | None]) -> Iterator[None]:
    """Note the bytes of each sheet that is read meanwhile, or None if it can't be."""
    token = _noted.set(read)
    try:
        yield
    finally:
        _noted.reset(token)


@dataclass(frozen=True)
class SheetSource:
    """How a game's sheet is read. `folder` is that of the game's file."""

    folder: Path
    path: Path | None = None
    tab: str | None = None
    text: tuple[str, ...] = ()
    encoding: str | None = None
    decimal: str | None = None

    @property
    def title(self) -> str:
        name = self.path.name if self.path else TYPED
        return f"{name} ({self.tab})" if self.tab else name

    def data(self) -> bytes:
        assert self.path
        protect_sheet(self.path)
        if (noted := _noted.get()) is None:
            noted = {}
        noted[self.path] = None
        try:
            data = noted[self.path] = read_bytes(self.path, MAX_BYTES)
        except OSError as error:
            raise ValueError(str(error)) from None
        return data

    def read(self) -> CardList:
        return _decoded(self, self.data())

    def save(self, cards: CardList) -> CardList:
        from explorer.formats.card_sheets.saving import save_cells, waiting_formulas

        saved = save_cells(cards)
        if cards.changes and (note := waiting_formulas(saved)):
            warnings.warn(note, stacklevel=3)
        return saved

    def decode(self, data: bytes) -> CardList:
        return _decoded(self, data)

    def table(self, data: bytes) -> Table:
        return decode_table(data, self.title, self.encoding, self.tab or _rank)

    def detached(self) -> "SheetSource":
        return replace(self, path=None)

    def other(self, given: Any) -> CardList:
        """A path is looked for in the working folder, and then beside the game's file."""
        source = replace(self, path=None, encoding=None, decimal=None)
        if not is_path(given):
            return replace(source, tab=None).typed(given)
        path = Path(given).expanduser()
        if not _exists(path) and _exists(self.folder / path):
            path = self.folder / path
        tab = self.tab if path.suffix.lower() in (".xlsx", ".xlsm") else None
        source = replace(source, path=path.absolute(), tab=tab)
        return (self if self.path and _same(path, self.path) else source).read()

    def typed(self, given: Any) -> CardList:
        if isinstance(given, str):
            return self.of(parse_table(given, self.title, spaces=True))
        if hasattr(given, "columns") and hasattr(given, "index"):
            return replace(self, decimal=".").of(frame_table(given, self.title))
        raise ValueError(
            f"A card list is a CSV or xlsx file, its text or a DataFrame, not {quoted(given)}."
        )

    def of(self, table: Table) -> CardList:
        return list_from_table(table, self.title, self, self.text, self.decimal)


class UnreadList(CardList):
    """Stands for a sheet that can't be read just now. Using its cards raises that `problem`."""

    def __init__(self, source: SheetSource, problem: str) -> None:
        super().__init__(Header(source.title, {"name": "name"}), (), source)
        self.problem = problem

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise ValueError(self.problem)

    __iter__ = __getitem__ = where = counts = with_cells = _refuse


@lru_cache(maxsize=16)
def _decoded(source: SheetSource, data: bytes) -> CardList:
    return source.of(source.table(data))


def _rank(title: str, headings: list[str]) -> int:
    """The cards are on the sheet called so, or else on the first that looks like a list of them.

    Which sheet was open last must not matter.
    """
    clues = [
        plain(title) in ("cards", "card list", "カード", "カードリスト"),
        bool(headings) and plain(headings[0]) in NAMES,
        "card" in plain(title) or "カード" in title,
        True,
    ]
    return clues.index(True)


def is_path(given: object) -> bool:
    return isinstance(given, PathLike) or (isinstance(given, str) and not {*"\r\n"} & {*given})


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _same(one: Path, other: Path) -> bool:
    return _exists(one) and _exists(other) and one.samefile(other)
