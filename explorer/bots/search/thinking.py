"""A bot that searches: information-set Monte Carlo tree search, with a tree for each seat.

Every iteration plays in a world drawn from the bot's own belief, so it never meets the true cards.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import sqrt
from operator import gt, ne
from random import Random
from typing import Any

from explorer.bots.lending import answer_of
from explorer.bots.search.tree import CURIOSITY, Arm, Choice, RankedChoice, Spot
from explorer.bots.search.values import EndValues
from explorer.engine import CHANCE, SPECTATOR, Bot, Move, View
from explorer.engine.narration.redaction import move_as_seen
from explorer.engine.play.aims import aim_of
from explorer.engine.play.play_out import finish, play_out
from explorer.engine.play.position import Position, after, in_sight, observed
from explorer.engine.rules.state import Outcome

OPEN_BUDGET, CARD_BUDGET = 2_000, 200  # iterations, in games without and with cards
HORIZON, ROUND_HORIZON = 40, 120  # decisions in a roll-out, in games without and with rounds
PILOTS = 4
LOYALTY = 0.4  # about twice a roll-out's noise: what another move must gain on the guide's
FEW_WORLDS = 24  # so few are listed once, rather than sampled each time
KEPT = 10_000  # positions
Ending = tuple[Outcome | None, tuple[float, ...]]


class Thinking:
    """One decision's search. With an `adviser`, the `legal` moves are in its order, best first."""

    def __init__(
        self, view: View[Any], legal: Sequence[Move], rng: Random, adviser: Bot | None = None
    ) -> None:
        self.view, self.rng, self.cards = view, rng, view.has_secrets
        self.root = (RankedChoice if adviser else Choice)(view.seat, legal)
        self.steps = self.reached = 0  # decisions made in roll-outs, and positions in the tree
        self.choices: dict[Hashable, Choice] = {}
        self.room = KEPT
        listed = view.belief().worlds(FEW_WORLDS) if self.cards else [({}, Fraction(1))]
        self.listed = [Spot(view.imagine(cards)) for cards, _ in listed or ()]
        self.odds = list(accumulate(float(chance) for _, chance in listed or ()))
        self.worlds: list[Spot] = []
        self.salt = rng.getrandbits(32) << 32
        start = self._world(0).position
        self.round, self.hears = start.round(), bool(self.cards and in_sight(start))
        self.stop = start.decisions + (HORIZON if self.round is None else ROUND_HORIZON)
        self.guide: Bot | None = None
        self.habit: str = legal[0] if adviser else ""  # the move of the adviser, or of the guide
        # Where no kind of move outnumbers another, plain random play makes a fair roll-out.
        self.even = len({move.kind for move in legal}) in (1, len(legal)) and self.round is None
        self.lucky = self.cards  # whether chance or hidden cards have been met
        ends, scores = self._pilots(), view.scores
        # Where aimless play seldom scores it tells nothing, so a bot plays on.
        scored = gt if aim_of(view.game).direction > 0 else ne
        gains = (scored(a, b) for _, end in ends for a, b in zip(end, scores, strict=True))
        if sum(gains) < PILOTS / 2:
            self.guide = adviser or next(iter(view.game.bots().values()), None)
        if self.guide:
            self.habit, ends = self.habit or self.guide(view, rng), self._pilots()
        self.worth = EndValues(view.game, [end for _, end in ends])

    def _pilots(self) -> list[Ending]:
        return [self._roll_out(self._world(n).position, self.rng) for n in range(PILOTS)]

    def _world(self, number: int) -> Spot:
        """Every move's n-th try meets the same cards and the same luck, to compare them fairly."""
        while len(self.worlds) <= number:
            if self.listed:
                self.worlds += self.rng.choices(self.listed, cum_weights=self.odds, k=32)
            else:
                self.worlds.append(Spot(self.view.imagine(self.view.belief().sample(self.rng))))
        return self.worlds[number]

    def _roll_out(self, start: Position, luck: Random) -> Ending:
        def move(position: Position) -> Move | None:
            if position.decisions >= self.stop or (
                self.round is not None and position.round() != self.round
            ):
                return None
            if (seat := position.actor or 0) is CHANCE:
                self.lucky = True
            elif self.guide:
                guided, refusals = position.judge(answer_of(self.guide, position, seat, luck))
                if guided and not refusals:
                    return guided
            return position.random_move(luck, by_kind=not self.even)

        self.lucky |= not self.even or bool(self.guide)
        finish(play_out(end := start.copy(), move))
        self.steps += end.decisions - start.decisions
        return end.outcome, end.scores()

    def _reach(self, spot: Spot, move: Move, keep: bool = True) -> Spot:
        position, self.reached = after(spot.position, move), self.reached + 1
        seen: tuple[Hashable, ...] = ()
        if self.cards:  # rules that have not told the table everything may announce it
            news = self.hears and observed(position, SPECTATOR, spot.position)
            seen = (*spot.seen, news or move_as_seen(move, None, SPECTATOR))
        later = Spot(position, seen)
        if position.actor is None:
            later.values = self.worth.of(position.outcome, position.scores())
        if keep and self.room:
            spot.after[move], self.room = later, self.room - 1
        return later

    def _choice_at(self, spot: Spot) -> Choice:
        position = spot.position
        seat = position.actor
        assert seat is not None
        key: Hashable
        if self.cards:
            zones = map(position.known_to(seat).cards, position.zones())
            key = (seat, spot.seen, *zones, *position.legal())
        else:  # lines that meet again share what they have learned
            key = (position.decisions, position.situation())
        choice = self.choices.get(key)
        if choice is None:
            choice = self.choices[key] = Choice(seat, position.legal())
        if not self.cards:
            spot.after = choice.after
        spot.choice = choice
        return choice

    def iterate(self) -> bool:
        """Try one line. True once the best move is certain."""
        choice, rng = self.root, self.rng
        if self.habit and not choice.arms and self.habit in choice.untried:
            arm = choice.open(next(move for move in choice.untried if move == self.habit))
        else:
            arm = choice.choose(rng, unproven=True)
        number, luck, path = arm.visits, None, []
        spot = self.worlds[number] if number < len(self.worlds) else self._world(number)
        sure = 0  # from this depth on, the line met no luck
        while True:
            path.append((choice, arm))
            if values := arm.proven:
                break
            # Most moves are tried only once, and keeping those costs more than it saves.
            spot = spot.after.get(arm.move) or self._reach(spot, arm.move, arm.visits > 0)
            while spot.position.actor is CHANCE:
                luck, sure = luck or Random(self.salt + number), len(path)
                drawn = spot.position.draw(luck)
                spot = spot.after.get(drawn) or self._reach(spot, drawn)
            if (values := spot.values) or not arm.visits:
                break
            choice = spot.choice or self._choice_at(spot)
            arm = choice.choose(rng)
        proven = None if self.cards else values
        if values is None:
            luck = luck or (Random(self.salt + number) if self.lucky else rng)
            values = self.worth.of(*self._roll_out(spot.position, luck))
        while path:
            choice, arm = path.pop()
            choice.visits += 1
            arm.visits = visits = arm.visits + 1
            if proven and len(path) >= sure:
                proven = choice.prove(arm, proven, self.worth.sure)
                continue
            proven = None
            if not arm.proven:
                arm.mean += (values[choice.seat] - arm.mean) / visits
                arm.doubt = CURIOSITY / sqrt(visits)
        return bool(proven)

    def best(self) -> Move:
        arms = self.root.arms
        most = max((arm.visits for arm in arms if not arm.proven), default=0)

        def merit(arm: Arm) -> tuple[bool, float]:
            usual = arm.move == self.habit
            trusted = bool(arm.proven) or usual or arm.visits >= 0.7 * most
            benefit = LOYALTY / sqrt(arm.visits) if usual and not arm.proven else 0
            return trusted, arm.mean + benefit

        return (self.root.won or max(arms, key=merit)).move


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
        thinking = Thinking(view, legal, Random(rng.getrandbits(64)))
        for _ in range(self.iterations or (CARD_BUDGET if view.has_secrets else OPEN_BUDGET)):
            if thinking.iterate():
                break
        return thinking.best()
