"""A designer's sheet of cards: reading it, and saving changed cells back into it."""
