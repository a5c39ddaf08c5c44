"""One notebook's questions, and how far its reader has come."""

from ast import literal_eval
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from explorer.engine import Game
from explorer.lessons.comparing import is_blank
from explorer.lessons.exercises import Exercise, Feedback
from explorer.lessons.predictions import Prediction, Result
from explorer.lessons.progress import Progress

if TYPE_CHECKING:
    from explorer.lessons.boxes import Buttons, ExerciseBox, ProgressBox

LONGEST_ANSWER = 2000  # characters that are saved
T = TypeVar("T")


class Lesson:
    """`watchers` are called whenever an answer or a guess changes. `round` counts fresh starts.

    `game` is the lesson's own, if it has one.
    """

    def __init__(
        self,
        name: str,
        exercises: Mapping[int, Exercise],
        progress: Progress | None = None,
        predictions: Mapping[int, Prediction] | None = None,
        guesses: Progress | None = None,
        game: Game[Any] | None = None,
    ) -> None:
        self.name, self.exercises, self.predictions = name, exercises, predictions or {}
        self._progress, self._guesses = progress or Progress(None), guesses or Progress(None)
        earlier = self._progress.answers
        self.right = {number for number in exercises if number in earlier and earlier[number].right}
        self.watchers: list[Callable[[], None]] = []
        self.round, self.game = 0, game

    def __repr__(self) -> str:
        return f"<Lesson {self.name}: {len(self.right)} of {len(self.exercises)} exercises right>"

    def _repr_html_(self) -> str:
        left = [str(number) for number in self.exercises if number not in self.right]
        score = f"{len(self.right)} of {len(self.exercises)} exercises right."
        rest = f"Still to do: {', '.join(left)}. Run this cell again to count afresh."
        return Feedback("open" if left else "right", score, rest if left else "")._repr_html_()

    @contextmanager
    def predict(self, number: int) -> Iterator[Result]:
        """Ask a prediction. What the block prints or adds stays covered until a guess is made."""
        from IPython.display import display

        from explorer.lessons.prediction_box import PredictionBox

        prediction = _numbered("prediction", self.predictions, number)
        result = Result(prediction.answers)
        with redirect_stdout(result.printed):
            yield result
        result.check(prediction.fields)
        display(PredictionBox(self, number, result))

    def exercise(self, number: int) -> "ExerciseBox":
        """An exercise as a box that checks itself."""
        from explorer.lessons.boxes import ExerciseBox

        self._exercise(number)
        return ExerciseBox(self, number)

    def progress(self) -> "ProgressBox":
        """A live count of what is done, with a button to start again."""
        from explorer.lessons.boxes import ProgressBox

        return ProgressBox(self)

    def buttons(
        self, label: str, makers: Mapping[str, Callable[[], Any]], pressed: str = ""
    ) -> "Buttons":
        """A button for each name, which calls its function and shows the panel that it returns."""
        from explorer.lessons.boxes import Buttons

        return Buttons(label, makers, pressed)

    def check(self, number: int, answer: Any = ...) -> Feedback:
        """Say whether an answer is right, with a hint if it is not. `...` is no answer yet."""
        exercise = self._exercise(number)
        if is_blank(answer):
            return self._open(number)
        return self._marked(number, answer, exercise.judge(answer))

    def submit(self, number: int, entries: Sequence[Any]) -> Feedback:
        """Check what was put in an exercise's fields. One that can't be read is a ValueError."""
        exercise = self._exercise(number)
        answer = exercise.from_fields(entries)
        return self._marked(number, answer, exercise.judge(answer, hint=False))

    def _marked(self, number: int, answer: Any, feedback: Feedback) -> Feedback:
        (self.right.add if feedback else self.right.discard)(number)
        unsaved = self._progress.keep(number, repr(answer)[:LONGEST_ANSWER], bool(feedback))
        self._changed()
        return replace(feedback, text=f"{feedback.text} {unsaved}") if unsaved else feedback

    def _open(self, number: int) -> Feedback:
        """A notebook that was not saved has lost its answers, so the last one is offered back."""
        self.right.discard(number)
        text = "Put your answer in place of ..."
        if (last := self._progress.answers.get(number)) and last.text:
            text += f" Your last answer was {last.text}"
        return Feedback("open", f"Exercise {number} is open.", text)

    def hint(self, number: int) -> Feedback:
        return Feedback("help", "Hint:", self._exercise(number).hint)

    def solution(self, number: int) -> Feedback:
        """The answer, and the reason for it."""
        return self._exercise(number).solution()

    def last_answer(self, number: int) -> Any:
        return _stored(self._progress, number)

    def commit(self, number: int, entries: Sequence[Any]) -> str:
        """Keep a guess, unless one has been made. It returns why it could not be saved, if so."""
        _numbered("prediction", self.predictions, number).read(entries)
        if self.guess(number) is not None:
            return ""
        unsaved = self._guesses.keep(number, repr(list(entries)), True)
        self._changed()
        return unsaved

    def guess(self, number: int) -> list[Any] | None:
        """The value of each field. A guess that no longer fits its question is none."""
        try:
            return self.predictions[number].read(_stored(self._guesses, number))
        except (TypeError, ValueError):
            return None

    def start_again(self) -> None:
        """Forget every answer, and cover every result."""
        self.right.clear()
        self.round += 1
        for progress in (self._progress, self._guesses):
            for number in list(progress.answers):
                progress.keep(number, "", False)
        self._changed()

    def _changed(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def _exercise(self, number: int) -> Exercise:
        return _numbered("exercise", self.exercises, number)


def _numbered(what: str, questions: Mapping[int, T], number: int) -> T:
    if number not in questions:
        numbers = ", ".join(map(str, questions)) or "none"
        raise ValueError(f"There is no {what} {number!r}. This lesson has {numbers}.")
    return questions[number]


def _stored(progress: Progress, number: int) -> Any:
    try:
        return literal_eval(progress.answers[number].text)
    except (KeyError, TypeError, ValueError, SyntaxError, RecursionError):
        return None
