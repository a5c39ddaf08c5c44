"""A learned bot as it plays: reading a view, choosing a move, and thinking ahead."""
