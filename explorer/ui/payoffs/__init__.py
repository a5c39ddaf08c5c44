"""The payoff lab's panel."""
