"""Unit Duel, a game on the essay's unit table."""

from explorer.games.unit_duel.rules import UnitDuel

__all__ = ["UnitDuel"]
