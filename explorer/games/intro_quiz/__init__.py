"""Intro Quiz: a model of the buzzer quiz, and a scorekeeper for a real one."""

from explorer.games.intro_quiz.pushing import break_even
from explorer.games.intro_quiz.rules import IntroQuiz

__all__ = ["IntroQuiz", "break_even"]
