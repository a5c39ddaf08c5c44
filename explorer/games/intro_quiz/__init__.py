"""Intro Quiz: a model of the buzzer quiz, and a scorekeeper for a real one."""

from typing import TYPE_CHECKING

from explorer.games import when_used
from explorer.games.intro_quiz.pushing import break_even
from explorer.games.intro_quiz.rules import IntroQuiz

if TYPE_CHECKING:
    from explorer.games.intro_quiz.hosting import host_quiz, new_quiz, read_quiz

__all__ = ["IntroQuiz", "break_even", "host_quiz", "new_quiz", "read_quiz"]
__getattr__ = when_used(__name__, host_quiz="hosting", new_quiz="hosting", read_quiz="hosting")
