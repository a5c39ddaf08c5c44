"""Saving a file whole, the store of autosaves, optional packages, and an author's lines."""
