"""The design report as one HTML file, with its plots and its games inside."""

from base64 import b64encode
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from explorer.charts.design import LABELLED, part_chart
from explorer.design.inquiry import Inquiry
from explorer.design.results import Exhibit, Finding, Part
from explorer.engine import REFEREE
from explorer.engine.narration.events import Event
from explorer.match.account import stops
from explorer.match.seen import Seen
from explorer.ui.design.contents import contents
from explorer.ui.kit.offline import chart_html, offline_page
from explorer.ui.kit.templates import render, static

STEPS = 400  # of a game, around the one that matters
BOARD_BYTES = 150_000  # a game; boards are drawn outward from that step until these are spent


class Step(NamedTuple):
    number: int
    move: str
    events: tuple[Event, ...]
    status: str
    board: str


class Transcript(NamedTuple):
    exhibit: Exhibit
    steps: list[Step]
    key: int
    length: int
    record: str  # in base 64


def transcript(exhibit: Exhibit) -> Transcript:
    """A game as the referee sees it."""
    timeline = exhibit.timeline()
    line, here = list(stops(timeline, REFEREE)), Seen(timeline, REFEREE)
    (key, _), steps, room = here.place, [], BOARD_BYTES
    for number in sorted(range(len(line)), key=lambda number: abs(number - key))[:STEPS]:
        seen, board = line[number], ""
        if room > 0:
            with suppress(Exception):  # a board that fails to draw need not cost the report
                board = seen.scene.svg()
            room -= len(board)
        steps.append(Step(number, seen.last_move or "The start", seen.fresh, seen.status, board))
    record = b64encode(here.record().encode()).decode()
    return Transcript(exhibit, sorted(steps), key, len(line) - 1, record)


def _plot(part: Part) -> tuple[Markup, str] | None:
    """A part's chart, and how to read it."""
    if (chart := part_chart(part)) is None:
        return None
    rows = len(chart.y.ticks or ()) if chart.y.low > chart.y.high else 5
    height = 70 + 70 * chart.x.slant + rows * (42 if rows <= LABELLED else 26)
    return chart_html(chart, height), chart.reading


class ReportPage:
    """`html` can be asked again as parts finish. Each game is written out only once."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._games: dict[Finding, Transcript] = {}

    def html(self) -> str:
        values, game = contents(self._inquiry), self._inquiry.game
        for finding in values["findings"]:
            if finding not in self._games:
                self._games[finding] = transcript(finding.exhibit)
        body = render(
            "design-page",
            **values,
            plots={name: _plot(part) for name, part in values["parts"].items()},
            games=self._games,
            game_id=game.id,
            rules={rule.id: rule.text for rule in game.rules},
        )
        return offline_page(
            f"Design report: {values['title']}",
            Markup(body),
            style=static("design.css") + static("design-page.css"),
            script=static("design-page.js"),
        )
