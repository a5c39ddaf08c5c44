"""Choosing a tour's stops from the games that were played."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from explorer.coach.touring.lines import Line, kind_made
from explorer.coach.touring.sightings import ASKED, REFUSED, TOLD, Play
from explorer.coach.touring.stops import AIM, QUESTION, REFUSAL, WATCH, Stop
from explorer.coach.winning import WINS, how_to_win
from explorer.engine import Game, Timeline, View
from explorer.engine.play.node import Node

MAIN_STOPS = 22
FEW_STOPS = 12  # a tour with fewer has room for side trips to kinds of move
SHORT = 7  # a main line with fewer stops gets more, where something new happens
QUESTIONS, REFUSALS = 3, 3
USUAL = 6  # a kind of move is usual if it is one in so many of the learner's
MOST_UNDECLARED = 40  # rules that a game cites and does not declare
QUIZ_TRIES = 4  # for each rule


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
    found = line.of(rule, TOLD) or line.by_rule.get(rule, [])
    steps = [s.step for s in found if s.move] or [s.step for s in found] or [line.last]
    passive, only_refused = not any(s.move for s in found), all(s.how == REFUSED for s in found)
    return line.play.seat != seat, only_refused, passive, steps[0]


def _aim(main: Line) -> Stop:
    """Where the rules never say how to win, the ending of the tour's own game must do."""
    winning = how_to_win(main.game)
    text, rule, ending = winning.text, winning.rule, main.ending() if main.play.finished else None
    if ending and not (text and winning.known):
        text = f"{text} {_how_it_ends(main)}".strip()
    main.moved.clear()
    rule = rule or (ending.rule if ending else next(iter(main.by_rule), main.game.rules[0].id))
    text = text or "No game that was tried came to an end, so the aim is not known."
    return Stop(rule, 0, text, AIM, main.play.seat, False, main.node(0))


def _how_it_ends(main: Line) -> str:
    """In the game's own words, unless they would give away a card that is still hidden."""
    faces = View[Any](main.node(0).position, main.play.seat).faces
    for told in reversed(main.play.sightings):
        wins = (told.how, told.step) == (TOLD, main.last) and WINS.search(told.words)
        if wins and not any(face in told.words for face in faces):
            return f"Our game will end like this: “{told.words}”"
    return "Watch how our game ends, to see how it is won."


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
    kinds = sorted(main.new_kinds([*ranked, *ending]), key=lambda stop: -made[kind_made(stop)])
    usual = [stop for stop in kinds if made[kind_made(stop)] * USUAL >= made.total()]
    room = min(MAIN_STOPS - 1 - len(ending + usual), sum(not minor(stop) for stop in ranked))
    stops, spare = [*ranked[:room], *usual, *ending], ranked[room:]

    def add(more: Iterable[Stop]) -> None:
        stops.extend(stop for stop in more if len(stops) < MAIN_STOPS - 1)

    refused = {stop.rule for stop in stops if stop.kind == REFUSAL}
    tried = (main.later_refusal(rule) for rule in rules if rule not in refused)
    more = [stop for stop in tried if stop and not minor(stop)]
    add(kinds[len(usual) :])
    add(more[: max(0, REFUSALS - len(refused))])
    add(islice(main.novelties(stops), SHORT - len(stops)) if len(stops) < SHORT else ())
    add(_questions(main, stops))
    add(main.silent_question(stops) if all(stop.kind != QUESTION for stop in stops) else ())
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
