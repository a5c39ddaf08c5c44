"""One move, followed through the rules' own steps, to tell which of them changed the scores."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from explorer.engine.narration.events import Event, newest_first
from explorer.engine.play.position import Position, hides_cards
from explorer.engine.play.table_position import TablePosition
from explorer.engine.rules.marks import declared
from explorer.engine.rules.moves import Move
from explorer.engine.table.seats import REFEREE


class _WatchedStack(list[Any]):
    """The machine pops each step just before it runs."""

    watch: Callable[[Any], None]

    def pop(self, *at: Any) -> Any:
        self.watch(step := super().pop(*at))
        return step


def _rule_of(step: Any, position: TablePosition) -> str:
    """The id that a step's method is marked with, if any."""
    if type(step) is tuple and len(step) == 3:
        return str(position.game.umpire.decision(step)[1])
    method = step[0] if type(step) is tuple else getattr(step, "then", None)
    marks = declared(type(position.game)).get(getattr(method, "__name__", ""), {})
    return marks["rule"].id if "rule" in marks else ""


def events_and_scores(position: Position, move: Move, viewer: int) -> list[Event]:
    """A move's events, and one more after each step that changes the scores, citing its rule."""
    if not isinstance(position, TablePosition):
        return []
    own, starts = position.copy(), list[tuple[str, tuple[float, ...], Any]]()

    def note(step: Any) -> None:
        starts.append((_rule_of(step, own), own.scores(), own.state._log))

    own.stack = stack = _WatchedStack(own.stack)
    stack.watch = note
    own.apply(move)
    note(None)
    # Which silent steps ran may depend on a secret, so then a seat gets only rules that spoke.
    sees_steps = viewer is REFEREE or not (own.secretive or hides_cards(own))
    told, rule = list[Event](), position.step_rule()
    for (own_rule, before, since), (_, after, log) in pairwise(starts):
        marked = own_rule if sees_steps else ""
        said = [each for each in newest_first(log, viewer, since) if isinstance(each, Event)][::-1]
        cited = [event.rule for event in said]
        # A step may hand its work to another rule, which then does all the talking.
        rule = cited[0] if cited and marked not in cited else marked or rule
        told += [*said, *[Event(rule, f"Scores: {after}")] * (after != before)]
    return told
