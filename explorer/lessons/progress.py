"""A student's answers save themselves, so that a lesson goes on after its kernel has gone."""

import json
import time
from contextlib import suppress
from typing import NamedTuple

from explorer.system.autosave import Autosave, saves

KIND = "lessons"


class Answer(NamedTuple):
    time: float
    text: str
    right: bool


class Progress:
    """The latest answer to each exercise, from all the saves of a lesson. With None, of none."""

    def __init__(self, lesson: str | None) -> None:
        self.answers: dict[int, Answer] = {}
        self._file, self._said_unsaved = Autosave(KIND, lesson) if lesson else None, False
        for save in saves(KIND, lesson) if lesson else ():
            with suppress(OSError, ValueError, TypeError):  # a damaged save must not stop a lesson
                for number, when, text, right in json.loads(save.text()):
                    answer = Answer(float(when), str(text), bool(right))
                    self.answers[int(number)] = max(answer, self.answers.get(number, answer))

    def keep(self, number: int, text: str, right: bool) -> str:
        """Save an answer. The first time that this fails, it returns why."""
        self.answers[number] = Answer(time.time(), text, right)
        try:
            if self._file:
                self._file.write(json.dumps([(n, *answer) for n, answer in self.answers.items()]))
        except OSError as error:
            if not self._said_unsaved:
                self._said_unsaved = True
                return str(error)
        return ""
