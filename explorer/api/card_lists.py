"""A designer's sheet of cards, as an option of a game."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from explorer.engine.rules.card_lists import CardList
from explorer.formats.card_sheets.sources import SheetSource, UnreadList, is_path


def card_list(
    source: Any,
    *,
    sheet: str | None = None,
    text: str | Iterable[str] = (),
    encoding: str | None = None,
    decimal: str | None = None,
) -> CardList:
    """A row for each card, with its name first. In a game's class, the list is an option.

    `source` is a CSV or xlsx file beside the game's file, the text of one, or a DataFrame.
    `sheet` names one of a workbook's sheets, and `text` the columns that hold no numbers
    though they may seem to. `decimal` is "." or ",", where the cells leave that open.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal is "." or ",", not {decimal!r}.')
    caller = sys._getframe(1)
    file = caller.f_globals.get("__file__")  # a notebook has none
    folder = Path(file).absolute().parent if file else Path.cwd()
    columns = (text,) if isinstance(text, str) else tuple(text)
    reader = SheetSource(folder, None, sheet, columns, encoding, decimal)
    if not is_path(source):
        return reader.typed(source)
    path = Path(source).expanduser()
    reader = replace(reader, path=folder / path)
    try:
        return reader.read()
    except ValueError as error:
        if "__qualname__" not in caller.f_locals:
            raise
        # In a class, the error waits until a game is made: a record opens without the sheet.
        return UnreadList(reader, str(error))
