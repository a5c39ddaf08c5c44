"""Saving a file whole, the store of autosaves, and importing an optional package."""
