"""The colours that every board and plot shares."""

from typing import NamedTuple


class SeatStyle(NamedTuple):
    """A seat's look. The initial and the marker tell seats apart without colour."""

    name: str
    colour: str
    ink: str
    marker: str


# Hues from Okabe and Ito's colour-blind-safe palette.
SEATS = (
    SeatStyle("Red", "#d5490f", "#ffffff", "circle"),
    SeatStyle("Blue", "#1a7fc1", "#ffffff", "square"),
    SeatStyle("Yellow", "#e3b505", "#1d1d1f", "triangle"),
    SeatStyle("Green", "#009e73", "#ffffff", "diamond"),
    SeatStyle("Purple", "#b9629b", "#ffffff", "inverted_triangle"),
    SeatStyle("Cyan", "#6cc5f0", "#1d1d1f", "hex"),
    SeatStyle("Slate", "#7d8797", "#ffffff", "star"),
    SeatStyle("Orange", "#f09a3e", "#1d1d1f", "plus"),
)
# The pale seats, deepened for lines and names on a white page.
ON_WHITE = {"#e3b505": "#b98e00", "#6cc5f0": "#1fa0c4", "#f09a3e": "#d67c14"}

FELT = "#1c3234"
MAT = "#294547"
LINE = "#4d6d6f"
CHALK = "#f3efe4"
MUTED = "#b4c6c5"
PAPER = "#fbf7ec"
INK = "#1d1d1f"
BACK = "#46597e"
GLOW = "#ffd95a"
