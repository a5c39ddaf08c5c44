"""OpenSpiel's turn-based games, played through the `Position` protocol."""

from explorer.adapters.openspiel.game import PREFIX, game_class, turn_based

__all__ = ["PREFIX", "game_class", "turn_based"]
