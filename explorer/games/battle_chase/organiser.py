"""The organiser's panel: a forum thread and a race's positions in, the standings out."""

import json
from collections.abc import Mapping
from os import PathLike

import ipywidgets as w

from explorer.formats.json_text import parse_json
from explorer.formats.text import decode_text, read_text
from explorer.games.battle_chase import positions as positions_file
from explorer.games.battle_chase import thread as thread_file
from explorer.games.battle_chase.payouts import PAYS, PLACES
from explorer.games.battle_chase.pools import Standings, standings
from explorer.system.autosave import Autosave
from explorer.text.wording import counted, unknown
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.earlier_work import EarlierWork
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.surface import Styled
from explorer.ui.kit.templates import render
from explorer.ui.kit.uploads import Upload, upload_button
from explorer.ui.kit.widgets import Words, box, button, on_change, put

MOST_ROWS = 1000
COUNTING = (("squares from the start", "squares"), ("squares left to go", "to go"))
TEMPLATE = "【馬券】\n【HN】:name\n1位:\n2位:\n3位:\n4位:"
FIELDS = ("thread", "positions", "counting")
Source = str | PathLike[str]


def _text(source: Source | Mapping[str, int], limit: int, encoding: str | None) -> str:
    if isinstance(source, Mapping):
        return "\n".join(f"{name}: {number}" for name, number in source.items())
    return read_text(source, limit, encoding) if isinstance(source, PathLike) else source


def _parse_pool(text: str) -> list[str]:
    """An autosave's thread, positions and way of counting."""
    stored = parse_json(text, "It is nested too deeply to be a pool.")
    values = [stored.get(name) for name in FIELDS] if isinstance(stored, dict) else [None]
    if not all(isinstance(v, str) for v in values) or values[-1] not in positions_file.COUNTING:
        raise ValueError("The saved pool is damaged.")
    return list(map(str, values))


def _describe(text: str) -> str:
    return f"a thread of {counted(len(_parse_pool(text)[0].splitlines()), 'line')}"


EARLIER = EarlierWork("pools", _describe)


class Organiser(PanelBox):
    """Paste or upload a thread, and enter the positions. `standings` is what is on show."""

    def __init__(
        self,
        thread: Source = "",
        positions: Source | Mapping[str, int] = "",
        *,
        counting: str = "squares",
        encoding: str | None = None,
    ) -> None:
        if counting not in positions_file.COUNTING:
            raise unknown("way of counting", counting, positions_file.COUNTING)
        texts = (
            _text(thread, thread_file.LIMIT, encoding),
            _text(positions, positions_file.LIMIT, encoding),
        )
        super().__init__("rx-panel rx-organiser")
        self.standings: Standings | None = None
        self._problem = ""  # with what has been entered so far
        self._thread = w.Textarea(texts[0], placeholder=TEMPLATE)
        self._positions = w.Textarea(texts[1], placeholder="Tuna: 20\nEel: 17\nCarp: 17\n…")
        self._counting = w.Dropdown(options=COUNTING, value=counting)
        self._upload = upload_button(".txt,text/plain", lambda file: self._act("upload", file))
        self._fields = self._thread, self._positions, self._counting
        for field in self._fields:
            on_change(field, lambda _: self._act("edit"))
        self._sheet = Styled(self._act, "rx-organiser-sheet", "organiser.css")
        self._save = button("Download CSV", "For a spreadsheet", lambda: self._act("download"))
        left = box(
            "rx-organiser-form",
            box("rx-bar", Words("The forum thread").add_class("rx-headline"), self._upload),
            self._thread.add_class("rx-organiser-thread"),
            box("rx-bar", Words("Final positions").add_class("rx-headline"), self._counting),
            self._positions.add_class("rx-organiser-positions"),
        )
        earlier = button("Earlier", "Resume a pool that saved itself", lambda: self._act("earlier"))
        title = Words("Battle Chase standings").add_class("rx-headline")
        head = box("rx-bar", title, earlier, self._save)
        body = box("rx-body", left, box("rx-side", head, self._sheet))
        self.children = [self._page, body, self._notices]
        self._start_file()
        self._on_edit(None)
        self._notice = EARLIER.greet(self._pool_text())
        self._redraw()

    def _pool_text(self) -> str:
        values = {name: field.value for name, field in zip(FIELDS, self._fields, strict=True)}
        return json.dumps({"format": 1, "kind": "battle-chase pool", **values})

    def _start_file(self) -> None:
        self._file = Autosave(EARLIER.kind, start=self._pool_text())
        self._kept_lines = set(self._thread.value.splitlines())

    def _autosave(self) -> None:
        """A thread that is cleared or replaced, rather than edited, stays in its old file."""
        lines = set(self._thread.value.splitlines())
        if len(self._kept_lines - lines) > 2:
            self._file = Autosave(EARLIER.kind)
        self._kept_lines = lines
        if self._thread.value or self._positions.value:
            self._file.write(self._pool_text())

    def _on_earlier(self, _: None) -> Notice:
        return EARLIER.offer(self._pool_text())

    def _on_resume(self, name: str) -> None:
        for field, value in zip(self._fields, _parse_pool(EARLIER.text(name)), strict=True):
            put(field, value=value)
        self._start_file()
        self._on_edit(None)

    def _on_download(self, _: None) -> None:
        if self.standings:
            self._page.download("standings.csv", self.standings._csv())

    def _on_upload(self, file: Upload) -> None:
        put(self._thread, value=decode_text(file.content, file.name, thread_file.LIMIT))
        self._on_edit(None)

    def _on_edit(self, _: None) -> None:
        thread, positions = self._thread.value, self._positions.value
        self.standings, self._problem = None, ""
        if thread.strip() and positions.strip():
            try:
                self.standings = standings(thread, positions, counting=self._counting.value)
            except ValueError as error:
                self._problem = str(error)

    def _draw(self) -> None:
        self._save.disabled = self.standings is None
        self._sheet.html = render(
            "organiser",
            standings=self.standings,
            problem=self._problem,
            places=list(zip(PLACES, PAYS, strict=True)),
            most=MOST_ROWS,
        )

    def __repr__(self) -> str:
        return f"<Organiser: {self.standings.verdict if self.standings else 'no standings yet'}>"
