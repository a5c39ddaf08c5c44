"""A hand-out's data. Most of a board or a chart outlasts a step, so each piece is stored once."""

import json
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from explorer.analysis.trees.tree import saved_tree
from explorer.charts.beliefs import ChartMaker
from explorer.charts.canvas import LAYERS
from explorer.charts.chart import Chart
from explorer.charts.curves import score_chart
from explorer.charts.story import Story
from explorer.charts.trees import tree_chart
from explorer.coach.questions import Question
from explorer.drawing import SEATS
from explorer.engine import CHANCE, REFEREE, Timeline, View, seat_name
from explorer.engine.narration.redaction import move_as_seen
from explorer.engine.play.node import Node, Note
from explorer.engine.play.position import events_since
from explorer.ui.handout.instants import Instant
from explorer.ui.kit.offline import chart_frame, layer_row

TREE = "Strong edges are saved lines: click to go there. Faint ones were legal, but not played."
_ELEMENT = re.compile(r"(?=<[^/])")


class Pool:
    """Distinct pieces in the order met. A list of them is written as (start, length) runs."""

    def __init__(self, convert: Callable[[Any], object] = lambda piece: piece) -> None:
        self.pieces: list[object] = []
        self._convert, self._places = convert, dict[Hashable, int]()

    def place(self, piece: Any, key: Hashable) -> int:
        place = self._places.setdefault(key, len(self.pieces))
        if place == len(self.pieces):
            self.pieces.append(self._convert(piece))
        return place

    def runs(
        self, pieces: Iterable[Any], key: Callable[[Any], Hashable] = lambda p: p
    ) -> list[int]:
        runs: list[int] = []
        for piece in pieces:
            place = self.place(piece, key(piece))
            if runs and runs[-2] + runs[-1] == place:
                runs[-1] += 1
            else:
                runs += [place, 1]
        return runs


def _outline(row: Any) -> Hashable:
    return tuple(row[0]), tuple(row[1]), *row[2:]


def _note(note: Note) -> dict[str, Any]:
    question = Question.of(note.text)
    return {"voice": note.voice, **(question._asdict() if question else {"text": note.text})}


class Packer:
    """Reads positions only through `viewer`'s views. It moves the timeline's cursor."""

    def __init__(
        self, timeline: Timeline, viewer: int, instants: list[Instant], odds: Sequence[ChartMaker]
    ) -> None:
        self.timeline, self.viewer, self.instants, self.odds = timeline, viewer, instants, odds
        self.shapes, self.frames = Pool(), Pool()
        self.layers = {name: Pool(partial(layer_row, name)) for name in LAYERS}
        self.scene = lru_cache(maxsize=2)(lambda at: timeline.game.board(View(at, viewer)))
        self.place: dict[Node | None, int] = {}
        for place, instant in reversed(list(enumerate(instants))):
            if not instant.is_frame:
                self.place |= dict.fromkeys(instant.way, place)

    def data(self) -> dict[str, Any]:
        game = self.timeline.game
        return {
            "seats": [[seat.name, seat.colour, seat.ink] for seat in SEATS[: game.players]],
            "rules": [[rule.id, rule.text, bool(rule.ruling)] for rule in game.rules],
            "instants": [self.instant(instant) for instant in self.instants],
            "shapes": self.shapes.pieces,
            "frames": self.frames.pieces,
            "layers": {name: pool.pieces for name, pool in self.layers.items()},
        }

    def instant(self, instant: Instant) -> dict[str, Any]:
        timeline, position = self.timeline, instant.position
        timeline.node = instant.node
        view: View[Any] = View(position, self.viewer)
        before = self.instants[instant.parent].position if instant.parent >= 0 else None
        since = self.scene(before) if before else None
        events = events_since(position, self.viewer, before)
        story = Story(timeline, self.viewer, now=position)
        # The curves end at this instant, so that they don't give the ending away.
        charts = [*(make(story) for make in self.odds), score_chart(timeline, frame=position)]
        return {
            "parent": instant.parent,
            "step": instant.step,
            "frame": instant.is_frame,
            "move": self.moves(instant),
            "headline": view.game.headline(view.state),
            "actor": view.actor,
            "status": view.status,
            "rule": view.outcome.rule if view.outcome else None,
            "events": [[event.rule, event.text] for event in events],
            "notes": [_note(note) for note in instant.notes],
            "board": self.shapes.runs(_ELEMENT.split(self.scene(position).svg(since))),
            "charts": [self.chart(chart) for chart in (*charts, self.tree(instant))],
        }

    def moves(self, instant: Instant) -> str:
        """The move that leads here and the rolls after it, as the viewer saw them."""
        words = []
        for node in instant.way:
            move, actor = node.move, node.parent.position.actor if node.parent else None
            if move is None or actor is None:
                continue
            if actor is CHANCE:
                shown = not move.secret or (self.viewer is REFEREE and len(move) < 20)
                words.append(str(move) if shown else "deal")
            else:
                words.append(f"{seat_name(actor)}: {move_as_seen(move, actor, self.viewer)}")
        return ", ".join(dict.fromkeys(words) if "deal" in words else words)

    def tree(self, instant: Instant) -> Chart:
        if instant.is_frame:  # the stop ahead would tell how a showdown ends
            self.timeline.node = self.timeline.stop_before(instant.node) or instant.node
        root = saved_tree(self.timeline, self.viewer)
        places, targets = self.place, dict[str, str]()
        for number, twig in enumerate(root.walk()):
            twig.closed = False
            targets[f"twig {number}"] = f"at {places[twig.node]}" if twig.node in places else ""
        chart = tree_chart(root, "The saved lines", TREE)
        chart.dots = [dot._replace(target=targets[dot.target]) for dot in chart.dots]
        chart.cells = [cell._replace(target=targets[cell.target]) for cell in chart.cells]
        return chart

    def chart(self, chart: Chart) -> list[object]:
        """The place of its frame, then the runs of each layer."""
        frame = chart_frame(chart)
        runs = (
            pool.runs(getattr(chart, name), _outline if name in ("lines", "bands") else tuple)
            for name, pool in self.layers.items()
        )
        return [self.frames.place(frame, json.dumps(frame)), *runs]
