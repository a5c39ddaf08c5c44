"""The engine. These are the names that a game's rules are written with."""

from explorer.engine.belief import Belief
from explorer.engine.play.game import Bot, Game
from explorer.engine.play.timeline import Timeline
from explorer.engine.play.view import View
from explorer.engine.rules.marks import Must, Rule, decision, forbids, measure, obliges, rule
from explorer.engine.rules.moves import IllegalMove, Move
from explorer.engine.rules.options import Options, option
from explorer.engine.rules.state import State
from explorer.engine.table.cards import Card, Sight
from explorer.engine.table.seats import CHANCE, EVERYONE, REFEREE, SPECTATOR, seat_name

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
    "measure",
    "obliges",
    "option",
    "rule",
    "seat_name",
]
