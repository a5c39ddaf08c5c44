"""Finding the rules that acted in a game without being cited, as one does that only moves cards."""

import sys
from collections.abc import Collection
from types import FrameType
from typing import Any

from explorer.engine.play.position import Position
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.marks import declared
from explorer.engine.rules.situations import frozen
from explorer.engine.rules.state import State

JUDGING = ("decision", "forbids", "obliges")  # these act by asking or refusing, which cites them


def _traces(s: State) -> object:
    """What any act of a rule changes."""
    return id(s._log), id(s.table.acts), len(s._queued), s._outcome, frozen(vars(s), {})


def rules_that_acted(end: Position, wanted: Collection[str]) -> set[str]:
    """Those of these rules whose method changed anything or gave a value, on the way to `end`."""
    if not isinstance(end, Machine):
        return set()
    ids = {
        code: marks["rule"].id
        for name, marks in declared(type(end.game)).items()
        if "rule" in marks and marks["rule"].id in wanted and marks.keys().isdisjoint(JUDGING)
        if (code := getattr(getattr(end.game, name), "__code__", None))
    }
    if not ids:
        return set()
    acted, moves, line = set[str](), [], end.line
    while line is not None:
        moves.append(line[2])
        line = line[0]

    def called(frame: FrameType, *_: Any) -> Any:
        if (rule := ids.get(frame.f_code)) is None or rule in acted:
            return None
        states = [each for each in frame.f_locals.values() if isinstance(each, State)]
        before, frame.f_trace_lines = [*map(_traces, states)], False

        def returned(_: FrameType, event: str, value: object) -> None:
            if event == "return" and (value or [*map(_traces, states)] != before):
                acted.add(rule)

        return returned

    tracer = sys.gettrace()
    sys.settrace(called)
    try:
        position = type(end)(end.game)
        for move in reversed(moves):
            position.apply(move)
    finally:
        sys.settrace(tracer)
    return acted
