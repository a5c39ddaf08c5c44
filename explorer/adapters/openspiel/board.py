"""An OpenSpiel game on screen: the text that it gives the viewer, and the odds of the rest."""

import re
import textwrap
from html import escape
from typing import TYPE_CHECKING, Any

from explorer.adapters.openspiel.sights import SIGHTS
from explorer.drawing import Scene
from explorer.drawing.palette import CHALK, MUTED
from explorer.drawing.scene import Area
from explorer.engine import REFEREE, SPECTATOR, View, seat_name
from explorer.engine.play.position import NotOffered

if TYPE_CHECKING:
    from explorer.charts.chart import Chart
    from explorer.charts.story import Story

MONOSPACE = "'DejaVu Sans Mono', Menlo, Consolas, monospace"
ADVANCE, LEADING = 0.61, 1.2  # of the font size
LARGEST = 28
WIDEST, TALLEST = 100, 60  # characters and lines
LATEST = 9  # hidden steps in the odds


class TextScene(Scene):
    def block(self, area: Area, caption: str, lines: list[str]) -> None:
        """Lines in fixed-width type, as large as they fit. Those that change are outlined."""
        x, y, width, height = area
        self.box(area)
        self.text(x + 8, y + 12, caption, 12, MUTED, anchor="start", fit=width - 16)
        columns = max(map(len, lines))
        size = min(
            LARGEST, (width - 28) / (ADVANCE * columns), (height - 32) / LEADING / len(lines)
        )
        pitch, wide = size * LEADING, size * ADVANCE * columns
        left, top = x + (width - wide) / 2, y + 24 + (height - 30 - pitch * len(lines)) / 2
        for row, line in enumerate(lines):
            words = escape(line.replace(" ", "\N{NO-BREAK SPACE}"))
            self._parts.append(
                f'<text x="{left:.1f}" y="{top + pitch * row + size * 0.95:.1f}" fill="{CHALK}" '
                f'font-size="{size:.1f}" font-family="{MONOSPACE}">{words}</text>'
            )
            self.watch(f"{caption} {row}", (left - 8, top + pitch * row + 2, 0, pitch - 4), line)


def _ranks(text: str) -> list[str] | None:
    """A chess position in FEN, a rank a line."""
    found = re.match(r"((?:[\w?~]+/){3,}[\w?~]+)(.*)", text, re.DOTALL)
    if not found:
        return None
    rows = [re.sub(r"\d+", lambda n: "·" * int(n[0][:2]), row) for row in found[1].split("/")]
    if len({len(row) for row in rows}) > 1:
        return None
    return [*map(" ".join, rows), *filter(None, found[2].strip().split("\n"))]


def _lines(text: str) -> list[str]:
    text = text.strip("\n")
    lines = []
    for line in _ranks(text) or text.split("\n"):
        if re.fullmatch(r"(\[[^\[\]]*\]){2,}", line):  # [a row][of fields]
            lines += line[1:-1].split("][")
        else:
            lines += textwrap.wrap(line, WIDEST // 2) if len(line) > WIDEST else [line.rstrip()]
    return (
        lines if len(lines) <= TALLEST else [*lines[: TALLEST // 2], "…", *lines[-TALLEST // 2 :]]
    )


def _texts(view: View[Any]) -> dict[str, str]:
    if not view.zones:
        return {"The position": view.state.text}
    seen, known = ("".join(map(str, view.zones[zone])) for zone in SIGHTS)
    if view.seat is REFEREE:
        return {"The whole position": seen}
    if view.seat is SPECTATOR:
        return {"What everyone sees": seen}
    who = seat_name(view.seat)
    return {f"{who}'s observation": seen, f"{who}'s information state": known * (known != seen)}


def draw(view: View[Any]) -> Scene:
    scene = TextScene(600, 380, view.game.title)
    for seat, area in enumerate(scene.grid((10, 10, 580, 22), view.game.players)):
        scene.plate(area, seat, f"{view.scores[seat]:g}", active=seat == view.actor)
    blocks = {caption: _lines(text) for caption, text in _texts(view).items() if text.strip()}
    if not blocks:
        who = "a spectator" if view.seat is SPECTATOR else seat_name(view.seat)
        scene.text(300, 200, f"OpenSpiel shows {who} nothing here.", 18, MUTED)
        return scene
    # Side by side, or one above the other: whichever lets the type be larger.
    beside = all(max(map(len, lines)) < 4 * len(lines) + 20 for lines in blocks.values())
    shape = (len(blocks), 1) if beside else (1, len(blocks))
    for area, block in zip(scene.grid((10, 40, 580, 330), *shape), blocks.items(), strict=True):
        scene.block(area, *block)
    return scene


def _in_order(face: str) -> list[tuple[int, str]]:
    return [(int(n or 0), rest) for n, rest in re.findall(r"(\d*)(\D*)", face)]


def odds_chart(story: "Story") -> "Chart":
    """What each of the latest hidden steps may have been."""
    from explorer.charts.beliefs import heat_map, whose
    from explorer.charts.chart import Chart, categories

    view = story.view
    steps = [zone for zone in view.zones if zone not in SIGHTS][-LATEST:]
    if not steps:
        why = "Nothing has been drawn or chosen unseen." if view.zones else ""
        return Chart.message("Nothing is hidden", why or "This game hides nothing.")
    try:
        belief = story.belief()
    except NotOffered as error:
        return Chart.message("No odds here", str(error))
    faces = sorted({face for step in steps for face in belief.odds(step)}, key=_in_order)
    who = seat_name(view.seat)
    chart = Chart(
        f"What was drawn or chosen, as {who} knows it",
        f"Each cell is {whose(view.seat)} chance that the step had that outcome. "
        "Exact, from the rules alone"
        + (", taking a hidden choice as random." if any("move" in s for s in steps) else "."),
        categories("Hidden step", steps, slant=len(steps) > 4),
        categories("Outcome", faces, down=True),
    )
    return heat_map(chart, belief, [(step, None) for step in steps], faces)
