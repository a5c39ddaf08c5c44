"""The one reader of users' text files, whatever the encoding and the line ends."""

import codecs
from os import PathLike
from pathlib import Path

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: str | PathLike[str], limit: int) -> str:
    """A file's text with plain line ends. One of more than `limit` bytes is refused unread."""
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise type(error)(f"Could not open {path}: {error.strerror or error}.") from error
    return decode_text(data, str(path), limit)


def decode_text(data: bytes, name: str, limit: int) -> str:
    """The same, for bytes that came by upload."""
    if len(data) > limit:
        raise ValueError(f"{name} is larger than the limit of {limit / 2**20:g} MB.")
    encoding = next((encoding for mark, encoding in MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:2].count(0) == 1:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end >= len(data) and (
            "end of data" in error.reason or "truncated" in error.reason
        ):
            raise ValueError(f"{name} is cut short: it ends in the middle of a letter.") from None
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{name} is not UTF-8 text (see line {line}). Save it as UTF-8.") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
