"""Rule Explorer: step through a game, with cited rules, exact odds and live plots."""

from explorer import plots
from explorer.analysis.bots import bot_move
from explorer.analysis.simulation import SimulationError
from explorer.api import catalogue, check, compare, explore, load, read, simulate, sweep
from explorer.drawing import Scene
from explorer.engine import (
    CHANCE,
    EVERYONE,
    REFEREE,
    SPECTATOR,
    Card,
    Game,
    IllegalMove,
    Move,
    Must,
    Options,
    Rule,
    State,
    Timeline,
    View,
    decision,
    forbids,
    obliges,
    option,
    rule,
    seat_name,
)

__all__ = [
    "CHANCE",
    "EVERYONE",
    "REFEREE",
    "SPECTATOR",
    "Card",
    "Game",
    "IllegalMove",
    "Move",
    "Must",
    "Options",
    "Rule",
    "Scene",
    "SimulationError",
    "State",
    "Timeline",
    "View",
    "bot_move",
    "catalogue",
    "check",
    "compare",
    "decision",
    "explore",
    "forbids",
    "load",
    "obliges",
    "option",
    "plots",
    "read",
    "rule",
    "seat_name",
    "simulate",
    "sweep",
]
