"""Small two-player games with hidden cards: an equilibrium by the sequence-form linear program.

The whole game is solved, because what a move is worth now depends on how each hand plays earlier.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from math import prod
from random import Random
from typing import Any

from explorer.analysis.solving.size import widths
from explorer.analysis.solving.stakes import Ending, Solution, ending, payoffs, too_large
from explorer.engine import CHANCE, REFEREE, Game, Move, View
from explorer.engine.play.position import Position

PROBES = 5
HOPELESS = 100  # times the limit: a random line that is this rare ends the attempt at once
NEVER = 1e-9


@dataclass
class Point:
    """A node of the tree. `plays` numbers each seat's latest own move, as a sequence."""

    position: Position
    luck: float
    plays: tuple[int, ...]
    parent: "Point | None" = None
    children: dict[Move, "Point"] = field(default_factory=dict)
    odds: float = 1.0  # of the step that led here
    value: float = 0.0


def _probe(game: Game[Any], limit: int) -> None:
    rng = Random(0)
    for _ in range(PROBES):
        if max(widths(game, rng, most=HOPELESS * limit)) > HOPELESS * limit:
            raise too_large(game, limit)


class Tree:
    def __init__(self, game: Game[Any], limit: int) -> None:
        _probe(game, limit)
        self.points = [Point(game.opening(), 1.0, (0, 0))]
        # For each seat and all that it has seen: its sequence so far, and one for each move.
        self.choices: list[dict[Hashable, tuple[int, dict[Move, int]]]] = [{}, {}]
        self.sequences = [1, 1]
        self.ends: list[tuple[Point, Ending]] = []
        for point in self.points:
            if len(self.points) > limit:
                raise too_large(game, limit)
            self._expand(point)

    def _expand(self, point: Point) -> None:
        position, seat = point.position, point.position.actor
        if seat is None:
            self.ends.append((point, ending(position)))
            return
        chances = position.chances()
        for move in position.legal():
            odds = float(chances.get(move, 1))
            child = Point(position.copy(), point.luck * odds, point.plays, point, odds=odds)
            child.position.apply(move)
            if seat is not CHANCE:
                known = self.choices[seat].setdefault(
                    position.known_to(seat).trail(), (point.plays[seat], {})
                )
                if move not in known[1]:
                    known[1][move] = self.sequences[seat]
                    self.sequences[seat] += 1
                own = known[1][move]
                child.plays = (point.plays[0], own) if seat else (own, point.plays[1])
            point.children[move] = child
            self.points.append(child)

    def _rules(self, seat: int) -> Any:
        """The matrix which says that a choice's moves share the chance of reaching it."""
        from scipy.sparse import dok_array

        rules = dok_array((len(self.choices[seat]) + 1, self.sequences[seat]))
        rules[0, 0] = 1
        for row, (before, moves) in enumerate(self.choices[seat].values(), 1):
            rules[row, before] = -1
            for sequence in moves.values():
                rules[row, sequence] = 1
        return rules.tocsr()

    def _plan(self, seat: int, paid: list[float]) -> list[float]:
        """A seat's chance of each of its sequences, in the play that guarantees it most."""
        import numpy as np
        from scipy.optimize import linprog
        from scipy.sparse import coo_array, hstack

        mine, theirs = self._rules(seat), self._rules(1 - seat)
        gains = [(1 - 2 * seat) * p.luck * x for (p, _), x in zip(self.ends, paid, strict=True)]
        places = tuple([p.plays[who] for p, _ in self.ends] for who in (1 - seat, seat))
        table = coo_array((gains, places), shape=(theirs.shape[1], mine.shape[1]))
        size, spare = mine.shape[1], theirs.shape[0]
        result = linprog(
            -np.eye(1, size + spare, size)[0],
            A_ub=hstack([-table, theirs.T]),
            b_ub=np.zeros(theirs.shape[1]),
            A_eq=hstack([mine, coo_array((mine.shape[0], spare))]),
            b_eq=np.eye(1, mine.shape[0])[0],
            bounds=[(0, None)] * size + [(None, None)] * spare,
        )
        if not result.success:
            raise ValueError(f"The linear program found no best play: {result.message}")
        return [x if x > NEVER else 0.0 for x in result.x[:size].tolist()]

    def solve(self) -> str:
        """Give every step its odds and every point its value. Returns the unit."""
        unit, paid = payoffs(self.points[0].position.game, [end for _, end in self.ends])
        for (point, _), value in zip(self.ends, paid, strict=True):
            point.value = value
        plans = [self._plan(seat, paid) for seat in (0, 1)]
        alike: dict[Hashable, list[Point]] = {}
        for point in self.points:
            if (seat := point.position.actor) is not None and seat >= 0:
                alike.setdefault((seat, point.position.known_to(seat).trail()), []).append(point)
                for child in point.children.values():
                    reach = plans[seat][point.plays[seat]]
                    child.odds = reach and plans[seat][child.plays[seat]] / reach
        # Later steps first. The plan is silent where the seat's own mistake led: it replies best.
        for point in sorted(self.points, key=_latest_first):
            children, seat = point.children, point.position.actor
            if seat is not None and seat >= 0 and not any(c.odds for c in children.values()):
                group = alike[seat, point.position.known_to(seat).trail()]
                after = move_values(weighed(group))
                best = max(after, key=lambda move: (1 - 2 * seat) * after[move])
                for member in group:
                    member.children[best].odds = 1.0
            if children:
                point.value = sum(child.odds * child.value for child in children.values())
        return unit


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
    # In an imagined world a seat has no past of its own, but it has the moves and its cards.
    here = here or [p for p in turns if _outline(View(p.position, view.seat)) == _outline(view)]
    if not here:
        raise ValueError("This position is not one that the game's own rules lead to.")
    unit = tree.solve()
    if view.actor is CHANCE:  # in the middle of a shuffle, only its start is known
        here = [point for point in here if not any(point.parent is other for other in here)]
    points = weighed(here)
    value = sum(point.value * weight for point, weight in points)
    if view.actor in (None, CHANCE) or view.seat not in (view.actor, REFEREE):
        return Solution(unit, value, {}, {}, len(tree.points))
    mix = {move: child.odds for move, child in here[0].children.items() if child.odds}
    return Solution(unit, value, move_values(points), mix, len(tree.points))
