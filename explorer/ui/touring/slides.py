"""What each stop of a tour shows. All of it comes through `Seen`, from the learner's seat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from explorer.coach.touring.quizzes import cause_of
from explorer.coach.touring.situations import silent_lines
from explorer.coach.touring.stops import AIM, MOVE, QUESTION, REFUSAL, WATCH, Stop
from explorer.engine import CHANCE, Game, Move, Timeline, seat_name
from explorer.engine.narration.redaction import move_as_seen
from explorer.engine.play.move_parts import with_colours
from explorer.engine.play.node import Node
from explorer.engine.play.position import events_since
from explorer.match.instants import Instant, instants_to
from explorer.match.seen import Seen
from explorer.text.wording import counted

LEAD_IN, TOLD, CHANGES = 3, 5, 6  # the most lines before the rule's own, from it on, and of changes
SKIPPED = 30  # lines of the log that a skipped stretch keeps
BUTTONS, MOST_JUDGED = 5, 400


class Button(NamedTuple):
    move: str
    legal: bool
    label: str


@dataclass
class Slide:
    """`board` and `lead_in` come first. `after` and `told` follow the learner's move or answer."""

    stop: Stop
    kind: str
    board: str
    headline: str = ""
    after: str = ""
    gap: str = ""  # how the tour got here from the stop before
    skipped: Sequence[str] = ()
    lead_in: Sequence[str] = ()
    told: Sequence[tuple[str, bool]] = ()  # each line, and whether it is the rule's own
    prompt: str = ""
    wanted: str = ""  # the move to make or try, or the right answer
    wanted_label: str = ""  # that move, as its button reads
    parts: Sequence[str] = ()  # what the board may call the pieces of that move
    buttons: Sequence[Button] = ()
    # What a click on the board or on a button gets. An empty text means that it is legal.
    replies: dict[str, str] = field(default_factory=dict)
    result: str = ""  # how the game ended


class Reached(NamedTuple):
    """How far a slide has told the game."""

    node: Node
    lines: int  # of the seat's log
    instant: Instant
    seat: int


def slides(timeline: Timeline, stops: Sequence[Stop]) -> Iterator[Slide]:
    reached: Reached | None = None
    for stop, following in zip(stops, [*stops[1:], None], strict=True):
        maker = _Maker(timeline, stop, None if stop.side_trip else reached, following)
        yield maker.slide
        reached = maker.reached


def _is_bare(game: Game[Any]) -> bool:
    """Whether it has the default board, which shows the fields under their own names."""
    return type(game).board is Game.board and game._beside("board", "draw", None) is None


class _Maker:
    def __init__(
        self, timeline: Timeline, stop: Stop, last: Reached | None, following: Stop | None
    ) -> None:
        self.timeline, self.stop, self.node = timeline, stop, stop.node
        self.instants = instants_to(timeline, stop.node)
        self.decision = self.instants[0].way[0].parent  # None at the start
        self.log = [event.text for event in self.seen(self.instants[-1]).log()]
        since = self.decision.position if self.decision else None
        self.events = events_since(stop.node.position, stop.seat, since)
        self.earlier = len(self.log) - len(self.events)
        self.counts = [len(events_since(i.position, stop.seat, since)) for i in self.instants]
        self.is_last = True  # of the stops at this step
        here = set(stop.node.upward())
        self.last = last if last and last.node in here and last.seat == stop.seat else None
        if stop.kind in (AIM, REFUSAL):
            start = end = len(self.events) if stop.kind == REFUSAL else 0
            shown, self.slide = self.instants[-1], self._standing()
        else:
            start, end = self._span(following)
            shown = next(i for i, n in zip(self.instants, self.counts, strict=True) if n >= end)
            shown = self.instants[-1] if end == len(self.events) else shown
            self.slide, start = self._happening(start, end, shown)
        if stop.kind != AIM:
            self._bridge(self.earlier + start, wandered=bool(last and not self.last))
        self.reached = Reached(stop.node, self.earlier + end, shown, stop.seat)

    def seen(self, instant: Instant) -> Seen:
        return Seen(self.timeline, self.stop.seat, instant)

    def _span(self, following: Stop | None) -> tuple[int, int]:
        """The step's events that are this stop's: the rule's own, and those that it brings on."""
        event, count = min(self.stop.event or 0, len(self.events)), len(self.events)
        later = following if following and following.node is self.node else None
        self.is_last = not (later and later.kind != REFUSAL and later.order > self.stop.order)
        if self.is_last and self.node.position.outcome:
            return event, count
        end = min(count, event + TOLD)
        if later and not self.is_last and later.event is not None:
            end = min(end, max(later.event, event + (self.stop.event is not None)))
        if self.stop.kind != MOVE or count > event + TOLD:
            others = (i for i in range(event + 1, end) if self.events[i].rule != self.stop.rule)
            end = next(others, end)
        return event, end

    def _standing(self) -> Slide:
        seen = self.seen(self.instants[-1])
        slide = Slide(self.stop, self.stop.kind, seen.scene.svg(), seen.headline)
        if self.stop.refused is not None:
            self._offer(slide, seen, self.stop.refused)
        return slide

    def _happening(self, event: int, end: int, shown: Instant) -> tuple[Slide, int]:
        stop, seen, lines = self.stop, self.seen(shown), [each.text for each in self.events]
        told = self.last.lines - self.earlier if self.last and self.last.node is self.node else 0
        kind, start = stop.kind, max(event - LEAD_IN, min(told, event))
        if kind == QUESTION and not set(lines[event : event + 1]) & set(stop.choices):
            kind = WATCH  # the rules have been reworded since the tour was saved
        before = self.decision and instants_to(self.timeline, self.decision)[-1]
        if kind != MOVE:
            pairs = zip(self.instants, self.counts, strict=True)
            before = [before, *(i for i, n in pairs if n <= event and i is not shown)][-1]
        old = self.seen(before) if before else None
        board = seen.scene.svg(old.scene if old else None)
        slide = Slide(stop, kind, board, seen.headline)
        if kind == MOVE and old and (move := self.instants[0].way[0].move):
            start, slide.after, slide.headline = 0, board, old.headline
            self._offer(slide, old, move)
            marked = str(move) in old.scene.moves or any(
                f'data-pick="{part}"' in old.scene.svg() for part in slide.parts
            )
            slide.board = old.scene.svg(None if marked else seen.scene)
        elif kind == QUESTION and old:
            start, slide.after, slide.board = max(0, event - LEAD_IN), board, old.scene.svg()
            slide.wanted, slide.headline = lines[event], old.headline
            slide.lead_in = [*lines[start:event], *self._cause(event)]
        first = event if slide.lead_in else start
        own = [each.rule == stop.rule and i >= event for i, each in enumerate(self.events)]
        slide.told = list(zip(lines[first:end], own[first:end], strict=True))
        if not lines and self.decision:
            self._unnarrated(slide, old, self.decision)
        elif kind == MOVE and self.decision and end == len(lines) and _is_bare(self.timeline.game):
            changed = silent_lines(self.decision, self.node, stop.seat)[: CHANGES - 2]
            slide.told = [*slide.told, *((line, False) for line in changed)]
        if seen.ending is not None and self.is_last and end == len(lines):
            slide.told = [pair for pair in slide.told if pair[0] != seen.status]
            slide.result = seen.status
        return slide, start

    def _unnarrated(self, slide: Slide, old: Seen | None, decision: Node) -> None:
        """Where the rules say nothing, the move and what it changed must speak."""
        seen, stop = self.seen(self.instants[-1]), self.stop
        made = [seen.last_move, *(f"Chance: {roll}" for roll in seen.last_rolls)]
        made, lines = (
            [f"{line}." for line in made if line],
            silent_lines(decision, self.node, stop.seat),
        )
        if old and (answers := [line for line in lines if line in stop.choices]):
            slide.kind, slide.wanted, slide.lead_in, made = QUESTION, answers[0], made, []
            slide.after, slide.board = slide.board, old.scene.svg()
        lines = sorted(lines, key=lambda line: line != slide.wanted)[:CHANGES]
        slide.told = [(line, line == slide.wanted) for line in (*made, *lines)]

    def _cause(self, event: int) -> list[str]:
        """The move or the roll that a question is about, if the log has yet to tell of it."""
        cause = cause_of(self.node, self.stop.seat, event)
        if not cause or cause.earlier or (actor := cause.before.actor) is None:
            return []
        move = move_as_seen(cause.move, actor, self.stop.seat)
        if actor is not CHANCE:
            return [f"{seat_name(actor)}'s move is “{with_colours(move, self.timeline.game)}”."]
        made = self.seen(self.instants[-1]).last_move
        name = cause.before.chance_stream()[0]
        return [*([f"{made}."] if made and not event else []), f"Chance ({name}): {move}."]

    def _offer(self, slide: Slide, seen: Seen, wanted: str) -> None:
        """A few buttons, and the answer to any click on the board."""
        candidates, legal = seen.candidates, set(seen.legal)
        move = next((m for m in candidates if m == wanted), None)
        slide.prompt, slide.wanted = seen.prompt, str(wanted)
        slide.parts = [str(part) for part in move.parts] if move else []
        kinds: dict[tuple[str, bool], Move] = {}
        for each in sorted(candidates, key=lambda m: m not in legal):
            if each != wanted and (each in legal or slide.kind == MOVE):
                kinds.setdefault((each.kind, each in legal), each)
        few = candidates if len(candidates) <= BUTTONS else [*kinds.values()][: BUTTONS - 1]
        texts = dict.fromkeys([slide.wanted, *map(str, few)])
        words = {str(m): with_colours(m, seen.game) for m in candidates if m in texts}
        slide.buttons = [Button(t, t in legal, seen.as_drawn(words.get(t, t))) for t in texts]
        slide.wanted_label = slide.buttons[0].label
        picks: dict[str, str] = {}
        for each in sorted(candidates, key=lambda m: m not in legal):
            picks |= {f"pick {part}": each for part in each.parts if f"pick {part}" not in picks}
        tried = {f"move {m}": m for m in (*texts, *seen.scene.moves)} | picks
        for click, text in islice(tried.items(), MOST_JUDGED):
            reasons = [] if text in legal else [r.reason for r in seen.why_not(text)]
            slide.replies[click] = " ".join(reasons)
        if slide.kind == REFUSAL:
            why = [(r.reason, r.rule == self.stop.rule) for r in seen.why_not(wanted)]
            allowed = seen.allowed_instead(wanted).text
            slide.told = [*why, *([(allowed, False)] if allowed else [])]

    def _bridge(self, line: int, *, wandered: bool) -> None:
        """What lies between the stop before and this one."""
        slide, last = self.slide, self.last
        done = self.node.position.decisions - (slide.kind != REFUSAL and bool(self.decision))
        if last or not (wandered or self.stop.side_trip):
            moves = done - (last.node.position.decisions if last else 0)
            slide.skipped = self.log[last.lines if last else 0 : line]
            slide.gap = f"{counted(moves, 'move')} later" if moves > 0 else ""
            slide.gap = slide.gap or ("Just before" if slide.skipped else "")
        else:
            ours = self.node in set(self.timeline.line()[-1].upward())
            slide.gap = f"{'In our game' if ours else 'In another game'}, "
            slide.gap += f"after {counted(done, 'move')}" if done else "at the start"
            slide.skipped = self.log[:line]
        slide.skipped = slide.skipped[-SKIPPED:]
