"""How one twig of a tree looks: its dot, its edge, its tip and its ending."""

from explorer.analysis.trees.tree import Twig
from explorer.charts.chart import FAINT, INK, PAPER, WARN, Chart, Dot, Label
from explorer.coach.questions import Question
from explorer.drawing import SEATS
from explorer.engine import CHANCE

LETTER = 6.7  # pixels
DOT = 17
LONGEST_TIP = 1500


def tip_of(twig: Twig) -> str:
    asked = ((note, Question.of(note.text)) for note in twig.notes)
    notes = " ".join(f"Predict: {q.text}" if q else f"Note: {n}" for n, q in asked)
    return f"{twig.tip} {notes[:LONGEST_TIP]}{'…' * (len(notes) > LONGEST_TIP)}".strip()


def cut(text: str, pixels: float) -> str:
    room = max(4, int(pixels / LETTER))
    return text if len(text) <= room else f"{text[: room - 1].rstrip()}…"


def edge_style(parent: Twig, child: Twig) -> tuple[str, float, float]:
    """The colour, width and strength of the edge to a child."""
    if child.best:
        return SEATS[parent.actor or 0].colour, 3, 0.8
    played = child.kind in ("played", "spoiler")
    return INK if played else FAINT, 3 if child.on_line else 1.3, 1 if played else 0.55


def draw_dot(
    chart: Chart, twig: Twig, x: float, y: float, target: str, inside: str = "", size: float = DOT
) -> None:
    """A disc has the colour of the seat to move there, and its initial or else `inside`."""
    colour, marker, tip = FAINT, "circle", tip_of(twig)
    if twig.cursor:
        chart.dots.append(Dot(x, y, PAPER, size + 7, "circle", 1, INK, tip, target))
    if twig.kind == "spoiler":
        colour, marker = WARN, "triangle"
    elif twig.actor is CHANCE:
        marker = "diamond"
    elif twig.actor is not None:
        colour, ink = SEATS[twig.actor].colour, SEATS[twig.actor].ink
        inside = inside or SEATS[twig.actor].name[0]
        chart.labels.append(Label(x, y, inside, ink, 10, bold=True, dy=1))
    elif twig.ending or twig.kind == "fold":
        marker, size = "square", size * (0.5 if twig.ending else 0.7)
    outline = INK if twig.kind == "played" else PAPER
    chart.dots.append(Dot(x, y, colour, size, marker, 1, outline, tip, target))
