"""The one reader of users' text files, whatever the encoding and the line ends."""

from os import PathLike
from pathlib import Path

from explorer.system.saving import explained

UNICODE = ("8", "8-sig", "16", "16-le", "16-be", "32", "32-le", "32-be")
ENCODINGS = (*(f"utf-{form}" for form in UNICODE), "cp932", "euc_jp", "cp1252", "cp949")


def read_bytes(path: str | PathLike[str], limit: int) -> bytes:
    """A file's bytes. One of more than `limit` is refused unread."""
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise explained(error, "open", path) from error
    check_size(len(data), str(path), limit)
    return data


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise ValueError(f"{name} is larger than the limit of {limit / 2**20:g} MB.")


def read_text(path: str | PathLike[str], limit: int, encoding: str | None = None) -> str:
    """A file's text with plain line ends. Its encoding is detected unless it is given."""
    return decode_text(read_bytes(path, limit), str(path), limit, encoding)


def detect_encoding(data: bytes, name: str) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=ENCODINGS, no_match_encoding="cp932", max_bytes=len(data) or 1
    )["encoding"]
    if found is None:
        raise ValueError(f"{name} is not a text file.")
    return found


def decode_text(data: bytes, name: str, limit: int, encoding: str | None = None) -> str:
    """The same, for bytes that came by upload."""
    check_size(len(data), name, limit)
    encoding = encoding or detect_encoding(data, name)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise ValueError(f'Unknown encoding {encoding!r}. Give one such as "cp932".') from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{name} is not {encoding} text, or is cut short (see line {line}). "
            "Save it as UTF-8, or give its encoding."
        ) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
