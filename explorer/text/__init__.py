"""Sentences, tables as text, and the errors for bad arguments. Knows no game."""
