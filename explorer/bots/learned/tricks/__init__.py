"""Playing tricks by a model of a hand, in which thousands of hands are played at once."""
