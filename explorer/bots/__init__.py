"""The bots that every game has, finding one by name, and asking one for its move."""
