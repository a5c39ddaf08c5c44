"""The fast path, for games that nobody watches: the same rules, with no story and no history."""
