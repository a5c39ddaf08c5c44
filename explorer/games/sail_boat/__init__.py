"""Sail Boat, a draft by Taiju Sawada."""

from explorer.games.sail_boat.probes import Hunter, Resetter, Soldier, Staller
from explorer.games.sail_boat.rules import SailBoat
from explorer.games.sail_boat.stakes import dilemma
from explorer.games.sail_boat.trials import trial

__all__ = ["Hunter", "Resetter", "SailBoat", "Soldier", "Staller", "dilemma", "trial"]
