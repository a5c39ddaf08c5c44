"""The host's panel: the screen and the buzzers on the left, the host's desk on the right."""

import re
import secrets
from pathlib import Path
from typing import Any

import ipywidgets as w

from explorer.formats.tables import Table, csv_bytes, decode_table, parse_table, read_table
from explorer.formats.text import decode_text, read_text
from explorer.games.intro_quiz import scoring
from explorer.games.intro_quiz.host.clock import Clock
from explorer.games.intro_quiz.host.forms import Answers, ChoiceForm, Files, Room
from explorer.games.intro_quiz.host.quiz import Quiz
from explorer.games.intro_quiz.host.record import MAX_BYTES, parse_record, record_text
from explorer.games.intro_quiz.options import TIMINGS, QuizOptions
from explorer.system import file_kinds
from explorer.system.autosave import Autosave
from explorer.system.saving import check_output
from explorer.text.wording import counted
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.earlier_work import EarlierWork
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.surface import Surface
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import Words, box, button, on_change, on_enter, put, show

STAGES = ROOM, QUIZ = ("Set up", "Quiz")


def _describe(text: str) -> str:
    quiz = Quiz(*parse_record(text, "the saved quiz"))
    return f"{quiz.place}, with {counted(len(quiz.night.players), 'player')}"


EARLIER = EarlierWork("quizzes", _describe)


class HostPanel(PanelBox):
    """Keeps the score of a real quiz. `quiz` is live: change it, and the panel follows."""

    def __init__(self, quiz: Quiz, warnings: list[str]) -> None:
        super().__init__("rx-panel rx-quiz")
        act = self._act
        self.quiz, self._files_open = quiz, False
        self._answering = False  # whether the next answer's box is to get the focus
        self._file = Autosave(EARLIER.kind, start=(start := self._record))
        self._notice = EARLIER.greet(start, Notice(" ".join(warnings)) if warnings else None)
        self._saved: tuple[Path | None, list[Any]] = (None, [])
        self._waiting: tuple[Quiz, Path | None] | None = None
        self._timed: tuple[int, ...] = ()  # the question that the clock is for
        self._clock = Clock()
        self._room, self._files = Room(act), Files(act)
        self._answers, self._choice = Answers(act), ChoiceForm(act)
        names = ("screen", "buzzers", "crib", "steps", "past")
        self._surfaces = {name: Surface(act, f"rx-quiz-{name}") for name in names}
        self._headline = Words()
        ready = quiz.night.players and quiz.night.songs
        self._stage = w.ToggleButtons(options=STAGES, value=QUIZ if ready else ROOM)
        self._song = w.Text(placeholder="To ask a song out of turn, type its name")
        on_enter(self._song, lambda: act("ask"))
        header = box(
            "rx-header",
            on_change(self._stage, lambda _: act("dismiss")),
            self._headline.add_class("rx-headline"),
            button("Undo", "Take back the last entry (←)", lambda: act("step", -1)).add_class(
                "rx-repeats"
            ),
            button("Redo", "Enter it again (→)", lambda: act("step", 1)).add_class("rx-repeats"),
            button("Files", "Save, open and download", lambda: act("files")),
            button("Present", "Fill the screen, with no answers shown", lambda: act("present")),
        )
        screen, buzzers, crib, steps, past = self._surfaces.values()
        desk = (crib, self._answers.widget, self._choice.widget, self._song, steps, past)
        studio = box("rx-left rx-quiz-studio", screen, self._clock, buzzers)
        self._body = box("rx-body", studio, box("rx-side rx-quiz-desk", *desk))
        stages = box("rx-stages", self._files.widget, self._room.widget, self._body, self._notices)
        self.children = [self._page, header, stages]
        quiz.watchers.append(self._redraw)
        self._redraw()

    def __repr__(self) -> str:
        return f"<Host's panel: Intro Quiz, {self.quiz.place}>"

    def _let_go(self) -> None:
        self.quiz.watchers.remove(self._redraw)

    @property
    def _serial(self) -> int:
        return self.quiz.cursor

    # Drawing

    def _draw(self) -> None:
        quiz, night, stage = self.quiz, self.quiz.night, self._stage.value
        secret, tallies = self._page.presenting, night.tallies
        self._headline.value = f"Intro Quiz, {quiz.place}"
        self._wind()
        values = {
            "quiz": quiz,
            "night": night,
            "question": night.question,
            "tallies": tallies,
            "first": scoring.leaders(tallies) if any(t.points for t in tallies.values()) else [],
            "secret": secret,
            "running": self._clock.running,
        }
        for name, surface in self._surfaces.items():
            surface.html = render(f"quiz-{name}", **values)
        self._answers.draw(night, secret)
        self._choice.draw(night)
        if stage == ROOM:
            self._room.draw(night)
        if self._files_open:
            self._files.draw()
        show(self._song, not (night.is_open or night.chooser or secret))
        show(self._files.widget, self._files_open)
        show(self._room.widget, stage == ROOM)
        show(self._body, stage == QUIZ)
        if self._answering and night.is_open:
            self._answers.focus_on_next(night)
        self._answering = False

    def _wind(self) -> None:
        """Keep the clock with the quiz, whether it was changed by a click, a cell or an undo."""
        night = self.quiz.night
        pushed = night.is_open and bool(night.open_question().pushes)
        now = (len(night.rounds), len(night.round.questions), night.is_open, pushed)
        if now[:3] != self._timed[:3] or now[3:] < self._timed[3:]:
            self._clock.stop()
        if pushed:
            self._clock.first_push(night.options)
        self._timed = now

    # The room

    def _on_join(self, _: object) -> None:
        field = self._room.names
        names = [name for name in re.split("[,，、]", field.value) if name.strip()] or [""]
        while names:
            self.quiz.join(names.pop(0))
            field.value = ",".join(names)

    def _on_leave(self, player: str) -> None:
        self.quiz.leave(player)

    def _on_raise(self, player: str) -> None:
        self.quiz.correct(player, 1)

    def _on_lower(self, player: str) -> None:
        self.quiz.correct(player, -1)

    def _on_option(self, setting: tuple[str, Any]) -> None:
        self.quiz.configure(**dict([setting]))

    def _on_timing(self, name: str) -> None:
        usual = {key: getattr(QuizOptions(), key) for timing in TIMINGS.values() for key in timing}
        self.quiz.configure(**TIMINGS.get(name, usual))

    def _load(self, table: Table, name: str) -> None:
        seed = secrets.randbits(32) if self._room.shuffle.value else None
        warnings = self.quiz.load_rows(table, name, seed)
        loaded = f"Loaded {counted(len(self.quiz.night.songs), 'song')}."
        self._notice = Notice(" ".join([loaded, *warnings]))

    def _on_load(self, _: object) -> None:
        room = self._room
        if room.paste.value.strip():
            self._load(parse_table(room.paste.value, "The paste"), "The paste")
            room.paste.value = ""
        else:
            name = room.file.value.strip() or room.file.placeholder
            self._load(read_table(name), name)

    def _on_upload_list(self, file: tuple[str, bytes]) -> None:
        self._load(decode_table(file[1], file[0]), file[0])

    # A question

    def _on_ask(self, _: object) -> None:
        self.quiz.ask(self._song.value.strip() or None)
        put(self._song, value="")

    def _on_play(self, _: object) -> None:
        self._clock.play(self.quiz.night.options)

    def _on_push(self, player: str) -> None:
        self._answering = True
        self.quiz.push(player)

    def _on_withdraw(self, player: str) -> None:
        self.quiz.withdraw(player)

    def _on_answer(self, answer: tuple[str, str]) -> None:
        self._answering = True
        self.quiz.answer(*answer)

    def _on_overrule(self, ruling: str) -> None:
        number, verdict, player = ruling.split(" ", 2)
        self.quiz.overrule(player, verdict == "right", int(number) or None)

    def _on_reveal(self, _: object) -> None:
        self.quiz.reveal()

    def _on_discard(self, _: object) -> None:
        self.quiz.discard()

    def _on_choose(self, _: object) -> None:
        self.quiz.choose(*self._choice.choice)

    def _on_step(self, count: int) -> None:
        self.quiz.step(count)

    def _on_present(self, on: bool | None) -> None:
        super()._on_present(on)
        put(self._stage, value=QUIZ)

    # Files

    def _on_files(self, _: object) -> None:
        self._files_open = not self._files_open

    @property
    def _record(self) -> str:
        return record_text(self.quiz.entries, self.quiz.cursor)

    def _autosave(self) -> None:
        self._file.write(self._record)

    def _on_earlier(self, _: object) -> Notice:
        return EARLIER.offer(self._record)

    def _on_resume(self, name: str) -> None:
        self._waiting = Quiz(*parse_record(EARLIER.text(name), "the saved quiz")), None
        self._on_replace(None)

    def _on_save(self, agreed: str | None) -> None:
        """`agreed` is the file that the host has agreed to replace."""
        path = self._files.path
        if path.exists() and path != self._saved[0] and str(path) != agreed:
            check_output(path, holds=file_kinds.QUIZ)  # no offer to replace another kind
            self._notice = Notice(
                f"{path} is there already.", offers=[("Replace it", "save", str(path))]
            )
            return
        self.quiz.save(path)
        self._saved, self._files_open = (path, list(self.quiz.entries)), False
        self._notice = Notice(f"Saved {path}.")

    def _offer(self, text: str, name: str, path: Path | None) -> None:
        self._waiting = Quiz(*parse_record(text, name)), path
        if self.quiz.entries == self._saved[1]:
            self._on_replace(None)
        else:
            offers = [(f"Open {name} anyway", "replace", "")]
            self._notice = Notice(
                "This quiz has entries that are not saved under Files.", offers=offers
            )

    def _on_open(self, _: object) -> None:
        path = self._files.path
        self._offer(read_text(path, MAX_BYTES), str(path), path)

    def _on_upload(self, file: tuple[str, bytes]) -> None:
        self._offer(decode_text(file[1], file[0], MAX_BYTES), file[0], None)

    def _on_replace(self, _: object) -> None:
        if self._waiting:
            self.quiz.watchers.remove(self._redraw)
            (self.quiz, path), self._waiting = self._waiting, None
            self.quiz.watchers.append(self._redraw)
            self._saved, self._files_open, self._timed = (path, list(self.quiz.entries)), False, ()
            self._file = Autosave(EARLIER.kind, start=self._record)
            put(self._stage, value=QUIZ)

    def _on_download(self, _: object) -> None:
        self._page.download(self._files.path.name, self._record)

    def _on_results(self, _: object) -> None:
        self._page.download("quiz-results.csv", csv_bytes(self.quiz.results()).decode())
