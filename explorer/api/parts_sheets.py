"""Reading parts sheets, and making one of a rulebook."""

from os import PathLike
from typing import TYPE_CHECKING

from explorer.api.finding import GameLike
from explorer.api.games import load
from explorer.formats.parts_sheets.rows import MAX_BYTES
from explorer.formats.text import read_text
from explorer.text.arguments import without_options

if TYPE_CHECKING:
    from explorer.formats.parts_sheets.sheet import PartsSheet


def read_parts(path: str | PathLike[str], *, encoding: str | None = None) -> "PartsSheet":
    """A parts sheet from a file, in the JSON import form or the submission form."""
    from explorer.formats.parts_sheets.sheet import parse_sheet

    return parse_sheet(read_text(path, MAX_BYTES, encoding), str(path))


def parse_parts(text: str) -> "PartsSheet":
    """A parts sheet from pasted text, in either form."""
    from explorer.formats.parts_sheets.sheet import parse_sheet

    return parse_sheet(text, "the text")


@without_options
def rulebook_parts(game: GameLike) -> "PartsSheet":
    """A game's rules and options as a parts sheet."""
    from explorer.formats.parts_sheets.sheet import rulebook_sheet

    return rulebook_sheet(load(game))
