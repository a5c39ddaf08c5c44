"""Writing a user's file so that nothing is lost: by a failure, or by a slip in its name."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from explorer.system.file_kinds import held_in
from explorer.system.folders import data_folder

FileName = str | os.PathLike[str]
Kind = tuple[str, ...]  # the suffixes of one kind of file
CSV, GAMBIT, HTML, JSON, TEXT = (".csv",), (".efg",), (".html", ".htm"), (".json",), (".txt",)
SHEET = ("card list",)  # the kind for saving cells back into one, whatever its suffix
ANY_WRITER = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
SHOWN = 60  # characters of a name that is too long
_card_sheets: set[Path] = set()


def protect_sheet(path: Path) -> None:
    """From now on no output replaces this file, since a game reads its cards there."""
    _card_sheets.add(path)


def explained(error: OSError, doing: str = "use", path: FileName | None = None) -> OSError:
    """The system's error as a sentence, with no number. One about no file is unchanged."""
    path = error.filename if path is None else path
    if path is None:
        return error
    name, why = str(path), error.strerror or error
    if error.errno == errno.ENAMETOOLONG:
        name, why = f"{name[:SHOWN]}...", "the name is too long. Choose a shorter one"
    return type(error)(f"Could not {doing} {name}: {why}.")


def check_output(
    path: FileName, kind: Kind = (), inputs: Iterable[FileName] = (), holds: str = ""
) -> Path:
    """The file that saving to `path` would write. An error says why it must not, or can't.

    A file that is there is replaced only if it is of this `kind`, writable, and no input.
    A writer that chooses its format by the name's suffix need give no kind.
    `holds` is what will be written, from `file_kinds`. The old file must hold the same.
    """
    given = Path(path).expanduser()
    target, kind = Path(os.path.realpath(given)), kind or (given.suffix.lower(),)
    try:
        old = target.stat()
    except (FileNotFoundError, NotADirectoryError) as error:
        if target.parent.is_dir():
            return target
        raise type(error)(f"There is no folder {given.parent} to write {given.name} in.") from error
    except OSError as error:
        raise explained(error, "save", path) from error
    if stat.S_ISDIR(old.st_mode):
        raise IsADirectoryError(f"Could not save {path}: it is a folder.")
    if any(_is_same(target, each) for each in inputs):
        raise ValueError(f"{path} is one of the inputs. Choose another name.")
    if kind != SHEET and any(_is_same(target, each) for each in list(_card_sheets)):
        raise ValueError(f"{path} is a game's card list, one of the inputs. Choose another name.")
    other_kind = kind != SHEET and target.suffix.lower() not in kind
    if not stat.S_ISREG(old.st_mode) or (old.st_size and other_kind):
        raise ValueError(
            f"{path} is already there, and is not a {kind[0]} file, so it was left as it is. "
            f"Choose a new name, or one that ends in {kind[0]}."
        )
    if not (old.st_mode & ANY_WRITER and os.access(target, os.W_OK)):  # root may write anything
        raise PermissionError(f"{path} is read-only, so it was left as it is. Choose another name.")
    if holds and old.st_size:
        _check_contents(path, target, holds)
    return target


def _check_contents(path: FileName, target: Path, holds: str) -> None:
    try:
        held = held_in(target.read_bytes(), target.suffix)
    except OSError as error:
        raise explained(error, "save", path) from error
    if held != holds:
        what = f"holds {held}, not {holds}" if held else f"does not read as {holds}"
        raise ValueError(
            f"{path} is already there and {what}, so it was left as it is. Choose another name."
        )


def _is_own(target: Path) -> bool:
    """In the data folder's stores we choose the names, and a damaged file must give way."""
    return data_folder().resolve() in target.parent.parents


def _is_same(file: Path, other: FileName) -> bool:
    try:
        return file.samefile(Path(other).expanduser())
    except OSError:
        return False


def write_whole(
    path: FileName, text: str | bytes, kind: Kind = (), inputs: Iterable[FileName] = ()
) -> None:
    """If `check_output` allows it, write a file beside the old one and swap it in."""
    target = check_output(path, kind, inputs)
    data = text.encode() if isinstance(text, str) else text
    replaces = kind != SHEET and target.is_file() and target.stat().st_size and not _is_own(target)
    if replaces and (holds := held_in(data, target.suffix)):
        _check_contents(path, target, holds)
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise explained(error, "save", path) from error
    finally:
        with suppress(OSError):
            draft.unlink()
