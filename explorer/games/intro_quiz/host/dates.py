"""The dates of a question list, in whichever order its author writes them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from explorer.parsing import quoted

MONTHS = "january february march april may june july august september october november december"
TIME = re.compile(r"[ t]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|[-+]\d\d:?\d\d)?$")
UNKNOWN = re.compile(r"[-–—?]*|n/a|unknown|不明")
YEAR_FIRST = re.compile(
    r"(\d{4})(?:[.,]0+|年)?|(\d{4})[-/.年](\d\d?)月?(?:(?<=\d)[-/.]|(?<=月))?(\d\d?)?日?"
)
YEAR_LAST = re.compile(r"(\d\d?)([-/.])(?:(\d\d?)\2)?(\d{4})")


def _plain(text: str) -> str:
    return TIME.sub("", unicodedata.normalize("NFKC", text).casefold().strip())


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """What a date such as 25/12/2010 shows. None if none does, or if two disagree."""
    shown = set()
    for text in texts:
        if (match := YEAR_LAST.fullmatch(_plain(text).replace(" ", ""))) and match[3]:
            first, second = int(match[1]), int(match[3])
            if max(first, second) > 12:
                shown.add(first > 12)
    return shown.pop() if len(shown) == 1 else None


def read_date(text: str, day_first: bool | None) -> str:
    """As 2004, 2004-10 or 2004-10-03, or empty."""
    if UNKNOWN.fullmatch(_plain(text)):
        return ""
    if parts := _parts(text, day_first):
        with suppress(ValueError):
            return date(*[*parts, 1, 1][:3]).isoformat()[: 1 + 3 * len(parts)]
    raise ValueError(f"Write the date {quoted(text)} with the year first: 2004 or 2004-10-03.")


def _parts(text: str, day_first: bool | None) -> list[int]:
    """The year, then the month and the day if it has them; or nothing."""
    words = _plain(text)
    if match := YEAR_FIRST.fullmatch(words.replace(" ", "")):
        return [int(part) for part in match.groups() if part]
    if match := YEAR_LAST.fullmatch(words.replace(" ", "")):
        year, first, second = int(match[4]), int(match[1]), int(match[3] or 0)
        if not match[3]:
            return [year, first]
        if day_first is None and first != second and max(first, second) <= 12:
            raise ValueError(
                f"Write the date {quoted(text)} with the year first: "
                "the other dates don't settle whether its day or its month comes first."
            )
        swapped = first > 12 or (bool(day_first) and second <= 12)
        return [year, second, first] if swapped else [year, first, second]
    return _with_month_name(words)


def _with_month_name(words: str) -> list[int]:
    """Such as 3 Apr 2009, April 3rd, 2009 or Apr 2009."""
    names = re.findall(r"[a-z]{3,}", words)
    months = [k for k, month in enumerate(MONTHS.split(), 1) if any(map(month.startswith, names))]
    numbers = sorted(re.findall(r"\d+", words), key=len, reverse=True)
    if len(months) != 1 or not 1 <= len(numbers) <= 2 or len(numbers[0]) != 4:
        return []
    return [int(numbers[0]), months[0], *map(int, numbers[1:])]
