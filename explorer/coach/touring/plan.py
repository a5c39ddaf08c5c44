"""Choosing a tour's stops from the games that were played."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from explorer.coach.touring.quizzes import choices_for
from explorer.coach.touring.sentences import gist, move_text, rule_text
from explorer.coach.touring.sightings import ASKED, REFUSED, SETTLED, TOLD, Play, Sighting
from explorer.coach.touring.stops import AIM, MOVE, QUESTION, REFUSAL, WATCH, Stop
from explorer.coach.winning import how_to_win
from explorer.engine import CHANCE, Game, Timeline, View
from explorer.engine.play.node import Node

MAIN_STOPS = 22
FEW_STOPS = 12  # a tour with fewer has room for side trips to kinds of move
QUESTIONS, REFUSALS = 3, 3
USUAL = 6  # a kind of move is usual if it is one in so many of the learner's
MOST_UNDECLARED = 40  # rules that a game cites and does not declare
QUIZ_TRIES = 4  # for each rule
PROMPT = 1  # a move asks for a rule only if no more events than this come before the rule's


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
        seat = self.play.seat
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
        if asked:
            # A move that the rule itself tells of shows it better than a pass does.
            own = [s for s in own if s.step - 1 in {each.step for each in asked[:3]}]
            opens = asked[0].step == self.first
            return self.move(asked[0] if opens or not own else own[0])
        if own and own[0].step <= told[0].step + max(self.last // 3, 4 * self.game.players):
            return self.move(own[0])
        if told:
            return self.watch(told[0])
        if self.play.outcome and self.play.outcome.rule == rule:
            return self.ending()
        again = self.of(rule, ASKED)
        return self.later_refusal(rule) or (self.move(again[0]) if again else None)

    def ending(self) -> Stop:
        assert self.play.outcome
        rule, status = self.play.outcome.rule, View(self.node(self.last).position, 0).status
        told = [s for s in self.of(rule, TOLD) if s.step == self.last]
        found = told[-1] if told else Sighting(rule, TOLD, self.last, words=status)
        asked = self.asked.get(self.last - 1)
        quiet = not any(s.step == self.last and s.rule != rule for s in self.play.sightings)
        if asked and quiet and asked.step not in self.moved:
            return self.move(found._replace(move=asked.move))
        return self.watch(found)

    def new_kinds(self, shown: Iterable[Stop]) -> Iterable[Stop]:
        """A stop for each kind of move that the learner has not been asked for."""
        kinds = {kind for stop in shown if (kind := _kind_made(stop))}
        for step, asked in self.asked.items():
            if asked.move and asked.move.kind not in kinds and step not in self.moved:
                kinds.add(asked.move.kind)
                yield replace(self.move(asked), text=move_text(self.game, asked.move, asked.rule))


def _kind_made(stop: Stop) -> str:
    moves = (n.move for n in stop.node.upward() if n.move and n.move.kind != "chance")
    return next(moves).kind if stop.kind == MOVE else ""


def plan(game: Game[Any], plays: Sequence[Play]) -> tuple[Timeline, list[Stop]]:
    """The first play is the main line. The side trips are branches of its timeline."""
    root = Node(game.opening(), None, None)
    main, met = Line(root, plays[0]), Counter(rule for play in plays for rule in play.rules)
    declared = [rule.id for rule in game.rules]
    rules = [r for r in declared if met[r]] + sorted(met.keys() - declared)[:MOST_UNDECLARED]
    aim = _aim(main)
    stops, trips = _main_line(main, rules, met)
    stops.insert(0, aim)
    others = [Line(root, play) for play in sorted(plays[1:], key=lambda p: p.seat != plays[0].seat)]
    for rule in rules:
        kinds = {stop.kind for stop in (*stops, *trips) if stop.rule == rule}
        lines = [line for line in others if rule in line.play.rules]
        if kinds == {REFUSAL}:  # the learner has yet to see what it allows
            lines = [line for line in lines if line.of(rule, TOLD)]
        if kinds <= {REFUSAL} and lines:
            line = min(lines, key=lambda line: _distance(line, rule, main.play.seat))
            trips += [replace(stop, step=main.last) for stop in [line.best(rule)] if stop]
    for line in (line for line in others[:20] if line.play.seat == main.play.seat):
        for stop in line.new_kinds([*stops, *trips]) if len(stops + trips) < FEW_STOPS else ():
            trips.append(replace(stop, step=main.last))
    trips.sort(key=lambda stop: rules.index(stop.rule) if stop.rule in rules else len(rules))
    _prune(root, [main.node(main.last), *(stop.node for stop in trips)])
    timeline = Timeline(game, main.play.seed, root=root)
    timeline.jump(main.node(main.last))
    return timeline, [*stops, *(replace(stop, side_trip=True) for stop in trips)]


def _prune(root: Node, ends: Sequence[Node]) -> None:
    kept = {node for end in ends for node in end.upward()}
    for node in root.downward():
        node.children = tuple(child for child in node.children if child in kept)
        node.last = node.children[-1] if node.children else None


def _distance(line: Line, rule: str, seat: int) -> tuple[bool, bool, bool, int]:
    """A side trip keeps the learner's seat and a move to make if it can, and comes early."""
    found = line.of(rule, TOLD) or line.by_rule.get(rule, ())
    steps = [s.step for s in found if s.move] or [s.step for s in found] or [line.last]
    passive, only_refused = not any(s.move for s in found), all(s.how == REFUSED for s in found)
    return line.play.seat != seat, only_refused, passive, steps[0]


def _aim(main: Line) -> Stop:
    """Where the rules never say how to win, the ending of the tour's own game must do."""
    text, rule = how_to_win(main.game).text, how_to_win(main.game).rule
    ending = main.ending() if main.play.finished else None
    if ending and (not text or text == main.game.about):
        text = f"{text} The game that you are about to play ends so: {ending.text}".strip()
    main.moved.clear()
    rule = rule or (ending.rule if ending else next(iter(main.by_rule), main.game.rules[0].id))
    text = text or "No game that was tried came to an end, so the aim is not known."
    return Stop(rule, 0, text, AIM, main.play.seat, False, main.node(0))


def _main_line(main: Line, rules: list[str], met: Counter[str]) -> tuple[list[Stop], list[Stop]]:
    """The stops after the aim, in the game's order, and those for which it has no room."""
    setting_up = Counter(s.rule for s in main.play.sightings if (s.step, s.how) == (0, TOLD))
    at_start = [rule for rule, _ in setting_up.most_common(1)]
    last = main.play.outcome.rule if main.play.outcome else None
    opening = [main.asked[main.first].rule] if main.asked else []
    found: dict[str, Stop] = {}
    # Decisions choose their steps first, since they can be shown at no others.
    for rule in dict.fromkeys([*opening, *(r for r in rules if main.of(r, ASKED)), *rules]):
        only_ends = rule == last and all(s.step == main.last for s in main.by_rule.get(rule, ()))
        if not only_ends and (stop := main.best(rule, at_start=rule in at_start)):
            found[rule] = stop
    ending = [main.ending()] if last else []

    def minor(stop: Stop) -> bool:
        """An exception, or a detail of the setting up, would only hold back the first turn."""
        if stop.kind == REFUSAL:
            return stop.step == main.first and len(main.asked) > 1
        aside = stop.kind == WATCH and stop.step == 0 and stop.rule not in at_start
        return aside and setting_up[stop.rule] < 2 and len(found) > FEW_STOPS

    ranked = sorted(found.values(), key=lambda s: (s.rule not in opening, minor(s), -met[s.rule]))
    # A move that is made every other turn matters more than the rarest rule.
    made = Counter(s.move.kind for s in main.asked.values() if s.move)
    kinds = sorted(main.new_kinds([*ranked, *ending]), key=lambda stop: -made[_kind_made(stop)])
    usual = [stop for stop in kinds if made[_kind_made(stop)] * USUAL >= made.total()]
    room = min(MAIN_STOPS - 1 - len(ending + usual), sum(not minor(stop) for stop in ranked))
    stops, spare = [*ranked[:room], *usual, *ending], ranked[room:]

    def add(more: Iterable[Stop]) -> None:
        stops.extend(stop for stop in more if len(stops) < MAIN_STOPS - 1)

    refused = {stop.rule for stop in stops if stop.kind == REFUSAL}
    tried = (main.later_refusal(rule) for rule in rules if rule not in refused)
    more = [stop for stop in tried if stop and not minor(stop)]
    add(kinds[len(usual) :])
    add(more[: max(0, REFUSALS - len(refused))])
    add(_questions(main, stops))
    if not refused and more and all(stop.kind != REFUSAL for stop in stops):
        stops += more[:1]
    return sorted(stops, key=lambda stop: stop.order), spare


def _questions(main: Line, stops: list[Stop]) -> list[Stop]:
    """Turn a few of the stops that only show into questions. Returns more, if those are too few."""
    asked: list[int] = []
    for place, stop in sorted(enumerate(stops), key=lambda pair: pair[1].order):
        told = [s for s in main.of(stop.rule, TOLD) if (s.step, s.event) == (stop.step, stop.event)]
        free = stop.kind == WATCH and stop.step not in asked and len(asked) < QUESTIONS
        if free and told and (question := main.question(told[0])):
            stops[place] = question
            asked.append(stop.step)
    taken, more = {stop.order[0] for stop in stops}, list[Stop]()
    for stop in sorted(stops, key=lambda stop: len(main.of(stop.rule, TOLD))):
        later = [s for s in main.of(stop.rule, TOLD) if s.step > stop.step and s.step not in taken]
        if len(asked) < QUESTIONS - 1 and stop.kind != QUESTION:
            tried = filter(None, map(main.question, later[:: 1 + len(later) // (4 * QUIZ_TRIES)]))
            if all(stop.rule != q.rule for q in more) and (question := next(tried, None)):
                more.append(question)
                asked.append(question.step)
                taken.add(question.step)
    return more
