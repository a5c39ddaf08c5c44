"""Questions asked of any game, in one position or over many games."""
