"""The Boss, by Alain Ollier."""

from explorer.games.boss.inference import expected_money, game_length, penalty_chance, tells
from explorer.games.boss.rules import Boss

__all__ = ["Boss", "expected_money", "game_length", "penalty_chance", "tells"]
