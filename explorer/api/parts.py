"""Reading parts sheets, and making one of a rulebook."""

from os import PathLike
from typing import TYPE_CHECKING

from explorer.api.games import load
from explorer.engine.arguments import without_options
from explorer.engine.given import GameLike
from explorer.formats.parts.rows import MAX_BYTES
from explorer.formats.text import read_text

if TYPE_CHECKING:
    from explorer.formats.parts.sheet import Sheet


def read_parts(path: str | PathLike[str]) -> "Sheet":
    """A parts sheet from a file, in the JSON import form or the submission form."""
    from explorer.formats.parts.sheet import parse_sheet

    return parse_sheet(read_text(path, MAX_BYTES), str(path))


def parse_parts(text: str) -> "Sheet":
    """A parts sheet from pasted text, in either form."""
    from explorer.formats.parts.sheet import parse_sheet

    return parse_sheet(text, "the text")


@without_options
def rulebook_parts(game: GameLike) -> "Sheet":
    """A game's rules and options as a parts sheet."""
    from explorer.formats.parts.sheet import rulebook_sheet

    return rulebook_sheet(load(game))
