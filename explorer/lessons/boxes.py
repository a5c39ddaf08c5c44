"""The boxes of a lesson's page: an exercise, the count of progress, and buttons for panels."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import anywidget
import ipywidgets as w
import traitlets
from markupsafe import Markup, escape

from explorer.lessons.course import Lesson
from explorer.lessons.exercises import Feedback
from explorer.ui.kit.dispatcher import Dispatcher
from explorer.ui.kit.surface import Act
from explorer.ui.kit.templates import render, script, static

VIEW = "application/vnd.jupyter.widget-view+json"
MARKS = {r"\*\*(.+?)\*\*": "b", r"\*(.+?)\*": "i", "`(.+?)`": "code"}


def marked_up(text: str) -> Markup:
    """Our own sentences, with Markdown's bold, italics, code and paragraphs."""
    html = str(escape(text))
    for pattern, tag in MARKS.items():
        html = re.sub(pattern, rf"<{tag}>\1</{tag}>", html)
    return Markup(html.replace("\n\n", "<br><br>"))


def widget_of(panel: Any) -> Any:
    """The widget as which a panel, a report or the like draws itself."""
    bundle = panel._repr_mimebundle_()
    model = (bundle[0] if isinstance(bundle, tuple) else bundle)[VIEW]["model_id"]
    return w.widget_serialization["from_json"](f"IPY_MODEL_{model}", None)


class Form(anywidget.AnyWidget):
    """HTML with fields. A button calls `act` with its value, or else with what each field holds."""

    _esm, _css = script("lesson.js"), static("lesson.css")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, act: Act) -> None:
        super().__init__()
        self._act = act
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        try:
            self._act(message["act"], message["value"])
        finally:
            self.send({"t": "done"})


class LessonBox(Dispatcher):
    """A saved notebook keeps its `repr`, and a few lines that say how to bring it to life."""

    _template: str

    def __init__(self, lesson: Lesson | None) -> None:
        super().__init__("rx-lesson")
        self.form, self._lesson_watched = Form(self._act), lesson
        self.children = [self.form]
        if lesson:
            lesson.watchers.append(self._redraw)
        self._redraw()

    def _values(self) -> dict[str, Any]:
        raise NotImplementedError

    def _html(self, live: bool) -> str:
        notice = self._notice.text if self._notice and live else ""
        return render(self._template, live=live, notice=notice, md=marked_up, **self._values())

    def _draw(self) -> None:
        """`_finish` draws it all, since the notice is a part of the form."""

    def _finish(self) -> None:
        self.form.html = self._html(live=True)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        still = {"text/plain": repr(self), "text/html": " ".join(self._html(live=False).split())}
        return {**super()._repr_mimebundle_(**kwargs), **still}

    def close(self) -> None:
        if getattr(self, "comm", None):
            if self._lesson_watched:
                self._lesson_watched.watchers.remove(self._redraw)
            self.form.close()
        super().close()


class ExerciseBox(LessonBox):
    _template = "lesson-exercise"

    def __init__(self, lesson: Lesson, number: int) -> None:
        self._lesson, self._number, self._exercise = lesson, number, lesson.exercises[number]
        self._last: Any = None
        self._entries: list[Any] = [""] * len(self._exercise.fields)
        self._feedback: Feedback | None = None
        self._help: Feedback | None = None
        super().__init__(lesson)

    def _on_check(self, entries: list[Any]) -> None:
        self._entries, self._feedback = entries, None
        self._feedback = self._lesson.submit(self._number, entries)
        self._last = self._lesson.last_answer(self._number)
        self._help = None if self._feedback else self._help

    def _on_hint(self, entries: list[Any]) -> None:
        self._entries, self._help = entries, self._lesson.hint(self._number)

    def _on_solution(self, entries: list[Any]) -> None:
        self._entries, self._help = entries, self._lesson.solution(self._number)

    def _draw(self) -> None:
        """Take up an answer that was given earlier, or in code, or has been forgotten."""
        last, fields = self._lesson.last_answer(self._number), self._exercise.fields
        if last == self._last:
            return
        self._last, self._help = last, None
        self._feedback = None if last is None else self._exercise.judge(last, hint=False)
        given = list(last.values()) if isinstance(last, Mapping) else last if fields[1:] else [last]
        fits = last is not None and isinstance(given, list) and len(given) == len(fields)
        self._entries = given if fits else [""] * len(fields)

    def _values(self) -> dict[str, Any]:
        return {
            "number": self._number,
            "exercise": self._exercise,
            "entries": self._entries,
            "feedback": self._feedback,
            "help": self._help,
        }

    def __repr__(self) -> str:
        return f"<Exercise {self._number}>"


class ProgressBox(LessonBox):
    _template = "lesson-progress"

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._asking = lesson, False
        super().__init__(lesson)

    def _on_ask(self, _: object) -> None:
        self._asking = not self._asking

    def _on_forget(self, _: object) -> None:
        self._asking = False
        self._lesson.start_again()

    def _values(self) -> dict[str, Any]:
        lesson = self._lesson
        return {
            "guessed": {number: lesson.guess(number) is not None for number in lesson.predictions},
            "right": {number: number in lesson.right for number in lesson.exercises},
            "asking": self._asking,
        }

    def __repr__(self) -> str:
        lesson = self._lesson
        return f"<Predictions: {len(lesson.predictions)}. Exercises: {len(lesson.exercises)}>"


class Buttons(LessonBox):
    """Each press makes its panel anew, in the place of the last one."""

    _template = "lesson-buttons"

    def __init__(self, label: str, makers: Mapping[str, Callable[[], Any]], pressed: str) -> None:
        self._label, self._makers, self._pressed = label, makers, pressed
        self._made = makers[pressed]() if pressed else None
        super().__init__(None)
        self.children = [self.form, *([widget_of(self._made)] if pressed else [])]

    def _on_press(self, name: str) -> None:
        made = self._makers[name]()
        if callable(cancel := getattr(self._made, "cancel", None)):  # a report at work
            cancel()
        old, self.children = self.children[1:], [self.form, widget_of(made)]
        self._made, self._pressed = made, name
        for widget in old:
            widget.close()

    def _values(self) -> dict[str, Any]:
        return {"label": self._label, "names": self._makers, "pressed": self._pressed}

    def __repr__(self) -> str:
        shown = f"\n{self._made!r}" if self._pressed else ""
        return f"<{self._label}: {', '.join(self._makers)}>{shown}"
