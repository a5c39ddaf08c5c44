"""Saving a file whole, and importing an optional package."""
