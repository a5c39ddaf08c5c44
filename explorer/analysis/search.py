"""A bot that searches: information-set Monte Carlo tree search, with a tree for each seat.

Every iteration plays in a world drawn from the bot's own belief, so it never meets the true cards.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import log, sqrt, tanh
from random import Random
from statistics import fmean, pstdev
from typing import Any

from explorer.engine import CHANCE, Bot, Move, View
from explorer.engine.moves import concealed
from explorer.engine.position import Position

OPEN_BUDGET, CARD_BUDGET = 2_000, 200  # iterations, in games without and with cards
HORIZON, ROUND_HORIZON = 40, 120  # decisions in a roll-out, in games without and with rounds
PILOTS = 4
CURIOSITY = 0.6
LOYALTY = 0.4  # about twice a roll-out's noise: what another move must gain on the guide's
WIN = 0.7  # how much of a finished game's value is the win, and not the margin
Values = Sequence[float]


class Arm:
    """What a move has brought, in one situation of one seat."""

    __slots__ = ("offered", "proven", "total", "visits")

    def __init__(self) -> None:
        self.visits, self.offered, self.total = 0, 1, 0.0
        self.proven: Values | None = None  # the values under best play, once they are certain

    def mean(self, seat: int) -> float:
        return self.proven[seat] if self.proven else self.total / self.visits


Arms = dict[Move, Arm]


class Thinking:
    """One decision's search."""

    def __init__(self, view: View[Any], rng: Random) -> None:
        self.view, self.rng, game = view, rng, view.game
        self.trees: dict[Hashable, Arms] = {}
        self.root: Arms = {}
        self.worlds: list[tuple[Position, float]] = []
        self.seats, self.cards = range(game.players), bool(view.zones)
        self.fields = list(vars(view.state))
        contest = {seat: group for group in game.contests for seat in group}
        self.rivals = [
            [side for side in game.sides if side[0] in contest[seat] and seat not in side]
            for seat in self.seats
        ]
        self.round = self._world(0)[0].round()
        self.guide: Bot | None = None
        self.habit = ""  # the guide's own move here
        ends = self._pilots()
        # Where aimless play seldom scores it tells nothing, so the game's own bot plays on.
        gains = (a > b for end in ends for a, b in zip(end.scores(), view.scores, strict=True))
        if sum(gains) < PILOTS / 2 and game.bots():
            self.guide = next(iter(game.bots().values()))
            self.habit, ends = self.guide(view, rng), self._pilots()
        leads = [self._leads(end) for end in ends]
        self.usual = [(fmean(each), pstdev(each) or 1) for each in zip(*leads, strict=True)]

    def _pilots(self) -> list[Position]:
        """A few roll-outs, to learn how far the scores usually move."""
        return [self._roll_out(*self._world(number)) for number in range(PILOTS)]

    def _world(self, number: int) -> tuple[Position, Random]:
        """Every move's n-th try meets the same cards and the same luck, to compare them fairly."""
        while len(self.worlds) <= number:
            cards = self.view.belief().sample(self.rng) if self.cards else {}
            self.worlds.append((self.view.imagine(cards), self.rng.random()))
        world, seed = self.worlds[number]
        return world.copy(), Random(seed)

    def _roll_out(self, position: Position, luck: Random) -> Position:
        stop = self.worlds[0][0].decisions + (HORIZON if self.round is None else ROUND_HORIZON)
        while position.actor is not None and position.decisions < stop:
            if self.round is not None and position.round() != self.round:
                break
            move = None
            if self.guide and position.actor is not CHANCE:
                text, legal = self.guide(View(position, position.actor), luck), position.legal()
                move = legal[legal.index(text)] if text in legal else None
            position.apply(move or position.quick_move(luck))
        return position

    def _leads(self, position: Position) -> list[float]:
        """Each seat's score over its rivals': half-way between their best and their mean."""
        scores, leads = position.scores(), []
        for seat in self.seats:
            theirs = [scores[side[0]] for side in self.rivals[seat]] or [0]
            leads.append(scores[seat] - (max(theirs) + sum(theirs) / len(theirs)) / 2)
        return leads

    def _values(self, position: Position) -> Values:
        margins = [
            0.5 + tanh((lead - usual) / (2 * spread)) / 2
            for lead, (usual, spread) in zip(self._leads(position), self.usual, strict=True)
        ]
        if not position.outcome or not position.outcome.finished:
            return margins
        values, winners = [], position.outcome.winners
        for seat, margin in enumerate(margins):
            ahead = sum(side[0] in winners for side in self.rivals[seat])
            drawn = 0 if ahead or not self.rivals[seat] else 1 / (1 + len(self.rivals[seat]))
            share = 1 / (1 + ahead) if seat in winners else drawn
            values.append(WIN * share + (1 - WIN) * margin)
        return values

    def _choose(self, arms: Arms, legal: Sequence[Move], seat: int) -> Move:
        tried = [move for move in legal if move in arms]
        if wins := [move for move in tried if _won(arms[move].proven, seat)]:
            return wins[0]
        visits = sum(arms[move].visits for move in tried)
        # Where moves are many, new ones come in as the visits grow, a random kind first.
        if len(tried) < min(len(legal), 10 + 1.5 * sqrt(visits)):
            new = [move for move in legal if move not in arms]
            kind = self.rng.choice(list(dict.fromkeys(move.kind for move in new)))
            move = self.rng.choice([move for move in new if move.kind == kind])
            if arms is self.root and self.habit in new:
                move = next(move for move in new if move == self.habit)
            arms[move] = Arm()
            return move

        def promise(move: Move) -> float:
            arm = arms[move]
            arm.offered += 1
            doubt = 0 if arm.proven else CURIOSITY * sqrt(log(arm.offered) / arm.visits)
            return arm.mean(seat) + doubt

        unsettled = [move for move in tried if not arms[move].proven]
        return max(unsettled if arms is self.root and unsettled else tried, key=promise)

    def iterate(self, legal: Sequence[Move]) -> bool:
        """Try one line. True once the best move is certain."""
        seat, arms = self.view.seat, self.root
        move = self._choose(arms, legal, seat)
        position, luck = self._world(arms[move].visits)
        path: list[tuple[Arms, Arm, int, int]] = []
        seen: list[Move] = []
        key: Hashable
        sure = 0  # from this depth on, the line met no luck and no hidden card
        while True:
            arm = arms[move]
            path.append((arms, arm, seat, len(legal)))
            if arm.proven:
                break
            position.apply(move)
            seen.append(concealed(move) if move.secret else move)
            while position.actor is CHANCE:
                position.apply(drawn := position.draw(luck))
                seen.append(concealed(drawn) if drawn.secret else drawn)
                sure = len(path)
            if position.actor is None or not arm.visits:
                break
            seat, legal = position.actor, position.legal()
            if self.cards:
                key = (seat, *seen, *[position.seen(zone, seat) for zone in position.zones()])
            else:  # lines that meet again share what they have learned
                key = (position.decisions, position.situation(self.fields))
            arms = self.trees.setdefault(key, {})
            move = self._choose(arms, legal, seat)
        proven = arm.proven or (self._values(position) if position.actor is None else None)
        values = proven or self._values(self._roll_out(position, luck))
        for depth, (arms, arm, seat, width) in reversed(list(enumerate(path))):
            arm.visits += 1
            arm.total += values[seat]
            if proven and depth >= sure and not self.cards:
                arm.proven, proven = proven, _settled(arms, arm, proven, seat, width)
            else:
                proven = None
        return bool(proven)

    def best(self) -> Move:
        seat, arms = self.view.seat, self.root
        most = max((arm.visits for arm in arms.values() if not arm.proven), default=0)

        def merit(move: Move) -> tuple[bool, bool, float]:
            arm, usual = arms[move], move == self.habit
            trusted = bool(arm.proven) or usual or arm.visits >= 0.7 * most
            benefit = LOYALTY / sqrt(arm.visits) if usual and not arm.proven else 0
            return _won(arm.proven, seat), trusted, arm.mean(seat) + benefit

        return max(arms, key=merit)


def _won(values: Values | None, seat: int) -> bool:
    return values is not None and values[seat] > WIN


def _settled(arms: Arms, arm: Arm, values: Values, seat: int, width: int) -> Values | None:
    """A situation's certain values, if `arm` is a sure win or was its last move in doubt."""
    if _won(values, seat):
        return values
    known = [values if other is arm else other.proven for other in arms.values()]
    certain = [each for each in known if each]
    return max(certain, key=lambda each: each[seat]) if len(certain) == width else None


@dataclass(frozen=True)
class Search:
    """The search bot. Without `iterations`: 2,000 a move, or 200 in a game with cards."""

    iterations: int | None = None

    @property
    def __name__(self) -> str:
        return "search" if self.iterations is None else f"search:{self.iterations}"

    def __call__(self, view: View[Any], rng: Random) -> str:
        legal = view.legal()
        if len(legal) == 1:
            return legal[0]
        thinking = Thinking(view, rng)
        for _ in range(self.iterations or (CARD_BUDGET if view.zones else OPEN_BUDGET)):
            if thinking.iterate(legal):
                break
        return thinking.best()
