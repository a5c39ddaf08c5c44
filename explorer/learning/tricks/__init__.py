"""Finding a model of a hand of tricks, and practising in it."""
