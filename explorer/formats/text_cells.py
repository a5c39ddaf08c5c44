"""Replacing some cells of a CSV file. Every other byte stays as it is."""

import codecs
import io
import re
from collections.abc import Mapping
from itertools import accumulate

from explorer.formats.text import detect_encoding
from explorer.text.wording import as_text, quoted

MARKS = {  # longest first, since one begins with another
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
Place = tuple[int, int]  # the line on which a row begins, from 1, and a column, from 0


class Figure(str):
    """A number as it is to be written. Unlike other text, it may begin with a minus sign."""


def replace_in_text(
    data: bytes, name: str, separator: str, cells: Mapping[Place, str], encoding: str | None = None
) -> bytes:
    marked = (codec for mark, codec in MARKS.items() if data.startswith(mark))
    if not encoding and data.isascii() and b"\0" not in data:
        encoding = "utf-8"
    codec = next(marked, None) or encoding or detect_encoding(data, name)
    codec = codecs.lookup(codec).name.removesuffix("-sig")
    text = data.decode(codec)
    lines = io.StringIO(text, newline="").readlines()
    starts = [0, *accumulate(map(len, lines))]
    by_line: dict[int, dict[int, str]] = {}
    for (line, column), value in cells.items():
        by_line.setdefault(line, {})[column] = value
    parts, read, read_bytes = [], 0, 0
    for line in sorted(by_line):
        for start, end, new in _edits(text, starts[line - 1], separator, by_line[line]):
            until = read_bytes + len(text[read:start].encode(codec))
            try:
                parts += [data[read_bytes:until], new.encode(codec)]
            except UnicodeEncodeError as error:
                raise ValueError(
                    f"{name} is in the encoding {codec}, which has no "
                    f"{quoted(new[error.start])}. Save it as UTF-8 first."
                ) from None
            read, read_bytes = end, until + len(text[start:end].encode(codec))
    return b"".join([*parts, data[read_bytes:]])


def _edits(text: str, at: int, separator: str, cells: dict[int, str]) -> list[tuple[int, int, str]]:
    """The spans to replace in the row that begins `at`, each with its new text."""
    between = re.escape(separator)
    field = re.compile(rf' *((?:"(?:[^"]|"")*+")?[^{between}\r\n]*)')
    edits, ended = [], False
    for column in range(max(cells) + 1):
        if ended:
            edits.append((at, at, separator + _written(cells.get(column, ""), separator, False)))
            continue
        found = field.match(text, at)
        assert found
        if column in cells:
            new = _written(cells[column], separator, found[1].startswith('"'))
            edits.append((found.start(1), found.start(1) + len(found[1].rstrip(" ")), new))
        ended = not text.startswith(separator, found.end())
        at = found.end() + (not ended)
    return edits


def _written(value: str, separator: str, in_quotes: bool) -> str:
    text = value if isinstance(value, Figure) else str(as_text(value))
    if in_quotes or any(mark in text for mark in (separator, '"', "\n")):
        return '"' + text.replace('"', '""') + '"'
    return text
