"""A game in progress, and what each viewer is sent of it. Knows no widgets."""
