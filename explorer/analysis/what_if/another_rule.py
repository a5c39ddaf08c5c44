"""Another rule: the same moves and the same luck under changed rules, side by side."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Any, NamedTuple

from explorer.analysis.what_if.differences import Difference, differences_in
from explorer.analysis.what_if.replay import Pair, Replay, way_to
from explorer.analysis.what_if.variants import with_options
from explorer.engine import CHANCE, REFEREE, Game, Timeline, View, seat_name
from explorer.engine.narration.events import Event
from explorer.engine.narration.redaction import move_as_seen
from explorer.engine.play.argument_types import timeline_for
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position, events_since
from explorer.engine.play.stepwise import events_and_scores
from explorer.engine.rules.moves import Refusal
from explorer.engine.rules.settings import differences
from explorer.text.wording import counted, listed, quoted

REDEALT = " A pack or a die changed size and was dealt anew, so luck may be the cause."
SHOWN = 4  # of the places in the state that differ


class ComparedStep(NamedTuple):
    """One step under both sets of rules. `rule` is the one behind a difference, if there is one."""

    step: int
    seat: int | None
    move: str
    before: tuple[Event, ...]
    after: tuple[Event, ...]
    illegal: bool
    rule: str | None


def _events(position: Position, since: Node | None, viewer: int) -> tuple[Event, ...]:
    return events_since(position, viewer, since.position if since else None)


def _as_it_was(position: Position, since: Node | None, viewer: int) -> tuple[Event, ...]:
    try:
        return _events(position, since, viewer)
    except Exception:  # the old rules may hold the very bug that the new ones mend
        return ()


def _first_change(before: Sequence[Event], after: Sequence[Event]) -> str | None:
    """The rule of the first event that only one side has."""
    for tag, i, _, j, j_end in SequenceMatcher(None, before, after, False).get_opcodes():
        if tag != "equal":
            return (after[j] if j_end > j else before[i]).rule
    return None


def _standing(position: Position, viewer: int) -> Event:
    """Whose turn it is and the scores, for a change that no rule narrates."""
    scores = " / ".join(f"{score:g}" for score in position.scores())
    return Event(position.step_rule(), f"{View(position, viewer).status} Scores: {scores}.")


def _stand_apart(old: Position, new: Position) -> bool:
    now = new.actor, new.scores()
    with suppress(Exception):  # as in _as_it_was
        return (old.actor, old.scores()) != now
    return False


def _unlike(pair: Pair, viewer: int) -> list[Difference]:
    with suppress(Exception):  # as in _as_it_was
        return [*differences_in(View(pair.old.position, viewer), View(pair.new.position, viewer))]
    return []


def _traced(since: Node, node: Node, viewer: int) -> Iterator[Event]:
    way = [*takewhile(lambda each: each is not since, node.upward())]
    for step in reversed(way):
        if step.parent and step.move:
            yield from events_and_scores(step.parent.position, step.move, viewer)


def _first_cause(last: Pair | None, pair: Pair, viewer: int) -> str | None:
    """The first rule to say or to score anything else. Rules that only follow it are not blamed."""
    with suppress(Exception):  # as in _as_it_was
        if pair.old.position.scores() != pair.new.position.scores():
            starts = (last.old, last.new) if last else (way_to(pair.old)[0], way_to(pair.new)[0])
            if starts[0].position.scores() == starts[1].position.scores():
                ways = zip(starts, (pair.old, pair.new), strict=True)
                return _first_change(*([*_traced(*way, viewer)] for way in ways))
    return None


def _as_events(refusals: Sequence[Refusal]) -> tuple[Event, ...]:
    return tuple(Event(refusal.rule, refusal.reason) for refusal in refusals)


class RuleReplay:
    """A line under two sets of rules. `timeline` is the line under the new ones.

    `first` is the first of `rows` that differs, and `illegal` the row whose move is refused.
    """

    def __init__(self, old: Timeline, game: Game[Any], viewer: int = REFEREE) -> None:
        self.changes = differences(old.game.options, game.options)
        self.viewer, self._steps = viewer, {node: i for i, node in enumerate(old.line())}
        root = Node(game.opening(), None, None)
        self.timeline = Timeline(game, old.seed, chance=old.chance, root=root)
        pairs = list((replay := Replay(way_to(old.node), self.timeline)).pairs(root))
        self._redealt = replay.redealt
        self.timeline.jump(pairs[-1].new)
        for pair in pairs:
            if not pair.refusals and game.players == old.game.players:
                pair.new.notes = pair.old.notes
        # What differs from the start is the change itself, and would hide where it first tells.
        self._set_up = [*dict.fromkeys(each.name for each in _unlike(pairs[0], viewer))]
        self.rows = list(self._rows(pairs))
        self.first = next((row for row in self.rows if row.rule), None)
        self.illegal = self.rows[-1] if self.rows[-1].illegal else None
        self._choice = "" if self.first else self._first_choice(pairs)

    def _rows(self, pairs: Sequence[Pair]) -> Iterator[ComparedStep]:
        viewer, level = self.viewer, True
        for last, pair in zip((None, *pairs), pairs, strict=False):
            old, new, move = pair.old.position, pair.new.position, pair.move
            before = _as_it_was(old, last and last.old, viewer)
            after = _as_events(pair.refusals) or _events(new, last and last.new, viewer)
            rule = after[0].rule if pair.refusals else _first_change(before, after)
            if level and not rule and _stand_apart(old, new):
                rule = after[-1].rule if after else new.step_rule()
                before, after = (*before, _standing(old, viewer)), (*after, _standing(new, viewer))
            if level and not rule and last and (found := self._come_apart(pair)):
                rule = after[0].rule if after else last.new.position.step_rule()
                before += tuple(Event(rule, f"{each.path}: {each.was}") for each in found)
                after += tuple(Event(rule, f"{each.path}: {each.now}") for each in found)
            if level and rule and not pair.refusals:
                rule = _first_cause(last, pair, viewer) or rule
            level = level and not rule
            step, told = (
                self._steps[pair.old],
                move_as_seen(move, pair.seat, viewer) if move else "",
            )
            yield ComparedStep(step, pair.seat, told, before, after, bool(pair.refusals), rule)

    def _come_apart(self, pair: Pair) -> list[Difference]:
        found = _unlike(pair, self.viewer)
        return [each for each in found if each.name not in self._set_up][:SHOWN]

    def _first_choice(self, pairs: Sequence[Pair]) -> str:
        """The first move that the viewer could make under only one set of rules."""
        for pair in pairs:
            old, new = (View[Any](node.position, self.viewer) for node in (pair.old, pair.new))
            if old.actor is None or old.actor is CHANCE:
                continue
            try:
                old.legal()
            except Exception:  # as in _as_it_was
                continue
            for has, lacks, words in ((new, old, "could also"), (old, new, "could no longer")):
                others = set(lacks.legal())
                if move := next((move for move in has.legal() if move not in others), None):
                    step, who = self._steps[pair.old], seat_name(old.actor)
                    rule = lacks.why_not(move)[0].rule
                    return f"At step {step}, {who} {words} choose {quoted(str(move))} ({rule})."
        return ""

    @property
    def rule(self) -> str | None:
        """The id of the rule behind the first difference."""
        return self.first.rule if self.first else None

    @property
    def verdict(self) -> str:
        if self.first is None:
            moves = counted(len(self.rows) - 1, "move")
            if self._set_up:
                names = listed(f"“{name}”" for name in self._set_up)
                moves += f", apart from {names}, which differed from the start"
            return f"Nothing goes differently in {moves}. {self._choice}".strip()
        luck = REDEALT * self._redealt
        if self.first.illegal:
            return (
                f"The move of step {self.first.step} turns illegal, by the rule {self.rule}.{luck}"
            )
        end = (
            f"Step {self.illegal.step} turns illegal" if self.illegal else "Every move stays legal"
        )
        return (
            f"Step {self.first.step} is the first to differ, by the rule {self.rule}. {end}.{luck}"
        )

    def __repr__(self) -> str:
        lines = [self.verdict]
        for row in filter(None, dict.fromkeys((self.first, self.illegal))):
            move = "the start" if row.seat is None else f"{seat_name(row.seat)}: {row.move}"
            lines.append(f"Step {row.step}, {move}")
            for name, own, other in (
                ("was", row.before, row.after),
                ("now", row.after, row.before),
            ):
                lines += [f"  {name} {event!r}" for event in own if event not in other]
        return "\n".join(lines)


def another_rule(timeline: Timeline, /, **options: Any) -> RuleReplay:
    """Replay the moves up to the cursor with some options changed. It shows every card."""
    timeline_for("another_rule", timeline)
    if "preset" in options:
        raise ValueError("Name the options to change, not a preset.")
    return RuleReplay(timeline, with_options(timeline.game, **options))
