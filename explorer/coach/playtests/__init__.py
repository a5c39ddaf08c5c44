"""People's recorded games as data, set beside bots' games."""
