"""The one reader of users' text files, whatever the encoding and the line ends."""

import codecs
import re
from contextlib import suppress
from os import PathLike
from pathlib import Path

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Strict codecs, since the detector libraries misread short Japanese tables. EUC-JP comes
# first: it is often valid Shift-JIS too, and the reverse is rare.
JAPANESE = ("euc_jp", "cp932")
# What a Western accent turns into: a stray kanji or half-width kana in a Latin word.
STRAY = re.compile("[a-z][\u4e00-\u9fff\uff61-\uff9f]|[\u4e00-\u9fff\uff61-\uff9f][a-z]")
WORD = re.compile("[\u3000-\u30ff\uff01-\uff5e]|[\u4e00-\u9fff]{2}")
UNUSED = re.compile("[\x80-\x9f\ue000-\uf8ff]")


def read_bytes(path: str | PathLike[str], limit: int) -> bytes:
    """A file's bytes. One of more than `limit` is refused unread."""
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise type(error)(f"Could not open {path}: {error.strerror or error}.") from error
    check_size(len(data), str(path), limit)
    return data


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise ValueError(f"{name} is larger than the limit of {limit / 2**20:g} MB.")


def read_text(path: str | PathLike[str], limit: int) -> str:
    """A file's text with plain line ends, from UTF-8, UTF-16, Shift-JIS or EUC-JP."""
    return decode_text(read_bytes(path, limit), str(path), limit)


def decode_text(data: bytes, name: str, limit: int) -> str:
    """The same, for bytes that came by upload."""
    check_size(len(data), name, limit)
    encoding = next((encoding for mark, encoding in MARKS if data.startswith(mark)), "utf-8")
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if encoding == "utf-8" and even + odd > 1:  # UTF-16 without a mark
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = (encoding == "utf-8" and _japanese(data, error.start)) or ""
        if not text:
            raise _unreadable(data, name, error) from None
    if "\0" in text:
        raise ValueError(f"{name} is not a text file.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _japanese(data: bytes, fault: int) -> str | None:
    if fault - len(data[:fault].decode()) >= 6:  # several letters were UTF-8, so it is damaged
        return None
    for encoding in JAPANESE:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if not UNUSED.search(text) and (WORD.search(text) or not STRAY.search(text)):
                return text
    return None


def _unreadable(data: bytes, name: str, error: UnicodeDecodeError) -> ValueError:
    if error.end >= len(error.object) and re.search("end of data|truncated", error.reason):
        return ValueError(f"{name} is cut short: it ends in the middle of a letter.")
    line = data.count(b"\n", 0, error.start) + 1
    return ValueError(
        f"{name} is not UTF-8, UTF-16, Shift-JIS or EUC-JP text (see line {line}). "
        "Save it as UTF-8."
    )
