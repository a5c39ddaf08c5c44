"""Charts as data. These are the names that a game's own charts are written with."""

from explorer.analysis.statistics.estimates import Estimate
from explorer.charts.answers import Answer, games_behind, shifts
from explorer.charts.beliefs import basis, odds_tip, seat_curves, whose
from explorer.charts.chart import (
    FAINT,
    HEAT,
    INK,
    WARN,
    Axis,
    Cell,
    Chart,
    Dot,
    Label,
    Line,
    categories,
    chance_text,
    percent,
    whole_numbers,
)
from explorer.charts.story import Story
from explorer.charts.why import ASK, answered, why

__all__ = [
    "ASK",
    "FAINT",
    "HEAT",
    "INK",
    "WARN",
    "Answer",
    "Axis",
    "Cell",
    "Chart",
    "Dot",
    "Estimate",
    "Label",
    "Line",
    "Story",
    "answered",
    "basis",
    "categories",
    "chance_text",
    "games_behind",
    "odds_tip",
    "percent",
    "seat_curves",
    "shifts",
    "whole_numbers",
    "whose",
    "why",
]
