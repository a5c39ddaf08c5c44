"""The one store for work that saves itself. `docs/autosave.md` states its rules.

Saves lie in `<data folder>/<kind>/<topic>/`, such as `games/boss/`, a file for each piece of work.
"""

import re
import secrets
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from explorer.system.folders import FOLDER_VARIABLE, data_folder
from explorer.system.saving import write_whole

KEPT = 100  # saves of each kind and topic


class Save(NamedTuple):
    path: Path
    changed: datetime

    @property
    def when(self) -> str:
        """Such as "today at 14:05" or "on 2026-03-01 at 09:30"."""
        today = self.changed.date() == datetime.now().date()
        return f"{'today' if today else f'on {self.changed:%Y-%m-%d}'} at {self.changed:%H:%M}"

    def text(self) -> str:
        return self.path.read_text(encoding="utf-8")


class Autosave:
    """One piece of work's own file, which nothing else writes. Work that is resumed gets a new one.

    `start` is the content that needs no saving: a blank form, or what was just opened.
    """

    def __init__(
        self, kind: str, topic: str = "", *, start: str = "", suffix: str = ".json"
    ) -> None:
        name = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(6)}{suffix}"
        self._root, self._written = data_folder(), start
        self.path = _folder(kind, topic) / name

    def write(self, content: str) -> None:
        """Replace the file whole, if the content has changed. An OSError says why it could not."""
        if content == self._written:
            return
        try:
            if new := not self.path.exists():
                for folder in reversed(self.path.parents):
                    if folder.is_relative_to(self._root):
                        folder.mkdir(0o700, parents=True, exist_ok=True)
            write_whole(self.path, content)
            if new:
                self.path.chmod(0o600)
        except (OSError, ValueError) as error:
            cause = getattr(error.__cause__ or error, "strerror", None) or error
            raise OSError(
                f"Your work is not saving itself, as {self._root} can't be written: {cause}. "
                f"To use another folder, name it in {FOLDER_VARIABLE}."
            ) from error
        self._written = content
        for old in _newest_first(self.path.parent)[KEPT:] if new else ():
            with suppress(OSError):  # another panel may be pruning too
                old.path.unlink()


def saves(kind: str, topic: str = "") -> list[Save]:
    """The saves of a kind and topic, newest first."""
    return list(filter(_is_whole, _newest_first(_folder(kind, topic))))


def every_save(kind: str) -> list[Save]:
    """The saves of a kind, whatever their topics, newest first."""
    found = (save for folder in _folder(kind, "").glob("*/") for save in _newest_first(folder))
    return sorted(filter(_is_whole, found), key=lambda save: save.changed, reverse=True)


def _is_whole(save: Save) -> bool:
    return not save.path.name.startswith(".")  # a draft that was cut short


def _folder(kind: str, topic: str) -> Path:
    """A topic may be any text, such as a game's id. One that is no safe name gets a hash."""
    name = re.sub(r"[^a-z0-9-]+", "-", topic.lower())[:40]
    if name != topic:
        name += f"-{sha256(topic.encode(errors='replace')).hexdigest()[:10]}"
    return data_folder() / kind / name


def _newest_first(folder: Path) -> list[Save]:
    found = []
    with suppress(OSError):  # no folder, no saves
        for path in folder.iterdir():
            with suppress(OSError):
                if path.is_file():
                    found.append(Save(path, datetime.fromtimestamp(path.stat().st_mtime)))
    return sorted(found, key=lambda save: (save.changed, save.path), reverse=True)
