"""Another roll, deal or rule, as far as a screen's viewer may have one."""

import secrets
from typing import Any, NamedTuple

from explorer.analysis.what_if.another_roll import another_roll, redeal, rolls, stand_in
from explorer.analysis.what_if.another_rule import ComparedStep, RuleReplay
from explorer.analysis.what_if.variants import with_options
from explorer.engine import CHANCE, REFEREE, Timeline, View, seat_name
from explorer.engine.play.position import events_since
from explorer.match.screen import Screen


def change_roll(screen: Screen, which: int, outcome: str | None, *, keep_moves: bool) -> str:
    """Change one of `Seen.rolls` as a new branch, and say what came of it."""
    timeline, past = screen.match.timeline, screen.seen.rolls.changeable.get(which)
    if past is None:
        raise ValueError("Only the referee may change hidden cards. Change Seen by first.")
    done = another_roll(timeline, which, outcome, replay=keep_moves)
    screen.jumped(flowing=True)
    now = ", ".join(rolls(timeline)[which].outcome[:3])
    words = f"On a new branch, the {past.name} of step {past.step} gives {now}"
    words += "…" if len(past.outcome) > 3 else "."
    if keep_moves and done.moves:
        words += f" {done._replace(refusals=())!r}"
        words += " The next one is no longer legal." * bool(done.refusals)
    return words


def redeal_choices(screen: Screen) -> list[int]:
    """Whose unseen cards may be dealt again: any seat's by the referee, else the viewer's own."""
    viewers = range(screen.game.players) if screen.viewer is REFEREE else [screen.viewer]
    return list(viewers) if screen.seen.has_secrets else []


def deal_again(screen: Screen, seat: int) -> str:
    viewer = seat if screen.viewer is REFEREE else screen.viewer
    redeal(screen.match.timeline, viewer)
    screen.jumped(flowing=True)
    who = seat_name(viewer)
    return f"All that {who} has not seen is dealt again. To {who}, the table looks the same."


class Difference(NamedTuple):
    """What changed options do to a line: all its `rows`, and the `first` that differs."""

    verdict: str
    rows: list[ComparedStep]
    first: ComparedStep | None
    ends: tuple[View[Any], View[Any]]  # as played, and as far as the changed game gets
    stand_in: bool  # the cards that the viewer has not seen are not the real ones


class RuleChange:
    """The line under the options in `changes`. A seat's is played with stand-in hidden cards."""

    def __init__(self) -> None:
        self.changes: dict[str, Any] = {}
        self._last: tuple[object, Timeline, RuleReplay] | None = None

    def difference(self, screen: Screen) -> Difference:
        (old, replay), viewer = self._replay(screen), screen.viewer
        line, rows = old.line(), list(replay.rows)
        for step in range(rows[-1].step + 1, line.index(old.node) + 1):  # after an illegal move
            since = line[step - 1].position
            events = events_since(line[step].position, viewer, since)
            rows.append(ComparedStep(step, since.actor, "", events, (), False, None))
        ends = old.view(viewer), replay.timeline.view(viewer)
        return Difference(replay.verdict, rows, replay.first, ends, _stands_in(screen))

    def adopted(self, screen: Screen) -> Timeline:
        """That line, to play on from."""
        timeline, self._last = self._replay(screen)[1].timeline, None
        if _stands_in(screen):
            timeline.seed = secrets.randbelow(10**9)  # a stand-in's own seed is no secret
        return timeline

    def _replay(self, screen: Screen) -> tuple[Timeline, RuleReplay]:
        """The line that is replayed, and its replay."""
        timeline, viewer = screen.match.timeline, screen.viewer
        key = timeline.node, viewer, dict(self.changes)
        if self._last is None or self._last[0] != key:
            changed = with_options(screen.game, **self.changes)
            if _stands_in(screen):
                if timeline.actor is CHANCE:
                    raise ValueError("Finish this chance step first.")
                timeline = stand_in(timeline.view(viewer), timeline.chance)
            self._last = key, timeline, RuleReplay(timeline, changed, viewer)
        return self._last[1:]


def _stands_in(screen: Screen) -> bool:
    return screen.viewer is not REFEREE and screen.seen.has_secrets
