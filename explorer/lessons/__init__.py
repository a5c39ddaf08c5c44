"""The course's questions: predictions and exercises, their boxes, and a reader's progress."""

from importlib import import_module
from pkgutil import iter_modules

from explorer.lessons import keys
from explorer.lessons.course import Lesson
from explorer.lessons.exercises import Exercise
from explorer.lessons.progress import Progress
from explorer.text.wording import unknown

__all__ = ["Exercise", "Lesson", "lesson", "lesson_names"]


def lesson_names() -> list[str]:
    """With hyphens, as game ids have."""
    return [found.name.replace("_", "-") for found in iter_modules(keys.__path__)]


def lesson(name: str) -> Lesson:
    """A notebook's questions: `.predict(1)` and `.exercise(1)` show them as boxes.

    In code, there are `.check(1, answer)`, `.hint(1)` and `.solution(1)`.
    The answers given before, in any kernel, still count.
    """
    if name not in lesson_names():
        raise unknown("lesson", name, lesson_names())
    key = vars(import_module(f"{keys.__name__}.{name.replace('-', '_')}"))
    return Lesson(
        name,
        key.get("EXERCISES", {}),
        Progress(name),
        key.get("PREDICTIONS", {}),
        Progress(f"{name}-guesses"),
        key.get("GAME"),
    )
