"""A hand-out's data. Most of a board or a chart outlasts a step, so each piece is stored once."""

import json
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any

from explorer.charts.beliefs import ChartMaker
from explorer.charts.canvas import LAYERS
from explorer.charts.chart import Chart
from explorer.charts.curves import name_sides, scores_tip, side_score, standing_chart
from explorer.coach.questions import Question
from explorer.drawing import SEATS
from explorer.engine.play.node import Note
from explorer.match.account import Account
from explorer.ui.kit.offline import chart_frame, layer_row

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
    def __init__(self, account: Account, odds: Sequence[ChartMaker]) -> None:
        self.account, self.odds = account, odds
        self.shapes, self.frames = Pool(), Pool()
        self.layers = {name: Pool(partial(layer_row, name)) for name in LAYERS}
        self._spans: dict[int, tuple[float, float]] = {}  # the lowest and highest score so far

    def data(self) -> dict[str, Any]:
        entries = self.account.entries
        game = entries[0].seen.game
        return {
            "seats": [[seat.name, seat.colour, seat.ink] for seat in SEATS[: game.players]],
            "rules": [[rule.id, rule.text, bool(rule.ruling)] for rule in game.rules],
            "instants": [self.instant(place) for place in range(len(entries))],
            "shapes": self.shapes.pieces,
            "frames": self.frames.pieces,
            "layers": {name: pool.pieces for name, pool in self.layers.items()},
        }

    def instant(self, place: int) -> dict[str, Any]:
        seen, step, parent = self.account.entries[place]
        story = seen.story()
        charts = [*(make(story) for make in self.odds), self.standing(place)]
        return {
            "parent": parent,
            "step": step,
            "frame": seen.is_frame,
            "round": seen.round,
            "scores": [side_score(seen.scores, side) for side in seen.game.sides],
            "tip": scores_tip(step, seen.scores),
            "move": ", ".join(filter(None, (seen.last_move, *seen.last_rolls))),
            "headline": seen.headline,
            "actor": seen.actor,
            "status": seen.status,
            "rule": seen.ending,
            "events": [[event.rule, event.text] for event in seen.fresh_lines],
            "notes": [_note(note) for note in seen.notes],
            "board": self.shapes.runs(_ELEMENT.split(seen.board)),
            "charts": [self.chart(chart) for chart in (*charts, self.account.tree(place))],
        }

    def standing(self, place: int) -> Chart:
        """The score chart, to which the page adds the curves: here each step would repeat them.

        Its axes hold the scores so far, so that they don't give the ending away.
        """
        seen, step, parent = self.account.entries[place]
        scores = (*self._spans.get(parent, ()), *seen.scores)
        self._spans[place] = span = min(scores), max(scores)
        chart = standing_chart(seen.game, step, seen.scores, step + 1, *span)
        name_sides(chart, seen.game, step, seen.scores)
        return chart

    def chart(self, chart: Chart) -> list[object]:
        """The place of its frame, then the runs of each layer."""
        frame = chart_frame(chart)
        runs = (
            pool.runs(getattr(chart, name), _outline if name in ("lines", "bands") else tuple)
            for name, pool in self.layers.items()
        )
        return [self.frames.place(frame, json.dumps(frame)), *runs]
