"""Small games with hidden cards: two rivals' equilibrium, or the best plans of one side.

The whole game is solved, because what a move is worth now depends on how each hand plays earlier.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import prod
from random import Random
from typing import Any

from explorer.analysis.solving.plans import Choice, Plan, Plays, rival_plan, team_plans
from explorer.analysis.solving.size import widths
from explorer.analysis.solving.stakes import (
    Ending,
    Solution,
    ending,
    payoffs,
    too_large,
    too_many_sides,
)
from explorer.engine import CHANCE, REFEREE, Game, Move, View
from explorer.engine.play.position import Position, in_sight

PROBES = 5
HOPELESS = 100  # times the limit: a random line that is this rare ends the attempt at once


@dataclass(eq=False)
class Point:
    """A node of the tree. `plays` numbers each seat's latest own move, as a sequence."""

    position: Position
    luck: float
    plays: tuple[int, ...]
    parent: "Point | None" = None
    children: dict[Move, "Point"] = field(default_factory=dict)
    odds: float = 1.0  # of the step that led here
    value: float = 0.0
    alike: "list[Point]" = field(default_factory=list)  # to the seat that moves here
    sights: tuple[Hashable, ...] = ()  # of each decision so far: see `in_sight`
    belief: float | None = None  # its chance among those, where the plan was silent


def _probe(game: Game[Any], limit: int) -> None:
    rng = Random(0)
    for _ in range(PROBES):
        if max(widths(game, rng, most=HOPELESS * limit)) > HOPELESS * limit:
            raise too_large(game, limit)


class Tree:
    def __init__(self, game: Game[Any], limit: int) -> None:
        _probe(game, limit)
        self.game, seats = game, range(game.players)
        self.points = [Point(game.opening(), 1.0, (0,) * game.players)]
        self.choices: list[dict[Hashable, Choice]] = [{} for _ in seats]  # by all that was seen
        self.alike: dict[Hashable, list[Point]] = defaultdict(list)
        self.sequences = [1 for _ in seats]
        self.ends: list[tuple[Point, Ending]] = []
        for point in self.points:
            if len(self.points) > limit:
                raise too_large(game, limit)
            self._expand(point)
        self.scale, values = payoffs(game, [end for _, end in self.ends])
        self.paid: dict[Plays, float] = defaultdict(float)
        for (point, _), value in zip(self.ends, values, strict=True):
            point.value = value
            self.paid[point.plays] += point.luck * value

    def _expand(self, point: Point) -> None:
        position, seat, plays = point.position, point.position.actor, point.plays
        if seat is None:
            self.ends.append((point, ending(position)))
            return
        if not position.legal():
            raise ValueError(f"{self.game.title} has a dead end, with no legal move.")
        chances = position.chances()
        if seat is not CHANCE:
            point.sights += (in_sight(position),)
            seen = _seen(position, seat), point.sights
            choice = self.choices[seat].setdefault(seen, Choice(plays[seat], {}, {}))
            choice.luck[plays] = choice.luck.get(plays, 0) + point.luck
            point.alike = self.alike[seat, seen]
            point.alike.append(point)
        for move in position.legal():
            odds = float(chances.get(move, 1))
            child = Point(position.copy(), point.luck * odds, plays, point, odds=odds)
            child.sights = point.sights
            child.position.apply(move)
            if seat is not CHANCE:
                if move not in choice.after:
                    choice.after[move] = self.sequences[seat]
                    self.sequences[seat] += 1
                child.plays = (*plays[:seat], choice.after[move], *plays[seat + 1 :])
            point.children[move] = child
            self.points.append(child)

    def solve(self, now: Point) -> None:
        """Give every step its odds and every point its value, with play that explains `now`."""
        if -1 not in self.scale.signs:
            if (plans := team_plans(self.choices, self.paid)) is None:
                raise ValueError(
                    f"{self.game.title} is too large to solve here: its partners have too many "
                    "ways to signal. Try smaller options."
                )
        elif self.game.players > 2:
            raise too_many_sides(self.game)
        else:
            found = [rival_plan(seat, self.choices, self.paid) for seat in (0, 1)]
            plans = [plan for plan, _ in found]
            if now.alike:
                rival = 1 - (seat := now.position.actor or 0)
                if not any(plans[rival][point.plays[rival]] for point in now.alike):
                    plans[rival] = found[seat][1]
        self._follow(plans)

    def _follow(self, plans: Sequence[Plan]) -> None:
        partners = -1 not in self.scale.signs
        for group in self.alike.values():
            seat = group[0].position.actor or 0
            reach = plans[seat][group[0].plays[seat]]
            if partners:  # a plan means nothing where the partners' plans never lead
                reach *= any(all(map(list.__getitem__, plans, point.plays)) for point in group)
            for child in (child for point in group for child in point.children.values()):
                child.odds = reach and plans[seat][child.plays[seat]] / reach
        # Later steps first. The plan is silent where the side's own mistake led: it replies best.
        for point in sorted(self.points, key=_latest_first):
            children = point.children
            if point.alike and not any(child.odds for child in children.values()):
                believed, sign = weighed(point.alike), self.scale.signs[point.position.actor or 0]
                after = move_values(believed)
                best = max(after, key=lambda move: sign * after[move])
                for member, belief in believed:
                    member.children[best].odds, member.belief = 1.0, belief
            if children:
                point.value = sum(child.odds * child.value for child in children.values())


def _seen(position: Position, viewer: int) -> Hashable:
    known = position.known_to(viewer)
    return known.trail(), in_sight(position) and tuple(known.past())


def _sights(view: View[Any]) -> tuple[Hashable, ...]:
    """As a point's. They are the same on every line that the viewer can't tell from the real."""
    position, sights = view.game.opening(), list[Hashable]()
    for move in view._any_line(Random(0)):
        sights += [] if position.actor is CHANCE else [in_sight(position)]
        position.apply(move)
    return *sights, *([] if position.actor in (CHANCE, None) else [in_sight(position)])


def _line(point: Point) -> list[float]:
    odds, step = [], point
    while step.parent:
        odds.append(step.odds)
        step = step.parent
    return odds


def _latest_first(point: Point) -> tuple[int, int]:
    return -point.position.decisions, -len(_line(point))


def weighed(points: list[Point]) -> list[tuple[Point, float]]:
    """Each point's chance under best play. After a mistake, those that need the fewest count."""
    lines = [_line(point) for point in points]
    fewest = min(line.count(0) for line in lines)
    weights = [prod(filter(None, line)) * (line.count(0) == fewest) for line in lines]
    return [(point, w / sum(weights)) for point, w in zip(points, weights, strict=True)]


def move_values(points: list[tuple[Point, float]]) -> dict[Move, float]:
    moves = points[0][0].children
    return {move: sum(w * p.children[move].value for p, w in points) for move in moves}


def _outline(view: View[Any]) -> object:
    return view.history, dict(view.zones), view.state


def solve_hidden(view: View[Any], limit: int) -> Solution:
    tree = Tree(view.game, limit)
    turns = [point for point in tree.points if point.position.actor == view.actor]
    here = [point for point in turns if point.position.known_to(view.seat).trail() == view._trail]
    if here and in_sight(tree.points[0].position):
        log, sights = view.log, _sights(view)
        here = [p for p in here if p.sights == sights and View(p.position, view.seat).log == log]
    # In an imagined world a seat has no past of its own, but it has the moves and its cards.
    here = here or [p for p in turns if _outline(View(p.position, view.seat)) == _outline(view)]
    if not here:
        raise ValueError("This position is not one that the game's own rules lead to.")
    tree.solve(here[0])
    if view.actor is CHANCE:  # in the middle of a shuffle, only its start is known
        here = [point for point in here if not any(point.parent is other for other in here)]
    points = weighed(here)
    if here == here[0].alike and here[0].belief is not None:
        points = [(point, point.belief or 0) for point in here]
    value = sum(point.value * weight for point, weight in points)
    if view.actor in (None, CHANCE) or view.seat not in (view.actor, REFEREE):
        return Solution(tree.scale, value, {}, {}, len(tree.points))
    mix = {move: child.odds for move, child in here[0].children.items() if child.odds}
    return Solution(tree.scale, value, move_values(points), mix, len(tree.points))
