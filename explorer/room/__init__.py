"""The class room: a table on every phone."""
