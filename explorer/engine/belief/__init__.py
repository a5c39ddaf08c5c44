"""Beliefs: the odds of the hidden cards, worked out from what one viewer has seen."""

from explorer.engine.belief.belief import Belief, Odds, belief_of

__all__ = ["Belief", "Odds", "belief_of"]
