"""The rows that open under the panel's header: chance, files and exports."""

import re
from collections.abc import Mapping
from os.path import lexists
from pathlib import Path
from typing import Any

import ipywidgets as w

from explorer.analysis.trees.spoilers import left_out_text
from explorer.drawing.picture import picture
from explorer.engine import Game, Timeline, seat_name
from explorer.engine.play.record import MAX_BYTES
from explorer.formats.records import open_record
from explorer.formats.text import decode_text, read_text
from explorer.match.saves import SavedGame
from explorer.match.screen import Screen
from explorer.ui.handout import hand_out
from explorer.ui.kit.surface import Act
from explorer.ui.kit.uploads import Upload, upload_button
from explorer.ui.kit.widgets import Words, box, button, on_change, on_enter, put, show


def chance_drawer(act: Act) -> Any:
    return box(
        "rx-drawer",
        Words("The latest roll or deal, again, as a new branch:"),
        button("Re-roll it", "Draw it afresh", lambda: act("reroll")),
        button("Choose it", "Pick the outcome yourself", lambda: act("choose_chance")),
    )


class FileDrawer:
    """Saves and opens records in the working folder, and through the browser."""

    def __init__(self, games: Mapping[str, type[Game[Any]]], act: Act) -> None:
        self.games = games
        self.name = on_enter(w.Combobox(placeholder="game.json"), lambda: act("save"))
        self.saves = on_change(w.Dropdown(), lambda n: act("resume_saved", self._listed[n]))
        self._saves_row = box("rx-bar rx-saves", Words("Autosaves:"), self.saves)
        self._listed: list[SavedGame] = []
        self.upload = upload_button(".json", lambda file: act("upload", file))
        self._saved: dict[Path, tuple[Timeline, int]] = {}  # with the time of the file
        self.widget = box(
            "rx-drawer",
            Words("Record:"),
            self.name.add_class("rx-grow"),
            button("Save", "Save in the working folder", lambda: act("save")),
            button("Open", "Open a record from the working folder", lambda: act("open")),
            button("Download", "Download the record", lambda: act("download")),
            self.upload,
            self._saves_row,
        )

    def label(self, saved: SavedGame) -> str:
        known = self.games.get(saved.game)
        return f"{known.title if known else saved.game}, {saved.size}, {saved.save.when}"

    def list_saves(self, saves: list[SavedGame]) -> None:
        self._listed = saves
        options = ((self.label(saved), number) for number, saved in enumerate(saves))
        put(self.saves, options=(("resume…", -1), *options), value=-1)
        show(self._saves_row, bool(saves))

    def resumed(self, saved: SavedGame) -> Timeline:
        self.list_saves(self._listed)  # back to its heading
        return self._parse(read_text(saved.save.path, MAX_BYTES), "the saved game")

    def list_files(self) -> None:
        put(self.name, options=tuple(sorted(path.name for path in Path().glob("*.json"))[:200]))

    @property
    def path(self) -> Path:
        name = self.name.value.strip() or self.name.placeholder
        return Path(name if name.lower().endswith(".json") else f"{name}.json")

    def would_replace(self, timeline: Timeline) -> bool:
        """Whether saving would overwrite a file that is not as this game left it."""
        file = self.path.expanduser().absolute()
        return lexists(file) and self._saved.get(file) != (timeline, file.lstat().st_mtime_ns)

    def _own(self, timeline: Timeline) -> None:
        file = self.path.expanduser().absolute()
        self._saved[file] = timeline, file.lstat().st_mtime_ns

    def save(self, timeline: Timeline) -> None:
        timeline.save(self.path)
        self._own(timeline)
        self.list_files()

    def _parse(self, text: str, name: str) -> Timeline:
        return open_record(text, name, self.games.__getitem__)

    def open(self) -> Timeline:
        timeline = self._parse(read_text(self.path, MAX_BYTES), str(self.path))
        self._own(timeline)
        return timeline

    def uploaded(self, file: Upload) -> Timeline:
        return self._parse(decode_text(file.content, file.name, MAX_BYTES), file.name)


class ExportDrawer:
    """Writes a hand-out or the board, as whoever is looking knows the game."""

    def __init__(self, act: Act) -> None:
        self.whose = Words()
        self.kind = w.Dropdown(
            options=(("Hand-out (.html)", ".html"), ("This board (.svg)", ".svg"))
        )
        self.name = on_enter(w.Text(_dom_classes=("rx-grow", "rx-own")), lambda: act("export"))
        self.widget = box(
            "rx-drawer",
            self.whose,
            self.kind,
            self.name,
            button("Save", "Save in the working folder", lambda: act("export")),
            button("Download", "Download it", lambda: act("download_export")),
        )

    def draw(self, screen: Screen) -> None:
        who = seat_name(screen.viewer)
        self.whose.value = f"Seen by {who}:"
        put(self.name, placeholder=re.sub(r"[^\w-]+", "-", f"{screen.game.id}-{who.lower()}"))

    @property
    def path(self) -> Path:
        name = self.name.value.strip() or self.name.placeholder
        return Path(name if name.lower().endswith((".html", ".svg")) else name + self.kind.value)

    def made(self, screen: Screen) -> tuple[str, str]:
        """The file's text, and what to tell the user about it."""
        seen = f"seen by {seat_name(screen.viewer)}."
        if self.path.suffix.lower() == ".svg":
            return picture(screen.seen.scene), seen
        html, left_out = hand_out(screen.match.timeline, screen.viewer)
        return html, f"{seen} {left_out_text(left_out, screen.viewer)}".strip()
