"""The engine. These are the names that a game's rules are written with."""

from explorer.engine.belief import Belief
from explorer.engine.cards import Card, Sight
from explorer.engine.game import Bot, Game
from explorer.engine.moves import IllegalMove, Move
from explorer.engine.options import Options, option
from explorer.engine.rules import Must, Rule, decision, forbids, obliges, rule
from explorer.engine.seats import CHANCE, EVERYONE, REFEREE, SPECTATOR, seat_name
from explorer.engine.state import State
from explorer.engine.timeline import Timeline
from explorer.engine.view import View

__all__ = [
    "CHANCE",
    "EVERYONE",
    "REFEREE",
    "SPECTATOR",
    "Belief",
    "Bot",
    "Card",
    "Game",
    "IllegalMove",
    "Move",
    "Must",
    "Options",
    "Rule",
    "Sight",
    "State",
    "Timeline",
    "View",
    "decision",
    "forbids",
    "obliges",
    "option",
    "rule",
    "seat_name",
]
