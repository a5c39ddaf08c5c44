"""Mill Town, a small economy."""

from typing import TYPE_CHECKING

from explorer.games import when_used
from explorer.games.mill_town.closeness import races
from explorer.games.mill_town.rules import MillTown

if TYPE_CHECKING:
    from explorer.games.mill_town.lab import RaceLab

__all__ = ["MillTown", "RaceLab", "races"]
__getattr__ = when_used(__name__, RaceLab="lab")
