"""What the rules say of one stride in any world, remembered so that they seldom have to run.

Most rules care for few faces: the three that a player asked about, or the suit that was led. So
faces that the stride treats alike form a class, and worlds alike but for those share an answer.
"""

from collections.abc import Hashable, Iterator, Sequence
from random import Random

from explorer.engine.belief.evidence.flow import Cards, Cell, Check, Join, Take, Values, without
from explorer.engine.belief.evidence.probing import proved
from explorer.engine.belief.evidence.step import Step, copies
from explorer.engine.rules.machine import Machine
from explorer.engine.table.cards import Card

FEW_WORLDS = 400  # of the cells read; then classes would cost more than they save
MOST_TRIALS, CHECKS = 400, 40
# Each stack of steps that may follow, with its weight for one arrangement of the real cards.
Answer = tuple[tuple[Machine, float], ...]


class Classes(dict[Cards, Hashable]):
    """A cell's cards as their classes."""

    def __init__(self, of: dict[Card, int]) -> None:
        self.of = of

    def __missing__(self, cards: Cards) -> Hashable:
        key = self[cards] = tuple(sorted([self.of[card] for card in cards]))
        return key


class Summary:
    """The answers depend on `cells`, which grow as the rules are seen to read more."""

    def __init__(self, step: Step, base: Machine) -> None:
        self.step, self.base, self.silent = step, base, proved(step, base)
        hands = [hand for hand, _ in step.flow.shown_from if hand.cards is None]
        takes = [cell for take in step.hidden_takes for cell in (take.hand, take.taken)]
        kept = len(hands) > sum(take.shown is not None for take in step.flow.takes())
        own = [*hands, *takes] if kept or not self.silent else []
        self.cells = list(dict.fromkeys(cell for cell in own if cell.cards is None))
        self.classes: Classes | None = None
        self.answers: dict[Hashable, Answer] = {}
        self.studied = bool(self.silent)
        self.slow = False  # its answers will seldom be needed twice

    @classmethod
    def of(cls, step: Step, base: Machine) -> "Summary":
        key = "summary", base
        summary: Summary = step.memory.get(key) or step.memory.setdefault(key, cls(step, base))
        return summary

    def _key(self, world: Values) -> Hashable:
        if (classes := self.classes) is None:
            return tuple([world[cell] for cell in self.cells])
        return tuple([classes[world[cell]] for cell in self.cells])

    def answer(self, world: Values) -> Answer:
        answer = self.answers.get(self._key(world))
        if answer is None:
            answer = self.run(world)
            self.answers[self._key(world)] = answer
        return answer

    def run(self, world: Values) -> Answer:
        """The answer from the rules themselves, for a world that passes the stride's checks."""
        step, ways = self.step, 1
        if self.silent and not self.cells:
            return ((self.silent.after, float(self.silent.ratio)),)
        for take in step.flow.takes():
            ways *= copies(take, world)
        if self.silent:
            return (
                (self.silent.after, float(self.silent.ratio) * step.usual_weight(world) / ways),
            )
        read, found, taken = dict.fromkeys(self.cells), dict[Machine, float](), step.taken_in(world)
        for way in step.ways(self.base, world, read):
            if way.taken == taken:
                found[way.after] = found.get(way.after, 0) + float(way.weight / ways)
        if len(read) > len(self.cells):
            self.cells, self.answers = list(read), {}
        return tuple(found.items())

    def study(self, world: Values) -> None:
        """Find the classes, by changing one card at a time in a world that fits the stride."""
        self.studied, flow, rng = True, self.step.flow, Random(0)
        self.run(world)
        faces = list(flow.stock)
        if len(faces) ** sum(len(cell.backs) for cell in self.cells) <= FEW_WORLDS:
            return
        places = [*self._places(world)]
        tried = rng.sample(places, min(len(places), max(2, MOST_TRIALS // len(faces))))
        tried += [
            place
            for place in places
            if any(place[1] in world[t.taken] for t in self.step.hidden_takes)
        ]
        shown = {card for link in flow.links if isinstance(link, Check) for card in link.holds}

        def behaviour(card: Card) -> Hashable:
            own = (
                self._changed(world, *place, card) for place in tried if place[1].back == card.back
            )
            lacked = [card in link.lacks for link in flow.links if isinstance(link, Check)]
            return (
                card.back,
                card in shown and card,
                *lacked,
                *(self.run(w) if w else None for w in own),
            )

        numbers: dict[Hashable, int] = {}
        of = {card: numbers.setdefault(behaviour(card), len(numbers)) for card in faces}
        if len(numbers) < len(faces) and self._hold(of, world, rng):
            self.classes, self.answers = Classes(of), {}
        else:
            self.slow = len(faces) ** sum(len(cell.backs) for cell in self.cells) > 50 * FEW_WORLDS

    def _hold(self, of: dict[Card, int], world: Values, rng: Random) -> bool:
        """Whether changes within the classes change no answer, in worlds near and far."""
        for number in range(CHECKS):
            near = self._scrambled(world, dict.fromkeys(of, 0), rng, number % 4)
            if self.run(near) != self.run(self._scrambled(near, of, rng, 99)):
                return False
        return True

    def _scrambled(self, world: Values, of: dict[Card, int], rng: Random, most: int) -> Values:
        places = [*self._places(world)]
        for cell, old in rng.sample(places, min(most, len(places))):
            alike = [card for card in of if of[card] == of[old] and card.back == old.back]
            world = self._changed(world, cell, old, rng.choice(alike)) or world
        return world

    def _places(self, world: Values) -> Iterator[tuple[Cell, Card]]:
        """The cards that the cells read hold, each where it was when the stride began."""
        flow = self.step.flow
        joins = {link.out: link.inputs for link in flow.links if isinstance(link, Join)}
        waiting = [root for cell in self.cells for root in self.step.roots(cell)]
        for cell in waiting:
            waiting += [each for each in joins.get(cell, ()) if each.cards is None]
        for cell in dict.fromkeys(waiting):
            if cell not in joins:
                yield from ((cell, card) for card in world[cell])

    def _changed(self, world: Values, cell: Cell, old: Card, new: Card) -> Values | None:
        """The world with one card replaced all through the stride, if the checks allow that."""
        flow, world = self.step.flow, dict(world)

        def replace(cells: Sequence[Cell]) -> Cell:
            at = next(each for each in cells if old in world[each])
            world[at] = flow.sorted((*without(world[at], (old,)), new))
            return at

        at = replace([cell])
        for link in flow.links:
            if isinstance(link, Join) and at in link.inputs:
                at = replace([link.out])
            elif isinstance(link, Take) and link.hand is at:
                at = replace([link.rest, link.taken])
            elif isinstance(link, Check) and link.faults(world[link.cell]):
                return None
        return world
