"""Small helpers for reading what people type and for writing sentences."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping

FORMULA = re.compile(r"'*[=+\-@\t\r]")
NUMBER = re.compile(r"(?<!\d)-?\d{1,9}")


def plain(text: str) -> str:
    """Text without differences of letter case, spacing or character width."""
    words = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return re.sub(r" ?([^\w ]) ?", r"\1", words)


def any_word(words: Iterable[str]) -> str:
    """A pattern that finds any of these as whole words, and the longest where several fit."""
    each = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return rf"(?<!\w)(?:{each})(?!\w)" if each else "(?!)"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: float, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def renamed(text: str, names: Mapping[str, str]) -> str:
    """Text with another name for each whole word or phrase that `names` has."""
    return re.sub(any_word(name for name in names if name in text), lambda at: names[at[0]], text)


def quoted(value: object) -> str:
    """A user's value for an error message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:76]}...{text[-1]}"


def nearest(text: str, choices: Iterable[str], count: int = 3) -> list[str]:
    """First those that differ only in their numbers, by how much, and then by spelling."""
    spelled, typed = {plain(choice): choice for choice in choices}, plain(text[:200])

    def gap(choice: str) -> int:
        pairs = zip(NUMBER.findall(typed), NUMBER.findall(choice), strict=True)
        return sum(abs(int(a) - int(b)) for a, b in pairs)

    words = NUMBER.split(typed)
    alike = sorted((each for each in spelled if NUMBER.split(each) == words), key=gap)
    hits = dict.fromkeys([*alike, *difflib.get_close_matches(typed, spelled, count, 0)])
    return [spelled[hit] for hit in hits][:count]


class UnknownName(ValueError):
    """A name that is not among the valid ones."""

    def __init__(self, message: str, name: object = None) -> None:
        super().__init__(message)
        self.name = name


def unknown(what: str, value: object, choices: Iterable[object]) -> UnknownName:
    names = [str(choice) for choice in choices]
    offer = f"Choose from: {', '.join(names)}." if names else "There are none."
    return UnknownName(f"Unknown {what} {quoted(value)}. {offer}", value)


def as_text(cell: object) -> object:
    """Keep a spreadsheet that opens a CSV file from running a text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
