"""The drawer in which a note is written or edited."""

from typing import Any

import ipywidgets as w

from explorer.engine import EVERYONE, REFEREE, Game, seat_name
from explorer.engine.play.node import Note, make_note
from explorer.match.notes import PlacedNote
from explorer.text.wording import listed
from explorer.ui.kit.surface import Act
from explorer.ui.kit.widgets import box, button, on_enter, put, show

NARRATOR = -1


def _audience(hearers: tuple[int, ...]) -> tuple[str, object]:
    who = listed(map(seat_name, hearers)) if hearers else "the referee"
    return f"for {who} only", hearers if len(hearers) > 1 else (*hearers, REFEREE)[0]


class NoteDrawer:
    """`editing` is the note that the next one replaces, if there is one."""

    def __init__(self, act: Act) -> None:
        hint = "A note on this step. For a question: Predict: … Answer: …"
        self.text = on_enter(w.Text(placeholder=hint), lambda: act("note"))
        self.lines = w.Textarea(rows=4)  # a one-line field would drop a note's line breaks
        self.voice, self.audience = w.Dropdown(), w.Dropdown()
        self.add = button("Add note", "Put the note on its step", lambda: act("note"))
        fields = (
            field.add_class("rx-grow").add_class("rx-own") for field in (self.text, self.lines)
        )
        self.widget = box("rx-drawer", *fields, self.voice, self.audience, self.add)
        self.editing: PlacedNote | None = None
        self._field = self.text

    def fill(self, game: Game[Any], editing: PlacedNote | None = None) -> None:
        """Show a blank note, or one to edit."""
        self.editing, note = editing, editing.note if editing else Note("")
        self._field = self.lines if "\n" in note.text else self.text
        for field in (self.text, self.lines):
            put(field, value=note.text if field is self._field else "")
            show(field, field is self._field)
        seats = range(game.players)
        voices = ((f"in {seat_name(seat)}'s voice", seat) for seat in seats)
        voice = NARRATOR if note.voice is None else note.voice
        put(self.voice, options=(("in no one's voice", NARRATOR), *voices), value=voice)
        groups = dict.fromkeys([*((seat,) for seat in seats), (), note.audience or ()])
        audience = EVERYONE if note.audience is None else _audience(note.audience)[1]
        options = (("for everyone", EVERYONE), *map(_audience, groups))
        put(self.audience, options=options, value=audience)
        put(self.add, description="Save note" if editing else "Add note")

    def written(self, game: Game[Any]) -> Note:
        voice = None if self.voice.value == NARRATOR else self.voice.value
        return make_note(self._field.value, voice, self.audience.value, game.players)
