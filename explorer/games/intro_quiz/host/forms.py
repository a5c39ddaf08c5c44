"""The host's forms: the room, the files, the answers and the chooser's choice."""

from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from explorer.engine.rules.options import option_specs
from explorer.games.intro_quiz.host.night import SETTINGS, Night
from explorer.games.intro_quiz.options import QuizOptions
from explorer.games.intro_quiz.scoring import Choice
from explorer.ui.kit.surface import Act, Surface
from explorer.ui.kit.templates import render
from explorer.ui.kit.uploads import upload_button
from explorer.ui.kit.widgets import Words, box, button, on_change, on_enter, put, show

TABLES = (".csv", ".tsv", ".xlsx")


def _files(*endings: str) -> tuple[str, ...]:
    found = (path.name for path in Path().iterdir() if path.suffix.lower() in endings)
    return tuple(sorted(found)[:200])


def _set_option(act: Act, name: str, value: Any) -> None:
    act("option", (name, value))


def _line(*children: Any) -> Any:
    return box("rx-bar", *children)


def _heading(text: str) -> Any:
    return Words(text).add_class("rx-quiz-heading")


class Room:
    """Who plays, the question list and the options."""

    def __init__(self, act: Act) -> None:
        self.names = w.Text(placeholder="Names, with commas between").add_class("rx-grow")
        self.file = w.Combobox(placeholder="questions.csv").add_class("rx-grow")
        on_enter(self.names, lambda: act("join"))
        on_enter(self.file, lambda: act("load"))
        self.paste = w.Textarea(placeholder="Or paste it: song, work, kind, date, reading", rows=2)
        self.shuffle = w.Checkbox(description="Shuffle it while loading", indent=False)
        self.players, self.summary = Surface(act, "rx-quiz-players"), Words().add_class("rx-faint")
        self.fields: dict[str, Any] = {}
        specs = option_specs(QuizOptions)
        for name in SETTINGS:
            default = specs[name].default
            made = {bool: w.Checkbox, int: w.IntText, str: w.Text}[type(default)](default)
            put(made, **{"indent" if type(default) is bool else "continuous_update": False})
            self.fields[name] = on_change(made, partial(_set_option, act, name))
        people = (
            _heading("Players, in display order"),
            _line(self.names, button("Add", "Add these players", lambda: act("join"))),
            self.players,
            _heading("Question list"),
            _line(
                self.file, upload_button(",".join((*TABLES, ".txt")), partial(act, "upload_list"))
            ),
            self.paste,
            _line(
                button("Load", "Load the paste, or else the file", lambda: act("load")),
                self.shuffle,
            ),
            self.summary,
        )
        timings = [
            button(name.capitalize(), f"The {name} timing", partial(act, "timing", name))
            for name in ("usual", "streamed", "beginners")
        ]
        options = [
            box("rx-field", Words(name.replace("_", " ")), field, Words(specs[name].help))
            for name, field in self.fields.items()
        ]
        self.widget = box(
            "rx-setup rx-quiz-room",
            box("rx-form", *people),
            box("rx-options", _line(_heading("Timing"), *timings), *options),
        )

    def draw(self, night: Night) -> None:
        put(self.file, options=_files(*TABLES))
        self.players.html = render("quiz-players", tallies=night.tallies)
        left = sum(song not in night.played for song in night.songs)
        self.summary.value = f"Songs: {len(night.songs):,}, of which {left:,} are not played yet."
        for name, field in self.fields.items():
            put(field, value=getattr(night.options, name))


class Files:
    def __init__(self, act: Act) -> None:
        self.name = w.Combobox(placeholder="quiz.json").add_class("rx-grow")
        on_enter(self.name, lambda: act("save"))
        self.widget = box(
            "rx-drawer",
            Words("Quiz:"),
            self.name,
            button("Save", "Save beside the notebook", lambda: act("save")),
            button("Open", "Open a quiz that lies beside the notebook", lambda: act("open")),
            button("Earlier", "Resume a quiz that saved itself", lambda: act("earlier")),
            button("Download", "Download the quiz", lambda: act("download")),
            upload_button(".json", partial(act, "upload")),
            button("Results", "Download the results as a table", lambda: act("results")),
        )

    @property
    def path(self) -> Path:
        name = self.name.value.strip() or self.name.placeholder
        return Path(name if name.lower().endswith(".json") else f"{name}.json").expanduser()

    def draw(self) -> None:
        put(self.name, options=_files(".json"))


class AnswerRow:
    """One push: who, a field for what they said, and the ruling."""

    def __init__(self, act: Act) -> None:
        self.player = ""
        self.name = Words().add_class("rx-quiz-name")
        self.said = w.Text(placeholder="What they said", continuous_update=False)
        on_change(self.said.add_class("rx-grow"), lambda text: act("answer", (self.player, text)))
        self.ruling = Surface(act, "rx-quiz-ruling")
        self.widget = box("rx-bar", self.name, self.said, self.ruling)


class Answers:
    """A row for each push on the open question. Rows are made when first needed, and kept."""

    def __init__(self, act: Act) -> None:
        self._act, self.rows = act, list[AnswerRow]()
        self.widget = box("rx-quiz-answers")

    def draw(self, night: Night, secret: bool) -> None:
        pushes = night.open_question().pushes if night.is_open else []
        self.rows += [AnswerRow(self._act) for _ in pushes[len(self.rows) :]]
        put(self.widget, children=tuple(row.widget for row in self.rows))
        for place, row in enumerate(self.rows):
            show(row.widget, place < len(pushes))
            push = pushes[place] if place < len(pushes) else None
            row.player = push.player if push else ""
            row.name.value = f"{place + 1}. {row.player}"
            put(row.said, value=push.answer if push else "")
            row.ruling.html = render("quiz-ruling", push=push, secret=secret) if push else ""

    def focus_on_next(self, night: Night) -> None:
        pushes = zip(self.rows, night.open_question().pushes, strict=False)
        if row := next((row for row, push in pushes if push.right is None), None):
            row.said.focus()


class ChoiceForm:
    def __init__(self, act: Act) -> None:
        self.lists = {
            what: on_change(w.Dropdown(), lambda _: act("draw")) for what in Choice._fields
        }
        self.left = Words().add_class("rx-faint")
        fields = (box("rx-field", Words(what), field) for what, field in self.lists.items())
        self.widget = box("rx-quiz-answers", *fields, self.left)

    @property
    def choice(self) -> Choice:
        return Choice(*(field.value for field in self.lists.values()))

    def draw(self, night: Night) -> None:
        show(self.widget, bool(night.chooser))
        if night.chooser:
            for what, field in self.lists.items():
                offers = tuple(night.offers(what))
                put(
                    field, options=offers, value=field.value if field.value in offers else offers[0]
                )
            self.left.value = f"Unplayed songs that fit: {len(night.unplayed(self.choice)):,}."
