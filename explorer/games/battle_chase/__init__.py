"""Battle Chase: betting on a race."""

from typing import TYPE_CHECKING

from explorer.games import when_used
from explorer.games.battle_chase.pools import standings
from explorer.games.battle_chase.rules import BattleChase

if TYPE_CHECKING:
    from explorer.games.battle_chase.odds import Odds
    from explorer.games.battle_chase.organiser import Organiser

__all__ = ["BattleChase", "Odds", "Organiser", "standings"]
__getattr__ = when_used(__name__, Odds="odds", Organiser="organiser")
