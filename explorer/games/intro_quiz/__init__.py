"""Intro Quiz: a model of the buzzer quiz, and a scorekeeper for a real one."""
