"""The design report as one HTML file, with its plots and its games inside."""

from base64 import b64encode
from contextlib import suppress
from typing import Any, NamedTuple

from markupsafe import Markup

from explorer.charts.design import LABELLED, part_chart
from explorer.design.inquiry import Inquiry
from explorer.design.results import Exhibit, Finding, Part
from explorer.engine import REFEREE, View, seat_name
from explorer.engine.narration.events import Event
from explorer.engine.play.record import record_text
from explorer.ui.design.contents import contents
from explorer.ui.kit.offline import chart_html, offline_page
from explorer.ui.kit.surface import render, static

STEPS = 400  # of a game, around the one that matters
BOARD_BYTES = 150_000  # a game; boards are drawn outward from that step until these are spent


class Step(NamedTuple):
    number: int
    move: str
    events: list[Event]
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
    line = timeline.line()
    key, game = line.index(timeline.node), timeline.game
    shown = sorted(range(len(line)), key=lambda number: abs(number - key))[:STEPS]
    steps, room = [], BOARD_BYTES
    for number in shown:
        position, before = line[number].position, line[number - 1].position if number else None
        past, view, board = (
            list(position.known_to(REFEREE).past(before))[::-1],
            View[Any](position, REFEREE),
            "",
        )
        if room > 0:
            with suppress(Exception):  # a board that fails to draw need not cost the report
                board = game.board(view).svg()
            room -= len(board)
        moves = (f"{seat_name(each[0])}: {each[1]}" for each in past if isinstance(each, tuple))
        events = [each for each in past if isinstance(each, Event)]
        steps.append(Step(number, next(moves, "The start"), events, view.status, board))
    record = b64encode(record_text(timeline).encode()).decode()
    return Transcript(exhibit, sorted(steps), key, len(line) - 1, record)


def _plot(part: Part) -> tuple[Markup, str] | None:
    """A part's chart, and how to read it."""
    if (chart := part_chart(part)) is None:
        return None
    rows = len(chart.y.ticks or ()) if chart.y.low > chart.y.high else 5
    height = 70 + 70 * chart.x.slant + rows * (42 if rows <= LABELLED else 26)
    return chart_html(chart, height), chart.reading.partition(" Click a bar")[0]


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
