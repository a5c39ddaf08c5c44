"""Scenes of cards, piles and tokens, drawn as SVG. Knows no game."""

from explorer.drawing.palette import BACK, CHALK, FELT, GLOW, INK, LINE, MAT, MUTED, PAPER, SEATS
from explorer.drawing.scene import Area, Scene

__all__ = [
    "BACK",
    "CHALK",
    "FELT",
    "GLOW",
    "INK",
    "LINE",
    "MAT",
    "MUTED",
    "PAPER",
    "SEATS",
    "Area",
    "Scene",
]
