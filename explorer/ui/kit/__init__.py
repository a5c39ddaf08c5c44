"""What every panel is built of."""
