"""One game laid on a tour's timeline, and the stops that can be made in it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from explorer.coach.touring.quizzes import choices_for
from explorer.coach.touring.sentences import ending_text, gist, move_text, rule_text
from explorer.coach.touring.sightings import ASKED, REFUSED, SETTLED, TOLD, WATCHED, Play, Sighting
from explorer.coach.touring.situations import novelties, silent_question
from explorer.coach.touring.stops import MOVE, QUESTION, REFUSAL, WATCH, Stop
from explorer.engine import CHANCE
from explorer.engine.play.node import Node

PROMPT = 1  # a move asks for a rule only if no more events than this come before the rule's
LOOKED_AT = 150  # steps in which to look for something new


class Line:
    """A game laid on the tour's timeline, as far as its stops need it."""

    def __init__(self, root: Node, play: Play) -> None:
        self.play, self.game = play, root.position.game
        self._moves, self._end = iter(play.moves), root
        self._nodes = [] if root.position.actor is CHANCE else [root]
        self.by_rule: dict[str, list[Sighting]] = {}
        for sighting in play.sightings:
            self.by_rule.setdefault(sighting.rule, []).append(sighting)
        self.asked = {s.step: s for s in play.sightings if s.how == ASKED}
        self.first, self.last = min(self.asked, default=0), len(play.movers)
        self.moved: set[int] = set()  # the steps at which a stop asks for the learner's move
        self.tried: set[int] = set()  # and for an illegal one

    def node(self, step: int) -> Node:
        while len(self._nodes) <= step:
            self._end, parent = self._end.after(next(self._moves)), self._end
            self._end.attach(parent)
            if self._end.position.actor is not CHANCE:
                self._nodes.append(self._end)
        return self._nodes[step]

    def _stop(self, sighting: Sighting, kind: str, step: int, at: int, **more: Any) -> Stop:
        about = f"{sighting.words} {sighting.move or ''}"
        text = gist(rule_text(self.game, sighting.rule), about) or sighting.words
        seat, text = self.play.seat, text or f"This is the rule “{sighting.rule}”."
        return Stop(sighting.rule, step, text, kind, seat, False, self.node(at), **more)

    def refusal(self, sighting: Sighting) -> Stop:
        self.tried.add(step := sighting.step)
        return self._stop(sighting, REFUSAL, step, step, refused=str(sighting.move))

    def move(self, sighting: Sighting) -> Stop:
        step = sighting.step - (sighting.how == TOLD)
        self.moved.add(step)
        return self._stop(sighting, MOVE, step, step + 1, event=sighting.event)

    def watch(self, told: Sighting) -> Stop:
        return self._stop(told, WATCH, told.step, told.step, event=told.event)

    def question(self, told: Sighting) -> Stop | None:
        choices = choices_for(self.play, told, self.node(told.step))
        stop = replace(self.watch(told), kind=QUESTION, choices=choices)
        if stop.text == told.words:  # that is the answer
            stop = replace(stop, text="See whether you can tell what the rules do here.")
        return stop if choices else None

    def of(self, rule: str, how: str) -> list[Sighting]:
        return [sighting for sighting in self.by_rule.get(rule, ()) if sighting.how == how]

    def later_refusal(self, rule: str) -> Stop | None:
        """If it can be: once the learner has settled in, and has made a move of that kind."""
        made = {s.move.kind: step for step, s in reversed(self.asked.items()) if s.move}
        settled = [*self.asked][: SETTLED + 1][-1:]

        def faults(tried: Sighting) -> tuple[bool, ...]:
            new = not tried.move or tried.step <= made.get(tried.move.kind, self.last)
            early = tried.step < min(settled, default=0)
            return tried.step == self.first, tried.broken > 1, tried.step in self.tried, new, early

        found = min(self.of(rule, REFUSED), key=faults, default=None)
        return found and self.refusal(found)

    def best(self, rule: str, *, at_start: bool = False) -> Stop | None:
        """An early place to show a rule: by the learner's own move, where there is one."""
        told = self.of(rule, TOLD)
        asked = [s for s in self.of(rule, ASKED) if s.step not in self.moved]
        if at_start and not asked:
            return self.watch(told[0])
        told = [s for s in told if s.step > self.first] or told
        own = [s for s in told if s.move and (s.event or 0) <= PROMPT]
        own = [s for s in own if s.step - 1 not in self.moved]
        own = [s for s in own if not s.event or self._free(s)]
        if asked:
            # A move that the rule itself tells of shows it better than a pass does.
            own = [s for s in own if s.step - 1 <= asked[:3][-1].step]
            # But a decision comes before the rule of a move that it offers.
            kind = asked[0].move.kind if asked[0].move else rule
            opens = asked[0].step == self.first or (kind != rule and kind in self.by_rule)
            return self.move(asked[0] if opens or not own else own[0])
        if own and own[0].step <= told[0].step + max(self.last // 3, 4 * self.game.players):
            return self.move(own[0])
        if told:
            return self.watch(told[0])
        if refusal := self.later_refusal(rule):
            return refusal
        if watched := self.of(rule, WATCHED):
            return self.watch(watched[0])
        if self.play.outcome and self.play.outcome.rule == rule:
            return self.ending()
        return self.move(again[0]) if (again := self.of(rule, ASKED)) else None

    def _free(self, told: Sighting) -> bool:
        """Not so if the move is the learner's first of another rule, which needs it more."""
        own = [s for s in self.play.sightings if s.how == TOLD and s.move and not s.event]
        rule = next(s.rule for s in own if s.step == told.step)
        return rule == told.rule or any(s.rule == rule and s.step < told.step for s in own)

    def ending(self) -> Stop:
        assert self.play.outcome
        rule = self.play.outcome.rule
        told = [s for s in self.of(rule, TOLD) if s.step == self.last]
        silent = Sighting(rule, TOLD, self.last, words=f"The game ends here, by the rule “{rule}”.")
        found = told[-1] if told else silent
        asked = self.asked.get(self.last - 1)
        quiet = not any(s.step == self.last and s.rule != rule for s in self.play.sightings)
        if asked and quiet and asked.step not in self.moved:
            stop = self.move(found._replace(move=asked.move))
        else:
            stop = self.watch(found)
        return replace(stop, text=ending_text(stop.text))

    def new_kinds(self, shown: Iterable[Stop]) -> Iterable[Stop]:
        """A stop for each kind of move that the learner has not been asked for."""
        kinds = {kind for stop in shown if (kind := kind_made(stop)) and self._soon(stop, kind)}
        for step, asked in self.asked.items():
            if asked.move and asked.move.kind not in kinds and step not in self.moved:
                kinds.add(asked.move.kind)
                yield replace(self.move(asked), text=move_text(self.game, asked.move, asked.rule))

    def _soon(self, stop: Stop, kind: str) -> bool:
        """Whether a stop comes before the learner's fourth move of that kind has been skipped."""
        made = [step for step, s in self.asked.items() if s.move and s.move.kind == kind]
        return len(made) < 4 or stop.step <= made[3] or stop.node not in self._nodes

    def novelties(self, shown: Sequence[Stop]) -> Iterator[Stop]:
        """A stop wherever a move does what none that is shown did. The learner's own come first."""
        seat, taken = self.play.seat, {stop.order[0] for stop in shown}
        steps = range(1, min(self.last, LOOKED_AT))
        found = {s: list(novelties(self.node(s - 1), self.node(s), seat)) for s in steps}
        known = {new.kind for step in taken & found.keys() for new in found[step]}
        for step in sorted(steps, key=lambda step: step - 1 not in self.asked):
            if step > self.first and (fresh := [n for n in found[step] if n.kind not in known]):
                known |= {new.kind for new in fresh}
                place, asked = fresh[0].event, self.asked.get(step - 1)
                told = [s for s in self.play.sightings if (s.step, s.event) == (step, place or 0)]
                rule = told[0].rule if told else self.node(step - 1).position.step_rule()
                sighting = Sighting(rule, TOLD, step, asked and asked.move, place)
                stop = self.move(sighting) if asked else self.watch(sighting)
                yield replace(stop, text=fresh[0].words)

    def silent_question(self, shown: Sequence[Stop]) -> Iterator[Stop]:
        """At most one, late in a game whose rules narrate nothing."""
        taken, seat = {stop.order[0] for stop in shown}, self.play.seat
        for step in reversed(range(1, min(self.last, LOOKED_AT))):
            before, node = self.node(step - 1), self.node(step)
            if step not in taken and (found := silent_question(before, node, seat)):
                stop = self.watch(Sighting(before.position.step_rule(), TOLD, step, None, found[0]))
                yield replace(stop, kind=QUESTION, choices=found[1])
                return


def kind_made(stop: Stop) -> str:
    moves = (n.move for n in stop.node.upward() if n.move and n.move.kind != "chance")
    return next(moves).kind if stop.kind == MOVE else ""
