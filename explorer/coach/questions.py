"""A note that asks its reader to predict. It is stored as the plain text that it is."""

import re
from typing import NamedTuple

_START = re.compile(r"\s*predict\s*[:：]", re.IGNORECASE)
_ANSWER = re.compile(r"\banswer\s*[:：]", re.IGNORECASE)
# The word counts only before a list: one with a bar in it, or one that starts on a new line.
_CHOICES = re.compile(r"\bchoices\s*[:：](?=[^\n]*[|｜]|[ \t]*\r?\n)", re.IGNORECASE)


class Question(NamedTuple):
    """`Predict: What will Blue do? Choices: call | fold Answer: It folds.`"""

    text: str
    choices: tuple[str, ...]
    answer: str

    @classmethod
    def of(cls, note: str) -> "Question | None":
        """The question in a note's text, if it is one. Choices and the answer may be left out."""
        start = _START.match(note)
        if not start:
            return None
        asked, answer = _split(_ANSWER, note[start.end() :])
        text, choices = _split(_CHOICES, asked)
        if not choices:
            answer, choices = _split(_CHOICES, answer)
        names = (name.strip() for name in re.split(r"[|｜\n]", choices))
        return cls(text or "What happens next?", tuple(filter(None, names)), answer)


def _split(word: re.Pattern[str], text: str) -> tuple[str, str]:
    before, *after = word.split(text, maxsplit=1)
    return before.strip(), "".join(after).strip()
