"""Tables of payoffs: equilibria, dominance, populations and prices."""
