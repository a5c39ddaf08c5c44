"""Keeping the score of a real quiz."""
