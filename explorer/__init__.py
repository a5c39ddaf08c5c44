"""Rule Explorer: step through a game, with cited rules, exact odds and live plots."""

from explorer import plots
from explorer.analysis.bots import bot_move
from explorer.api import catalogue, check, explore, load, read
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
    "State",
    "Timeline",
    "View",
    "bot_move",
    "catalogue",
    "check",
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
]
