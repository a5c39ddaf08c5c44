"""What the rules say of one stride in any world, remembered so that they seldom have to run.

Most rules care for few faces: the three that a player asked about, or the suit that was led. So
faces that the stride treats alike form a class, and worlds alike but for those share an answer.
"""

from bisect import bisect
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from random import Random

from explorer.engine.belief.evidence.flow import Cards, Cell, Check, Join, Take, Values, without
from explorer.engine.belief.evidence.probing import proved
from explorer.engine.belief.evidence.step import Step, copies
from explorer.engine.rules.machine import Machine
from explorer.engine.table.cards import Card

FEW_WORLDS = 400  # of the cells read; then classes would cost more than they save
FIRST_PLACES, MOST_PLACES, CHECKS = 2, 12, 24
MOST_KEPT = 2_000
# Each stack of steps that may follow, with its weight for one arrangement of the real cards.
Answer = tuple[tuple[Machine, float], ...]
Place = tuple[Values, Cell, Card]


def _sure(after: Machine, weight: Fraction) -> Answer:
    return ((after, float(weight)),) if weight else ()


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
        own = [*hands, *takes] if kept or not self.silent else self.silent.packet.cells
        self.cells = list(dict.fromkeys(cell for cell in own if cell.cards is None))
        self.classes: Classes | None = None
        self.answers: dict[Hashable, Answer] = {}
        self.studied, self.runs = bool(self.silent), 0
        self._checked: dict[Hashable, Answer] = {}

    @staticmethod
    def all_of(step: Step) -> dict[Machine, "Summary"]:
        return step.memory.setdefault("summaries", {})  # type: ignore[no-any-return]

    @classmethod
    def of(cls, step: Step, base: Machine) -> "Summary":
        known = cls.all_of(step)
        return known.get(base) or known.setdefault(base, cls(step, base))

    def _key(self, world: Values) -> Hashable:
        if (classes := self.classes) is None:
            return tuple([world[cell] for cell in self.cells])
        return tuple([classes[world[cell]] for cell in self.cells])

    def answer(self, world: Values) -> Answer:
        answer = self.answers.get(self._key(world))
        if answer is None:
            answer = self.run(world)
            if answer and not self.studied:
                self.study(world)
            self.answers[self._key(world)] = answer
        return answer

    def checked(self, world: Values) -> Answer:
        """The answer, with no trust in the classes."""
        if self.classes is None:
            return self.answer(world)
        if (answer := self._checked.get(tuple([world[cell] for cell in self.cells]))) is None:
            if len(self._checked) >= MOST_KEPT:
                self._checked.clear()
            answer = self.run(world)
            self._checked[tuple([world[cell] for cell in self.cells])] = answer
        return answer

    def run(self, world: Values) -> Answer:
        """The answer from the rules themselves, for a world that passes the stride's checks."""
        step, ways = self.step, 1
        if self.silent and len(self.cells) == len(self.silent.packet.cells):
            return _sure(self.silent.after, self.silent.share(step, world))
        for take in step.flow.takes():
            ways *= copies(take, world)
        if self.silent:
            share = self.silent.share(step, world) * step.usual_weight(world)
            return _sure(self.silent.after, share / ways)
        self.runs += 1
        read, found, taken = dict.fromkeys(self.cells), dict[Machine, float](), step.taken_in(world)
        for way in step.ways(self.base, world, read):
            if way.taken == taken:
                found[way.after] = found.get(way.after, 0) + float(way.weight / ways)
        if len(read) > len(self.cells):
            self.cells, self.answers = list(read), {}
        return tuple(found.items())

    def study(self, world: Values) -> None:
        """Find the classes. A place parts the faces by what each does there, in one world. More
        places are tried until changes within the classes change no answer."""
        self.studied, flow, rng = True, self.step.flow, Random(0)
        if len(flow.stock) ** sum(len(cell.backs) for cell in self.cells) <= FEW_WORLDS:
            return
        checks = [link for link in flow.links if isinstance(link, Check)]
        shown = {card for check in checks for card in check.holds}
        kinds: dict[Card, Hashable] = {
            card: (card.back, card in shown and card, *(card in check.lacks for check in checks))
            for card in flow.stock
        }
        places = [*self._places(world)]
        taken = {card for take in self.step.hidden_takes for card in world[take.taken]}
        first = {cell: (world, cell, card) for cell, card in places}.values()
        waiting = [*rng.sample([*first], min(len(first), FIRST_PLACES))]
        waiting += [(world, cell, card) for cell, card in places if card in taken]
        for _ in range(MOST_PLACES):
            for near, cell, old in waiting:
                for card in (card for card in kinds if card.back == old.back):
                    changed = self._changed(near, cell, old, card)
                    kinds[card] = kinds[card], self.run(changed) if changed else None
            numbers: dict[Hashable, int] = {}
            of = {card: numbers.setdefault(kind, len(numbers)) for card, kind in kinds.items()}
            if len(numbers) == len(of):
                return
            if not (waiting := self._exception(of, world, rng)):
                self.classes, self.answers = Classes(of), {}
                return

    def drop_wrong_classes(self, worlds: Iterable[Values]) -> bool:
        """True if they gave one of these worlds a wrong answer, and are gone.

        Faces may seem alike near one world only: where a sum is told, all but one are just wrong.
        """
        if all(self.answer(world) == self.checked(world) for world in worlds):
            return False
        self.classes, self.answers = None, {}
        return True

    def _exception(self, of: dict[Card, int], world: Values, rng: Random) -> list[Place]:
        """A place where a change within a class changes the answer, in a world near or far."""
        for number in range(CHECKS):
            *_, (near, _, _) = self._changes(world, dict.fromkeys(of, 0), rng, number % 4)
            way, answer = self._changes(near, of, rng), self.run(near)
            if self.run(way[-1][0]) != answer:
                return [way[bisect(way, False, key=lambda at: self.run(at[0]) != answer) - 1]]
        return []

    def _changes(
        self, world: Values, of: dict[Card, int], rng: Random, most: int | None = None
    ) -> list[Place]:
        """Worlds that differ by one card each, with the place that changes next."""
        places, way = [*self._places(world)], []
        for cell, old in rng.sample(places, len(places))[:most]:
            way.append((world, cell, old))
            alike = [card for card in of if of[card] == of[old]]
            if (new := rng.choice(alike)).back == old.back:
                world = self._changed(world, cell, old, new) or world
        return [*way, (world, *places[0])]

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
