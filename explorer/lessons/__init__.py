"""The course's answer keys: a module a lesson, each with its `EXERCISES`."""

from importlib import import_module
from pkgutil import iter_modules

from explorer.lessons.checking import Exercise, Lesson

__all__ = ["Exercise", "Lesson", "lesson", "lesson_names"]


def lesson_names() -> list[str]:
    return [found.name for found in iter_modules(__path__) if found.name != "checking"]


def lesson(name: str) -> Lesson:
    """A lesson's exercises: `.check(1, answer)`, `.hint(1)` and `.solution(1)`."""
    if name not in lesson_names():
        raise ValueError(f"There is no lesson {name!r}. Choose from: {', '.join(lesson_names())}.")
    return Lesson(name, import_module(f"{__name__}.{name}").EXERCISES)
