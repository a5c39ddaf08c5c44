"""Battle Chase: betting on a race."""
