"""Whole games that fit all the evidence: each a line of outcomes and moves from the opening."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

from explorer.engine.belief.belief import Belief
from explorer.engine.belief.evidence.beliefs import History, ListedOdds, Situated, dealt, situated
from explorer.engine.belief.evidence.flow import Mix, NoWorld, Values, cards_in, without
from explorer.engine.belief.evidence.listing import EARLIER, STEPS, Listing, Row, Work
from explorer.engine.belief.evidence.odds import (
    claims_of,
    listing,
    presumption,
    proof,
    sampled,
    since_fresh,
)
from explorer.engine.belief.evidence.step import Step
from explorer.engine.belief.histories import Past
from explorer.engine.narration.redaction import concealed
from explorer.engine.narration.trail import Trail
from explorer.engine.rules.chance import CardStep
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.moves import Move
from explorer.engine.table.cards import Card
from explorer.engine.table.seats import CHANCE

MAX_PARTIAL_LINES = 20  # times the limit: lines that are tried while listing every one


def spans(last: Step) -> list[list[Step]]:
    """A game's strides, parted wherever everything unknown was shuffled."""
    found = []
    step: Step | None = last
    while step and step.earlier:
        found.append(since_fresh(step))
        step = found[-1][0].earlier
    return found[::-1]


def folded_trail(last: Step, trail: Trail) -> Trail | None:
    """The trail with what is presumed added to it, if the fold then serves for the whole game."""
    strides, number = list(trail), 0
    for steps in spans(last):
        if not proof(steps[-1]) and (listing(steps[-1]) or not presumption(steps[-1])):
            return None
        for step in steps:
            if step.concealed and (step.rolls or not (step.disclosed or [*step.flow.takes()])):
                return None  # no card tells what it was
            several = sum(len(take.taken.backs) for take in step.hidden_takes) > 1
            if several and max(step.flow.stock.values()) > 1:  # a pair has fewer orders than others
                return None
            strides[number] = strides[number]._replace(acts=strides[number].acts + claims_of(step))
            number += 1
            if step.disclosed:
                strides[number] = strides[number]._replace(move=step.disclosed, concealed=False)
    return tuple(strides)


@lru_cache(maxsize=128)
def _ways_to(step: Step, first: bool) -> tuple[Work, dict[Row, list[tuple[Row, float]]]]:
    """For each row of a step's listing, the ways in which it was reached."""
    old = Listing.sure(step.before) if first or not step.earlier else listing(step.earlier)
    new, found = listing(step), dict[Row, list[tuple[Row, float]]]()
    assert old and new
    work = old.worked(step, traced=True)
    pick, total = work.picker(new.columns), sum(weight for _, weight in work.rows)
    for row, weight in work.rows:
        found.setdefault(pick(row), []).append((row, float(weight / total)))
    return work, found


@lru_cache(maxsize=16)
def _listed(step: Step) -> ListedOdds | None:
    every = listing(step)
    return ListedOdds(step.flow, every) if every else None


def _any_history(steps: Sequence[Step], rng: Random) -> History:
    if (odds := _listed(steps[-1])) is None:
        return sampled(steps[-1]).any_history(rng)
    row = odds.any_row(rng)
    world: Values = {}
    machines = []
    for step in reversed(steps):
        work, ways = _ways_to(step, step is steps[0])
        (way,) = rng.choices(*zip(*ways[row], strict=True))
        world |= work.world(way)
        machines.append(way[work.place[STEPS]])
        row = way[work.place[EARLIER]]
    for mix in (link for step in steps for link in step.flow.links if isinstance(link, Mix)):
        cards = tuple(card for cell in mix.inputs for card in cards_in(cell, world))
        left = without(cards, tuple(world[out][0] for out in mix.outs if out in world))
        world |= dealt([out for out in mix.outs if out not in world], left, rng)
    return History(world, [steps[0].before, *machines[::-1]])


class Lines:
    """As `Histories`, for a game in which the fold misses something."""

    def __init__(self, last: Step, trail: Trail, belief: Belief) -> None:
        self.viewer, self.trail, self.belief, self._spans = last.viewer, trail, belief, spans(last)
        self.opening = self._spans[0][0].before
        self.first = len(trail) - len(self._spans[-1])  # earlier strides say nothing of today

    def sample(self, rng: Random) -> Past:
        moves, choices = [], Fraction(1)
        for steps in self._spans:
            history, choices = _any_history(steps, rng), Fraction(1)
            for number, step in enumerate(steps):
                move, weight = _made(step, history, number, rng)
                moves.append(move)
                choices *= weight if step.actor not in (CHANCE, self.viewer) else 1
        now = situated(self._spans[-1][-1].flow, history.world, history.machines[-1])
        now.line = moves
        return Past(now, {}, {}, Fraction(1), choices, tuple(moves))

    def any_line(self, rng: Random) -> list[Move]:
        return list(self.sample(rng).moves)

    def every(self, limit: int) -> list[tuple[Past, Fraction]] | None:
        """Every line, with its chance if the other seats' choices are left out."""
        lines: list[tuple[Machine, tuple[Move, ...], Fraction]] = [(self.opening, (), Fraction(1))]
        left = MAX_PARTIAL_LINES * limit
        for step in (step for steps in self._spans for step in steps):
            longer = []
            for machine, moves, chance in lines:
                for move, odds in _tries(step, machine):
                    if (left := left - 1) < 0:
                        return None
                    (later := machine.copy()).apply(move)
                    if step.happened(machine, later):
                        longer.append((later, (*moves, move), chance * odds))
            lines = longer
        found = []
        for machine, moves, chance in lines if len(lines) <= limit else ():
            now = Situated((zone, list(machine.state.table[zone])) for zone in machine.zones())
            now.waiting, now.line = machine, moves
            found.append((Past(now, {}, {}, Fraction(1), Fraction(1), moves), chance))
        return found or None


def _made(step: Step, history: History, number: int, rng: Random) -> tuple[Move, Any]:
    """A stride's move in one history, and its weight."""
    world, (base, after) = history.world, history.machines[number : number + 2]
    asked, table = step.before.stack[-1], step.before.state.table
    if step.shuffles:
        return asked.giving(table, [world[cell][0] for cell in step.flow.order]), 1
    single = all(step.flow.stock[card] == 1 for _, card in step.flow.shown_from)
    if not step.concealed and (step.rolls or (step.actor is not CHANCE and single)):
        return step.move, 1
    taken = step.taken_in(world)
    only = history.moves[number] if history.moves else None
    ways = [way for way in step.ways(base, world, {}, only) if way.taken == taken]
    ways = [way for way in ways if way.after is after] or ways
    if not ways:
        raise NoWorld
    (way,) = rng.choices(ways, [float(way.weight) for way in ways])
    made: Any = asked.giving(table, [way.move]) if isinstance(way.move, Card) else way.move
    return made, way.weight


def _tries(step: Step, machine: Machine) -> Iterator[tuple[Move, Fraction]]:
    """What may have come next, each with its chance."""
    if machine.actor is not CHANCE:
        for move in machine.legal():
            if (concealed(move) if step.concealed and move.secret else move) == step.move:
                yield move, Fraction(1)
        return
    asked, table, odds = machine.chance_step, machine.state.table, machine.chances()
    if not step.shuffles or len(machine.legal()[0].parts) > 1:
        unseen = isinstance(asked, CardStep) or step.concealed
        listed = (m for m in machine.legal() if unseen or m == step.move)
        yield from ((move, odds[move]) for move in listed)
        return
    assert isinstance(asked, CardStep)
    for order in _orders(tuple(asked.cards(table)), [cell.backs[0] for cell in step.flow.order]):
        yield asked.giving(table, order[0]), Fraction(order[1])


def _orders(cards: tuple[Card, ...], backs: Sequence[str]) -> Iterator[tuple[list[Card], int]]:
    """Each different order that shows these backs, and in how many ways copies can make it."""
    if not cards:
        yield [], 1
    for card in (card for card in dict.fromkeys(cards) if card.back == backs[0]):
        for rest, ways in _orders(without(cards, (card,)), backs[1:]):
            yield [card, *rest], ways * cards.count(card)
