"""The course's answer keys: a module a lesson, each with its `EXERCISES`."""

from importlib import import_module
from pkgutil import iter_modules

from explorer.lessons.checking import Exercise, Lesson
from explorer.lessons.progress import Progress
from explorer.text.wording import unknown

__all__ = ["Exercise", "Lesson", "lesson", "lesson_names"]
MACHINERY = ("checking", "progress")


def lesson_names() -> list[str]:
    """With hyphens, as game ids have."""
    modules = (found.name for found in iter_modules(__path__))
    return [module.replace("_", "-") for module in modules if module not in MACHINERY]


def lesson(name: str) -> Lesson:
    """A lesson's exercises: `.check(1, answer)`, `.hint(1)` and `.solution(1)`.

    The answers given before, in any kernel, still count.
    """
    if name not in lesson_names():
        raise unknown("lesson", name, lesson_names())
    exercises = import_module(f"{__name__}.{name.replace('-', '_')}").EXERCISES
    return Lesson(name, exercises, Progress(name))
