"""Rule Explorer: step through a game, with cited rules, exact odds and live plots."""

from typing import TYPE_CHECKING

from explorer import charts, components, drawing, parsing, plots
from explorer.analysis.simulation import SimulationError
from explorer.analysis.what_if.another_roll import another_roll, redeal, rolls
from explorer.analysis.what_if.another_rule import another_rule
from explorer.api.card_balance import balance
from explorer.api.card_lists import card_list
from explorer.api.design_report import report
from explorer.api.finding import GameLike
from explorer.api.games import best_play, catalogue, check, explore, load, read, replay
from explorer.api.handouts import export
from explorer.api.homework import homework
from explorer.api.learning import learn, read_bot
from explorer.api.many_games import compare, simulate, sweep
from explorer.api.other_tools import to_gambit, to_pettingzoo
from explorer.api.parts_sheets import parse_parts, read_parts, rulebook_parts
from explorer.api.payoffs import payoff_lab, payoffs, solve
from explorer.api.prototypes import print_and_play
from explorer.api.recorded_games import read_games
from explorer.api.reviews import hint, kept_puzzles, read_puzzles, review
from explorer.api.rooms import class_room
from explorer.api.tours import read_tour, tour
from explorer.api.what_if import bot_move, move_values, play_on, win_chances
from explorer.drawing import Scene
from explorer.engine import (
    CHANCE,
    EVERYONE,
    REFEREE,
    SPECTATOR,
    Belief,
    Bot,
    Card,
    IllegalMove,
    Move,
    Must,
    Options,
    Rule,
    Sight,
    State,
    Timeline,
    View,
    decision,
    forbids,
    measure,
    obliges,
    option,
    rule,
    seat_name,
)
from explorer.engine.rules.ranking import highest
from explorer.engine.table.cards import SeenCard
from explorer.lessons import lesson
from explorer.text.wording import counted, listed

if TYPE_CHECKING:  # the two have the same public names, so a checker is shown one type
    from explorer.engine import Game
else:
    from explorer.playtester import Game

__all__ = [
    "CHANCE",
    "EVERYONE",
    "REFEREE",
    "SPECTATOR",
    "Belief",
    "Bot",
    "Card",
    "Game",
    "GameLike",
    "IllegalMove",
    "Move",
    "Must",
    "Options",
    "Rule",
    "Scene",
    "SeenCard",
    "Sight",
    "SimulationError",
    "State",
    "Timeline",
    "View",
    "another_roll",
    "another_rule",
    "balance",
    "best_play",
    "bot_move",
    "card_list",
    "catalogue",
    "charts",
    "check",
    "class_room",
    "compare",
    "components",
    "counted",
    "decision",
    "drawing",
    "explore",
    "export",
    "forbids",
    "highest",
    "hint",
    "homework",
    "kept_puzzles",
    "learn",
    "lesson",
    "listed",
    "load",
    "measure",
    "move_values",
    "obliges",
    "option",
    "parse_parts",
    "parsing",
    "payoff_lab",
    "payoffs",
    "play_on",
    "plots",
    "print_and_play",
    "read",
    "read_bot",
    "read_games",
    "read_parts",
    "read_puzzles",
    "read_tour",
    "redeal",
    "replay",
    "report",
    "review",
    "rolls",
    "rule",
    "rulebook_parts",
    "seat_name",
    "simulate",
    "solve",
    "sweep",
    "to_gambit",
    "to_pettingzoo",
    "tour",
    "win_chances",
]
