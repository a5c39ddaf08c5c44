"""Learning to play a game from its rules: self-play, the tournament and the strategy guide."""
