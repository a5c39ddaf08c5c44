"""The organiser's panel: a forum thread and a race's positions in, the standings out."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import ipywidgets as w

from explorer.formats.text import decode_text, read_text
from explorer.games.battle_chase import positions as positions_file
from explorer.games.battle_chase import thread as thread_file
from explorer.games.battle_chase.payouts import PAYS, PLACES
from explorer.games.battle_chase.pools import Standings, standings
from explorer.text.wording import unknown
from explorer.ui.kit.surface import Page, Surface, render, static
from explorer.ui.kit.uploads import Upload, upload_button
from explorer.ui.kit.widgets import PanelBox, Words, box, button, on_change, put

MOST_ROWS = 1000
COUNTING = (("squares from the start", "squares"), ("squares left to go", "to go"))
TEMPLATE = "【馬券】\n【HN】:name\n1位:\n2位:\n3位:\n4位:"
Source = str | PathLike[str]


class _Sheet(Surface):
    _css = static("organiser.css")


def _text(source: Source | Mapping[str, int], limit: int) -> str:
    if isinstance(source, Mapping):
        return "\n".join(f"{name}: {number}" for name, number in source.items())
    return read_text(source, limit) if isinstance(source, PathLike) else source


class Organiser(PanelBox):
    """Paste or upload a thread, and enter the positions. `standings` is what is on show."""

    def __init__(
        self,
        thread: Source = "",
        positions: Source | Mapping[str, int] = "",
        *,
        counting: str = "squares",
    ) -> None:
        if counting not in positions_file.COUNTING:
            raise unknown("way of counting", counting, positions_file.COUNTING)
        self.standings: Standings | None = None
        self._thread = w.Textarea(_text(thread, thread_file.LIMIT), placeholder=TEMPLATE)
        self._positions = w.Textarea(
            _text(positions, positions_file.LIMIT), placeholder="Tuna: 20\nEel: 17\nCarp: 17\n…"
        )
        self._counting = w.Dropdown(options=COUNTING, value=counting)
        self._upload = upload_button(".txt,text/plain", lambda file: self._act("upload", file))
        for field in (self._thread, self._positions, self._counting):
            on_change(field, lambda _: self._act("edit"))
        self._page, self._sheet = Page(self._act), _Sheet(self._act, "rx-organiser-sheet")
        self._save = button("Download CSV", "For a spreadsheet", lambda: self._act("download"))
        left = box(
            "rx-organiser-form",
            box("rx-bar", Words("The forum thread").add_class("rx-headline"), self._upload),
            self._thread.add_class("rx-organiser-thread"),
            box("rx-bar", Words("Final positions").add_class("rx-headline"), self._counting),
            self._positions.add_class("rx-organiser-positions"),
        )
        head = box("rx-bar", Words("Battle Chase standings").add_class("rx-headline"), self._save)
        super().__init__([self._page, box("rx-body", left, box("rx-side", head, self._sheet))])
        self.add_class("rx-organiser")
        self._act("edit")

    def _act(self, action: str, value: Any = None, serial: str | None = None) -> None:
        if action == "theme":
            self._page.dark = value
        elif action == "download" and self.standings:
            self._page.download("standings.csv", self.standings._csv())
        elif action in ("edit", "upload"):
            errors = self._uploaded(value) if action == "upload" else []
            self._draw([*errors, *self._worked_out()])

    def _uploaded(self, file: Upload) -> list[str]:
        """Put the file in place of the thread. One that can't be read leaves the thread alone."""
        try:
            text = decode_text(file.content, file.name, thread_file.LIMIT)
        except ValueError as error:
            return [str(error)]
        put(self._thread, value=text)
        return []

    def _worked_out(self) -> list[str]:
        thread, positions, self.standings = self._thread.value, self._positions.value, None
        if thread.strip() and positions.strip():
            try:
                self.standings = standings(thread, positions, counting=self._counting.value)
            except ValueError as error:
                return [str(error)]
        return []

    def _draw(self, errors: list[str]) -> None:
        self._save.disabled = self.standings is None
        self._sheet.html = render(
            "organiser",
            standings=self.standings,
            errors=errors,
            places=list(zip(PLACES, PAYS, strict=True)),
            most=MOST_ROWS,
        )

    def __repr__(self) -> str:
        return f"<Organiser: {self.standings.verdict if self.standings else 'no standings yet'}>"
