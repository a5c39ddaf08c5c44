"""Scenes of cards, piles and tokens, drawn as SVG. Knows no game."""

from explorer.drawing.palette import SEATS, SeatStyle
from explorer.drawing.scene import Scene

__all__ = ["SEATS", "Scene", "SeatStyle"]
