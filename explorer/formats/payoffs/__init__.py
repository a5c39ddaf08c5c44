"""Tables of payoffs as people write, read and save them."""
