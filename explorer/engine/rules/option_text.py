"""Options that hold a list or a small table as text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from explorer.text.wording import quoted


def list_text(value: object) -> str:
    """A list or a tuple as one would type it. Text stays as it is."""
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def words_of(value: object) -> list[str]:
    """The items of a list, or of text that parts them by commas or spaces."""
    return re.findall(r"[^\s,、]+", unicodedata.normalize("NFKC", list_text(value)))


class Entry(NamedTuple):
    """One line of a table, such as `Eel: 1, 2, 9`."""

    number: int
    line: str
    name: str
    words: list[str]

    def refused(self, why: str) -> ValueError:
        return ValueError(f"line {self.number}, {quoted(self.line)}: {why}")


def entries(table: object) -> Iterator[Entry]:
    """The lines of a table, given as text or as a mapping of names to lists."""
    if isinstance(table, Mapping):
        rows = ((name, list_text(items).strip("[]()")) for name, items in table.items())
        table = "\n".join(f"{name}: {items}" for name, items in rows)
    for number, line in enumerate(unicodedata.normalize("NFKC", str(table)).splitlines(), 1):
        if line.strip():
            name, _, items = line.rpartition(":")
            yield Entry(number, line.strip(), " ".join(name.split()), words_of(items))
