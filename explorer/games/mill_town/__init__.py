"""Mill Town, a small economy."""
