"""The panel that `explorer.explore` returns."""
